"""The games. Each has a `GAME`, and neither knows of the other."""
