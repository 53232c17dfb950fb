"""Plays computer players against each other, on every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random

from parlour.referee import Referee
from parlour.rules.edition import load_edition
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options


def table_for(levels: Sequence[str], seed: int, number: int) -> tuple[Referee, list[str]]:
    """One game of a match, and the seat of each entrant. Entrants move round one seat a game."""
    game_seed = Random(f"{seed}/match/{number}").getrandbits(48)
    edition = load_edition()
    suspects = edition.deck.suspects[: len(levels)]
    seats = [suspects[(entrant + number) % len(levels)] for entrant in range(len(levels))]
    opening = deal(edition, suspects, Options(), game_seed, Setup())
    return Referee(opening, dict(zip(seats, levels, strict=True)), game_seed), seats


def winner_of(levels: Sequence[str], seed: int, number: int) -> int:
    referee, seats = table_for(levels, seed, number)
    referee.play_on()
    return seats.index(referee.public.winner or "")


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
