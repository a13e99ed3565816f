"""What is done about a roll after it is made: its effect, its reveal and its amendment."""
