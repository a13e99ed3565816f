"""What a table holds: characters, settings, the world, and rolls."""
