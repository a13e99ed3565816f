"""Notes into the binder, and adventures out of it."""
