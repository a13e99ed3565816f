"""What each game's own templates need worked out. A game's module is their `page.screen`."""
