"""Draws the README's picture from the real prompt: `uv run python benchmarks/screenshot.py > docs/terminal.svg`."""

import os
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from test_terminal import Terminal

INK, PAPER, WIDTH, HEIGHT = "#e4e4e4", "#1c1c1c", 9, 18
COLOURS = {"default": INK, "brightblack": "#808080", "brightred": "#ff6b6b", "brown": "#e5c04b", "green": "#5fc46a"}
COLOURS |= {"brightblue": "#6fa8ff", "magenta": "#d183e8", "cyan": "#56d4dd"}

with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
    game = Terminal("--seed", "5").wait_for("Where to?").type("roll\r", "You throw").type("map\r", "North is up")
    game.child.close(force=True)

print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{80 * WIDTH}" height="{24 * HEIGHT}" font-family="monospace">')
print(f'<rect width="100%" height="100%" fill="{PAPER}"/>')
for row in range(24):
    cells = [(column, game.screen.buffer[row][column]) for column in range(80)]
    for (colour, reverse), run in groupby(cells, lambda cell: (COLOURS.get(cell[1].fg, INK), cell[1].reverse)):
        run = list(run)
        if reverse:
            corner = f'x="{run[0][0] * WIDTH}" y="{row * HEIGHT}"'
            print(f'<rect {corner} width="{len(run) * WIDTH}" height="{HEIGHT}" fill="{colour}"/>')
        if letters := {column * WIDTH: cell.data for column, cell in run if cell.data.strip()}:
            place = f'x="{" ".join(map(str, letters))}" y="{row * HEIGHT + 14}" font-size="15"'
            print(f'<text {place} fill="{PAPER if reverse else colour}">{escape("".join(letters.values()))}</text>')
print("</svg>")
