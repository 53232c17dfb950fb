"""Transcripts: games written down as plays, and run as tests. docs/transcripts.md has the format."""
