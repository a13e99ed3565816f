"""What a card says: its Markdown, its secret side and its random tables. Nothing here is stored."""
