"""The one door: a line of text goes in, and the lines of the reply come out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import SystemRandom
from typing import Any

from parlour import housekeeping
from parlour.conversation.dialogue import hear
from parlour.conversation.messages import message
from parlour.conversation.prompts import awaiting
from parlour.deduction.position import write_position
from parlour.host import Host, Venue, new_session
from parlour.housekeeping.games import as_one_new_game
from parlour.language.acts import Act, Reading
from parlour.language.reader import DOUBT, LONGEST_LINE, read
from parlour.narration.line import Line
from parlour.rules.setup import Setup
from parlour.saves.shelf import Shelf
from parlour.session import Session
from parlour.settings import Settings, checked, user_folder

READY = ("yes", "end_turn")  # what may be said, besides nothing at all, to put the keyboard down
OPEN_TO_ALL = ("quit", "speech", "language")  # what may be said before anyone has taken it up


def random_seed() -> int:
    return SystemRandom().getrandbits(48)


class Evening:
    """A game as the front ends and transcripts see it."""

    def __init__(
        self, settings: Settings, venue: Venue, session: Session, resumed: bool = False, autosave: Path | None = None
    ) -> None:
        self.host = Host(settings, venue)
        self._handlers = housekeeping.handlers(self.host)
        self.host.open(session, resumed)
        self.host.carry_on(prompting=True)
        self.opening = self._deliver()
        if autosave and not self.host.warned:
            autosave.unlink(missing_ok=True)  # the game now has a file of its own

    def say(self, text: str) -> list[Line]:
        self.host.leaving = False
        self._act_on(self._names_a_save(text) or read(text, self.host.settings.lang))
        return self._deliver()

    def _names_a_save(self, text: str) -> Reading | None:
        """Once the saves have been listed, a name alone is enough."""
        listed = (choice for choice in self.host.talk.memory.choices if choice.name == "load" and self.host.keyboard)
        name = text[:LONGEST_LINE].strip().removesuffix(DOUBT).strip().casefold()
        loads = tuple(load for load in listed if load.get("name").casefold() == name)[:1]
        return (Reading(guess=loads) if DOUBT in text else Reading(loads)) if loads else None

    @property
    def waits_for_enter(self) -> bool:
        return self.host.keyboard != self.host.next_person

    def _act_on(self, reading: Reading) -> None:
        host = self.host
        names = [act.name for act in reading.acts]
        blank = reading.why_not == "empty"
        meant = {act.name for act in reading.acts + reading.guess}
        if not host.keyboard and not (meant and meant <= set(OPEN_TO_ALL)):
            host.keyboard = host.next_person
            host.announce([message("handover.taken", seat=host.keyboard)])
            host.carry_on(prompting=True)
        elif not host.keyboard and reading.guess:
            host.carry_on(prompting=False)
        elif not host.keyboard:
            self._before_anyone_sits(reading)
        elif self.waits_for_enter and not host.talk.memory.question and (blank or (names and names[0] in READY)):
            host.put_keyboard_down()
        else:
            question = host.talk.memory.question
            self._hear(Reading((Act("watch"),)) if blank and question and question.kind == "watch" else reading)

    def _hear(self, reading: Reading) -> None:
        host = self.host
        before = (host.session, host.session.table.public, host.settings.lang, list(host.talk.memory.path))
        smooth = hear(lambda: host.talk, as_one_new_game(reading), self._handlers)
        moved = before[0] is not host.session or before[1:] != (
            host.session.table.public,
            host.settings.lang,
            host.talk.memory.path,
        )
        if host.repeating and not moved:
            host.flush()
        else:
            host.repeating = False
            host.carry_on(prompting=moved or not smooth)

    def _before_anyone_sits(self, reading: Reading) -> None:
        """Settings can be changed without hearing the private lines that wait."""
        host = self.host
        bystander = host.talk.bystander()
        hear(
            lambda: bystander,
            Reading(tuple(act.but(confirmed=True) for act in reading.acts)),
            self._handlers,
        )
        host.announce(bystander.unsaid())
        if not host.leaving:
            host.carry_on(prompting=False)

    def _deliver(self) -> list[Line]:
        host = self.host
        host.save_itself()
        lines, host.reply = host.reply, []
        if host.keyboard and not host.repeating:
            host.scrollbacks[host.keyboard].add(lines)
        host.repeating = False
        return lines

    def status(self) -> dict[str, Any]:
        talk = self.host.talk
        place = talk.view.place
        return {
            "awaiting": awaiting(talk),
            "place": place if isinstance(place, str) else list(place),
            "winner": talk.public.winner,
            "position": write_position(talk.view),
        }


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
        session = new_session(
            settings, random_seed() if seed is None else seed, Setup.from_json({} if setup is None else setup)
        )
        self._evening = Evening(settings, Venue(Shelf(Path(home) if home else user_folder("data"))), session)

    @property
    def opening(self) -> list[Line]:
        """What the game said before anyone spoke."""
        return list(self._evening.opening)

    def say(self, text: str) -> list[Line]:
        return self._evening.say(text)

    def status(self) -> dict[str, Any]:
        """`awaiting`, `place`, `winner` and `position`, as `parlour --json` gives them."""
        return self._evening.status()
