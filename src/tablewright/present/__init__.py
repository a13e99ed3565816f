"""Words and pictures for people, shared by every front end."""
