"""What a roll is made of, and what its faces score."""
