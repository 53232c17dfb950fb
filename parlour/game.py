"""The public face of the game: a line of text goes in, and the lines of the reply come out."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import SystemRandom
from typing import Any

from parlour.keyboard import Keyboard
from parlour.narration.line import Line
from parlour.rules.edition import DEFAULT, edition_named
from parlour.rules.setup import Setup
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import Settings, checked, user_folder
from parlour.table.storage import Storage
from parlour.table.table import Table


def random_seed() -> int:
    return SystemRandom().getrandbits(48)


@cache
def _threads() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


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
        dice: int | None = None,
        first: str | None = None,
        allow_stay: bool = False,
        accuse_after_any: bool = False,
        setup: Mapping[str, Any] | None = None,
        lang: str = "en",
        edition: str | os.PathLike[str] = DEFAULT,
        home: str | os.PathLike[str] | None = None,
    ) -> None:
        if not isinstance(seed, int | str | float | None):
            raise ValueError(f"seed must be a whole number, not {seed!r:.40}")
        for name, path in (("home", "" if home is None else home), ("edition", edition)):
            if not isinstance(path, str | os.PathLike):
                raise ValueError(f"{name} must be text or a path, not {path!r:.40}")
        given = {"people": people, "opponents": opponents, "level": level, "assist": assist, "lang": lang, "dice": dice}
        given.update(first=first, allow_stay=allow_stay, accuse_after_any=accuse_after_any)
        given["edition"] = edition_named(os.fspath(edition))
        settings = Settings(**{key: checked(key, value) for key, value in given.items() if value is not None})
        pinned = Setup.from_json({} if setup is None else setup, settings.box)
        record = Record.dealt(settings, random_seed() if seed is None else seed, pinned)
        self._keyboard = Keyboard(Table(record, settings, Storage(Shelf(Path(home) if home else user_folder("data")))))

    @property
    def opening(self) -> list[Line]:
        """What the game said before anyone spoke."""
        return list(self._keyboard.opening)

    def say(self, text: str) -> list[Line]:
        if not isinstance(text, str):
            raise ValueError(f"what is said must be text, not {text!r:.40}")
        with _threads().limit(limits=1, user_api="blas"):  # on such small arrays, more threads only slow numpy
            return self._keyboard.say(text)

    def status(self) -> dict[str, Any]:
        """`awaiting`, `place`, `winner`, `position`, `understood` and any `answer`, as `parlour --json` gives them."""
        return self._keyboard.to_json()
