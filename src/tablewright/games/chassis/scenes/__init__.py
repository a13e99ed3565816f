"""Scenes from the binder, and the people who come and go with them."""
