"""What a server takes, and how it turns the rest away."""

import time
from dataclasses import dataclass
from typing import Any

DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Limits:
    message: int = 16_384  # bytes
    tables: int = 5_000
    sockets: int = 5_000
    windows: int = 4  # connections to one seat
    lines_a_second: int = 20  # from one seat, after a burst of twice as many
    wrong_codes: int = 10  # in a minute, from one address
    openings: int = 20  # new tables in a minute, from one address that is not the server's own
    unsent: int = 100  # messages that wait for a slow client
    greeting: float = 10  # seconds in which a connection must say who it is
    grace: float = 5  # seconds before the table is told that somebody is away
    idle: float = 14 * DAY
    idle_unplayed: float = DAY  # for a table with no game in progress


class TurnedAway(Exception):
    """Its line is `turned_away.<cause>`."""

    def __init__(self, cause: str, /, **slots: Any) -> None:
        super().__init__(cause)
        self.cause, self.slots = cause, slots


class Allowance:
    """A token bucket for each key."""

    def __init__(self, burst: float, each_second: float) -> None:
        self._burst, self._rate = burst, each_second
        self._buckets: dict[object, tuple[float, float]] = {}

    def left(self, key: object) -> float:
        tokens, at = self._buckets.get(key, (self._burst, 0))
        return min(self._burst, tokens + (time.monotonic() - at) * self._rate)

    def take(self, key: object) -> bool:
        tokens = self.left(key)
        if tokens >= 1:
            self._buckets[key] = (tokens - 1, time.monotonic())
        return tokens >= 1

    def forget_the_full(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if self.left(key) < self._burst}
