"""Turns a line of text into acts, with no game needed. The words and grammars are in `grammar/`."""
