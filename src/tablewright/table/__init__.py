"""A campaign: its log, its seats, undo, what each seat may see, and where it is kept."""
