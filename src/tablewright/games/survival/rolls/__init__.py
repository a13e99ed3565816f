"""Making a test, from its reasons to its dice."""
