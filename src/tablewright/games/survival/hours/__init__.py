"""The hours of each character, and the one path by which the clock moves."""
