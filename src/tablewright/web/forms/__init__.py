"""A command's form: the foot that sends it, and what it posts."""
