"""Adding notes to the binder and exporting an adventure, in the browser."""
