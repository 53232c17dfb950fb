"""Speech out, and speech in."""
