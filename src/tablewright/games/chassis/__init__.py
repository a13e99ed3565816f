"""Chassis Micro."""
