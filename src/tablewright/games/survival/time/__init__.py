"""Rounds, encounters, days and downtime."""
