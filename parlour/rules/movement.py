"""Where a throw can take a token (rules D9 to D14)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from parlour.rules.actions import Refused
from parlour.rules.board import Board, Place, Square, beside


@dataclass(frozen=True)
class Moves:
    board: Board
    origin: Place
    throw: int
    blocked: frozenset[Place]

    @cached_property
    def near(self) -> dict[Place, int]:
        """Fewest steps to each place within the throw, though not every square can end the move."""
        steps = self.board.distances(self.origin, self.blocked, self.throw)
        del steps[self.origin]
        return steps

    @cached_property
    def rooms(self) -> list[str]:
        """The rooms in reach, nearest first."""
        return [place for place in self.near if isinstance(place, str)]

    @cached_property
    def length(self) -> int:
        """Steps in a move that ends in a corridor: the throw, or a longest path where nothing else is possible."""
        if self.rooms:
            return self.throw
        squares = [place for place in reversed(self.near) if not isinstance(place, str)]
        lengths = range(min(self.throw, len(squares)), 0, -1)
        return next((length for length in lengths if any(self._joins(end, length) for end in squares)), 0)

    def allows(self, place: Place) -> bool:
        return place in self.near and (isinstance(place, str) or self._joins(place, self.length))

    def squares(self) -> list[Square]:
        return [place for place in self.near if not isinstance(place, str) and self.allows(place)]

    def _joins(self, end: Square, length: int) -> bool:
        """Whether a path of just this length leads back from `end` to the origin, with no square twice."""
        firsts = [step for step in self.board.neighbours(self.origin) if not isinstance(step, str)]
        if all((sum(first) + sum(end) + length) % 2 == 0 for first in firsts):
            return False  # each step changes the colour of the square, as on a chessboard
        trodden = {end}

        def back(square: Square, left: int) -> bool:
            if left == 1:
                return square in firsts
            for step in self.board.neighbours(square):
                if not isinstance(step, str) and step not in trodden and self.near.get(step, left) < left:
                    trodden.add(step)
                    if back(step, left - 1):
                        return True
                    trodden.remove(step)
            return False

        return back(end, length)

    def doorsteps(self, direction: str) -> list[Square]:
        """The squares that a first step in this direction could reach from inside a room."""
        assert isinstance(self.origin, str)
        return [step for step in self.board.doorsteps[self.origin] if self.board.outward(step) == direction]

    def follow(self, path: Sequence[Place], directions: Sequence[str]) -> list[Place]:
        """Lengthens a path, which begins with the origin, by one step for each direction."""
        path, doors = list(path), self.board.doors
        for direction in directions:
            here = path[-1]
            if isinstance(here, str):
                break  # entering a room ends the move
            enters = here in doors and doors[here].inward == direction
            step: Place = doors[here].room if enters else beside(here, direction)
            if len(path) > self.throw:
                raise Refused("too_many_steps", throw=self.throw)
            if not enters and step not in self.board.corridor:
                raise Refused("wall", direction=direction)
            if step in self.blocked:
                raise Refused("occupied", direction=direction)
            if step in path:
                raise Refused("reenter", room=step) if enters else Refused("retrace")
            path.append(step)
        return path
