"""Competitions, combat and skirmishes."""
