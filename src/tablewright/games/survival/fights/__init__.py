"""Fights: who is in which, on what side, and how rounds and fights begin and end."""
