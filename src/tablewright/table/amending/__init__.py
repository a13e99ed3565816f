"""Amending a roll, and undoing an entry that others have followed, by playing the log again.

An amended campaign is in the state that it would have reached had the roll been made so at first.
"""
