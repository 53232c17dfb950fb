"""How many words a player by ear hears, with four seats: `python benchmarks/words.py`."""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import words_heard

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for language in ("en", "ro"):
            for detail in ("full", "brief"):
                games = [words_heard(seed, lang=language, detail=detail) for seed in range(20)]
                opening, each = median(game[0] for game in games), median(n for game in games for n in game[1:])
                print(f"{language}, {detail}: {opening:.0f} words to the first decision, then {each:.0f} a round")
