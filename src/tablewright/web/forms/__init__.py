"""A command's form: its questions, and the foot that sends it."""
