"""The GM's optional rules that act on a scene or a character, and the passing of time."""
