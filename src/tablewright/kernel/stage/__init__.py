"""What every screen shows of the story, in either game. Each module here belongs to both games."""
