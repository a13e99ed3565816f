"""Making, copying and deleting tables, their seats and their files."""
