"""`parlour match`: plays computer players against each other."""

import json
from argparse import Namespace
from collections import Counter

from tqdm import tqdm

from parlour.bots import PLAYERS
from parlour.cli.arguments import UsageError
from parlour.game import random_seed
from parlour.match import interval, winners

MOST_GAMES = 1_000_000


def run(arguments: Namespace) -> int:
    levels, games = [level.strip() for level in arguments.seats.lower().split(",")], arguments.games
    if not 2 <= len(levels) <= 6 or not set(levels) <= PLAYERS.keys():
        raise UsageError(
            f"--seats cannot be {arguments.seats!r}: give 2 to 6 of {', '.join(PLAYERS)}, with commas between"
        )
    if not 1 <= games <= MOST_GAMES:
        raise UsageError(f"--games cannot be {games}: choose from 1 to {MOST_GAMES}")
    seed = random_seed() if arguments.seed is None else arguments.seed
    wins = Counter(tqdm(winners(levels, games, seed), total=games, unit="game", leave=False, disable=None))
    if arguments.json:
        print(json.dumps({"games": games, "wins": [wins[entrant] for entrant in range(len(levels))]}))
        return 0
    for entrant, level in enumerate(levels):
        low, high = interval(wins[entrant], games)
        print(f"{level:8}{wins[entrant]:6} wins {wins[entrant] / games:7.1%}  (95% interval: {low:.1%} to {high:.1%})")
    return 0
