"""Whatever is not up to the people: the dice and the computers. A transcript may listen to it, or stand in for it."""

from collections.abc import Callable

from parlour.rules.actions import Action


class Fate:
    def throw(self, usual: Callable[[], int]) -> int:
        return usual()

    def choice(self, seat: str, usual: Callable[[], Action]) -> Action:
        return usual()
