"""Rolling on a random table, in either game. The table reads it from a card, or it is one of ours."""
