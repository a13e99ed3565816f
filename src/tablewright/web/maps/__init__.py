"""Maps in the browser: tokens, the editor, and the maps of cards."""
