"""Backing up a whole database, and bringing one back."""
