"""The rules of the game. Pure: no input, output, wording or chance of its own."""
