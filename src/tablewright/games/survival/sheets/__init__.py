"""Making and changing characters, and what they carry."""
