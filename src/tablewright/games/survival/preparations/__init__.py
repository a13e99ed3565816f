"""What tasks leave on the table, and the commands that use it."""
