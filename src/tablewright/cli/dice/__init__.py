"""`roll`, `odds` and `compare`, which need no table and must start fast."""
