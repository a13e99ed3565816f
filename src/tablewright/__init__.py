"""A live table for two role-playing games, and an exact dice calculator."""
