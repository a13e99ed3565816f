"""What a thing is: what the table knows of it, asking about it, and what follows from having it."""
