"""Making characters, and the GM's say over them."""
