"""A table's cards. They are stored beside the log, so they slow no command and Undo never touches them."""
