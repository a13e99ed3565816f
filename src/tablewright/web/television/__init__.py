"""The shared screen: a page of its own, to be read from across a room."""
