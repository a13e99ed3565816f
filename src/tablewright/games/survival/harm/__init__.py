"""Wounds, death, and harm that lasts."""
