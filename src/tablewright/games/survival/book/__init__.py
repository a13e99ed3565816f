"""The screen's fixed things: its words, its die, its lists and our rulings."""
