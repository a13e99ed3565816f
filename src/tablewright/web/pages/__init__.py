"""A seat's page, and drawing it again."""
