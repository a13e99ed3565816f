"""Notation, throws and exact odds. Knows nothing of tables."""
