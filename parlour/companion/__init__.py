"""The notebook for a game on a real board, which is told what happens. docs/companion.md describes it."""
