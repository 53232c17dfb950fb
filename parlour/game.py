"""The public face of the game: a line of text goes in, and the lines of the reply come out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import SystemRandom
from typing import Any

from parlour.keyboard import Keyboard
from parlour.narration.line import Line
from parlour.rules.edition import load_edition
from parlour.rules.setup import Setup
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import Settings, checked, user_folder
from parlour.table.storage import Storage
from parlour.table.table import Table


def random_seed() -> int:
    return SystemRandom().getrandbits(48)


class Game:
    """A game of Parlour. The arguments are the flags of `parlour`; a wrong one raises `ValueError`.

    >>> game = Game(seed=1)
    >>> game.say("what am I holding?")[0].speaker
    'narrator'
    """

    def __init__(
        self,
        *,
        people: Sequence[str] = ("scarlett",),
        opponents: int | None = None,
        level: str = "normal",
        assist: str = "facts",
        seed: int | None = None,
        dice: int = 2,
        first: str = "scarlett",
        allow_stay: bool = False,
        accuse_after_any: bool = False,
        setup: Mapping[str, Any] | None = None,
        lang: str = "en",
        home: str | os.PathLike[str] | None = None,
    ) -> None:
        given = {"people": people, "opponents": opponents, "level": level, "assist": assist, "lang": lang, "dice": dice}
        given.update(first=first, allow_stay=allow_stay, accuse_after_any=accuse_after_any)
        settings = Settings(**{key: checked(key, value) for key, value in given.items() if value is not None})
        edition = load_edition()
        pinned = Setup.from_json({} if setup is None else setup, edition)
        record = Record.dealt(edition, settings, random_seed() if seed is None else seed, pinned)
        self._keyboard = Keyboard(Table(record, settings, Storage(Shelf(Path(home) if home else user_folder("data")))))

    @property
    def opening(self) -> list[Line]:
        """What the game said before anyone spoke."""
        return list(self._keyboard.opening)

    def say(self, text: str) -> list[Line]:
        return self._keyboard.say(text)

    def status(self) -> dict[str, Any]:
        """`awaiting`, `place`, `winner`, `position`, `understood` and any `answer`, as `parlour --json` gives them."""
        return self._keyboard.to_json()
