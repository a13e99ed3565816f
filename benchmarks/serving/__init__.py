"""The parts of `club.py`, which measures a server under load."""
