"""The routes of the front page and of a table's pages."""
