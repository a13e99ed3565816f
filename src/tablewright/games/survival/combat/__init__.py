"""Attacks, maneuvers, actions, movement and grenades."""
