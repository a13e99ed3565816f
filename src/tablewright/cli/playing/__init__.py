"""Playing at a table, and looking at it: from the shell, a script or the prompt."""
