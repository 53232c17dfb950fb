"""The front ends: the prompt, plain text, JSON, and the sound that goes with them."""
