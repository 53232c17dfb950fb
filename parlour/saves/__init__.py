"""Saved games: the format, and the folder that holds them. docs/saves.md describes both."""
