"""The parts of a roll read from notation, and written as notation or in words."""
