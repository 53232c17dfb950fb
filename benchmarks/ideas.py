"""What each of the hard player's ideas is worth: `uv run python benchmarks/ideas.py [games [level [idea ...]]]`.

The player is measured with one idea taken out, on the same deals and dice, against three players of one level.
"""

import sys
from functools import partial
from multiprocessing import Pool
from statistics import mean, stdev

from parlour.bots import PLAYERS
from parlour.bots.hard import Hard
from parlour.match import winner_of

RIVALS = sys.argv[2] if sys.argv[2:] else "normal"
WITHOUT = {
    "gambling": {"GAMBLE": 2},
    "rooms first": {"ROOM_WEIGHT": 1},
    "hunches": {"hunches": property(lambda self: self.knowledge)},
}
PLAYERS.update({idea: type("Lesser", (Hard,), changes) for idea, changes in WITHOUT.items()})


def wins(level, game):
    return winner_of([level, *[RIVALS] * 3], 1, game) == 0


if __name__ == "__main__":
    games = range(int(sys.argv[1]) if sys.argv[1:] else 4000)
    with Pool() as pool:
        whole = pool.map(partial(wins, "hard"), games)
        print(f"hard: {mean(whole):.1%}", flush=True)
        for idea in sys.argv[3:] or WITHOUT:
            gains = [ours - theirs for ours, theirs in zip(whole, pool.map(partial(wins, idea), games), strict=True)]
            print(f"{idea}: {100 * mean(gains):+.1f} ± {196 * stdev(gains) / len(gains) ** 0.5:.1f} points", flush=True)
