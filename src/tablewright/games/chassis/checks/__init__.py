"""Making a check, from what is agreed before it to what it does."""
