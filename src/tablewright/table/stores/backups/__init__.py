"""Copying a whole database into a file, and bringing it back."""
