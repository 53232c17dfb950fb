"""Puts messages and events into words, from the lines in `voices/<language>/`."""
