"""Changing what a roll did, or a number on a sheet."""
