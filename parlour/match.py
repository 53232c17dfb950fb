"""Plays computer players against each other, on every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random

from parlour.rules.cards import SUSPECTS
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options
from parlour.table import Table


def table_for(levels: Sequence[str], seed: int, number: int) -> tuple[Table, list[str]]:
    """One game of a match, and the seat of each entrant. Entrants move round one seat a game."""
    game_seed = Random(f"{seed}/match/{number}").getrandbits(48)
    suspects = SUSPECTS[: len(levels)]
    seats = [suspects[(entrant + number) % len(levels)] for entrant in range(len(levels))]
    opening = deal(suspects, Options(), game_seed, Setup())
    return Table(opening, dict(zip(seats, levels, strict=True)), game_seed), seats


def winner_of(levels: Sequence[str], seed: int, number: int) -> int:
    table, seats = table_for(levels, seed, number)
    table.play_computers()
    return seats.index(table.public.winner or "")


def winners(levels: Sequence[str], games: int, seed: int) -> Iterator[int]:
    with ProcessPoolExecutor() as pool:
        try:
            yield from pool.map(partial(winner_of, levels, seed), range(games), chunksize=5)
        finally:
            pool.shutdown(cancel_futures=True)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0, middle - half), middle + half
