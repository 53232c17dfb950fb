"""Reads what the companion is told of a game at a real board."""
