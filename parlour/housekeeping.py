"""The acts that reach beyond one seat: undo, saves, new games, settings and leaving."""

from dataclasses import replace
from itertools import count
from typing import Any

from parlour.conversation.messages import message
from parlour.conversation.talk import Handler, Talk
from parlour.host import Host
from parlour.language.acts import Act, Reading
from parlour.narration.phrasebook import Wording
from parlour.rules.actions import Refused
from parlour.rules.cards import SUSPECTS
from parlour.rules.events import Rolled
from parlour.saves.format import BadSave, write_save
from parlour.saves.shelf import LONGEST_NAME
from parlour.settings import CHOICES

RATE_STEP, VOLUME_STEP = 30, 20
PREFERENCES: dict[str, dict[str, Any]] = {
    "facts": {"assist": "facts"},
    "deduce": {"assist": "deduce"},
    **{level: {"level": level} for level in ("easy", "normal", "hard")},
    "reader_on": {"screen_reader": True},
    "reader_off": {"screen_reader": False},
    "echo_on": {"echo": True},
    "echo_off": {"echo": False},
}
HOUSE_RULES: dict[str, dict[str, Any]] = {
    "one_die": {"dice": 1},
    "two_dice": {"dice": 2},
    "first_scarlett": {"first": "scarlett"},
    "first_highest": {"first": "highest"},
    "stay_on": {"allow_stay": True},
    "stay_off": {"allow_stay": False},
    "any_on": {"accuse_after_any": True},
    "any_off": {"accuse_after_any": False},
}


def as_one_new_game(reading: Reading) -> Reading:
    """ "Start again, on hard, and I'll be Plum" asks once and deals once."""
    starts = [act for act in reading.acts if act.name in ("new_game", "play_as")]
    if not starts or reading.acts[-1].name not in ("new_game", "play_as", "option"):
        return reading
    slots = {slot: value for act in starts for slot, value in act.slots.items()}
    others = [act.but(for_next=True) if act.name == "option" else act for act in reading.acts if act not in starts]
    return replace(reading, acts=(*others, Act(starts[0].name if len(starts) == 1 else "new_game", slots)))


class Housekeeper:
    def __init__(self, host: Host) -> None:
        self.host = host
        names = (
            "undo",
            "save",
            "load",
            "saves",
            "new_game",
            "play_as",
            "quit",
            "language",
            "speech",
            "detail",
            "option",
        )
        self.handlers: dict[str, Handler] = {
            name: getattr(self, name) for name in (*names, "repeat", "watch", "skip", "sound_check")
        }
        self.handlers.update(earlier=self.step_through, later=self.step_through)

    @property
    def _would_lose_something(self) -> bool:
        session = self.host.session
        return session.is_begun and not (session.is_over or session.all_are_out) and self.host.kept != session.progress

    def undo(self, talk: Talk, act: Act) -> None:
        session = self.host.session
        if session.last_mover() != talk.me:
            raise Refused("others_have_moved" if session.moves else "nothing_to_undo")
        revealed = session.last_move_revealed_something(talk.me)
        if revealed and len(session.talks) > 1:
            raise Refused("undo_reveals")
        thrown_since = any(
            isinstance(event, Rolled) and event.seat == talk.me for event in session.since_last_move(talk.me)
        )
        if (revealed or thrown_since) and not talk.confirmed(act, "undo" if revealed else "undo_before_throw"):
            return
        self.host.flush()
        session.undo(talk.me)
        talk.say("table.undone")

    def save(self, talk: Talk, act: Act) -> None:
        shelf, word = self.host.venue.shelf, Wording(self.host.settings.lang)
        unused = (word(message("saves.default_name", number=number)) for number in count(1))
        try:
            name = act.get("name") or next(name for name in unused if not shelf.path(name).exists())
            if len(name) > LONGEST_NAME:
                raise Refused("long_name", limit=LONGEST_NAME)
            if shelf.path(name).exists() and not talk.confirmed(act, "overwrite"):
                return
            shelf.put(write_save(self.host.session, name, self.host.settings.lang))
        except OSError as error:
            raise Refused("not_saved", cause=str(error)) from None
        self.host.kept = self.host.session.progress
        talk.say("saves.saved", name=name)

    def load(self, talk: Talk, act: Act) -> None:
        shelf, name = self.host.venue.shelf, act.get("name")
        labels = shelf.labels()
        name = name or (labels[0].name if len(labels) == 1 else "")
        if not name or shelf.path(name) not in [shelf.path(label.name) for label in labels]:
            if name:
                talk.say("saves.unknown", name=name)
            self.saves(talk, act)
            if labels:
                talk.ask("which_save", Act("load"))
            raise Refused("")
        try:
            session = shelf.open(shelf.path(name))
        except BadSave as bad:
            raise Refused("", said=f"saves.{bad.cause}", file=bad.file) from None
        if not self._would_lose_something or talk.confirmed(act.but(name=name), "load"):
            self.host.open(session, resumed=True)
            self.host.kept = session.progress
            self._stop_if_shared()

    def saves(self, talk: Talk, act: Act) -> None:
        labels = self.host.venue.shelf.labels()
        talk.memory.choices = tuple(Act("load", {"name": label.name}) for label in labels)
        entries = [
            message("saves.entry" if label.turn else "saves.bad_entry", name=label.name, turn=label.turn)
            for label in labels
        ]
        talk.say("saves.list" if labels else "saves.none", entries=entries)

    def new_game(self, talk: Talk, act: Act) -> None:
        people, changes = list(self.host.session.talks), dict[str, Any]()
        if (suspect := talk.card(act, "suspect")) and suspect != talk.me:
            if suspect in people:
                raise Refused("seat_taken", suspect=suspect)
            changes["people"] = [suspect if seat == talk.me else seat for seat in people]
        if act.get("opponents") is not None:
            fewest, most = max(0, 2 - len(people)), len(SUSPECTS) - len(people)
            if not fewest <= act.get("opponents") <= most:
                raise Refused("opponents", fewest=fewest, most=most)
            changes["opponents"] = act.get("opponents")
        if not self._would_lose_something or talk.confirmed(act, "new_game"):
            self.host.settings.people, self.host.settings.opponents = people, len(self.host.session.table.levels)
            self.host.open_another(**changes)
            self._stop_if_shared()

    def _stop_if_shared(self) -> None:
        """The rest of the line must not be played for whoever has the first turn."""
        if len(self.host.session.talks) > 1:
            raise Refused("")

    def play_as(self, talk: Talk, act: Act) -> None:
        suspect = talk.card(act, "suspect")
        if not suspect:
            talk.ask("which_suspect", act)
        elif suspect == talk.me:
            talk.say("table.already_you", suspect=suspect)
        else:
            self.new_game(talk, act)

    def quit(self, talk: Talk, act: Act) -> None:
        safe = self.host.venue.autosave and not self.host.warned
        if safe or not self._would_lose_something or talk.confirmed(act, "quit"):
            talk.say("table.goodbye_saved" if safe and not self.host.session.is_over else "table.goodbye")
            self.host.leaving = True

    def language(self, talk: Talk, act: Act) -> None:
        if act.get("setting") not in CHOICES["lang"]:
            raise Refused("language")
        self.host.change(lang=act.get("setting"))
        talk.say("table.language")

    def speech(self, talk: Talk, act: Act) -> None:
        settings, setting = self.host.settings, act.get("setting") or "on"
        if setting in ("on", "off"):
            self.host.change(speak=setting == "on")
        elif setting in ("faster", "slower"):
            self._nudge("rate", settings.rate + (RATE_STEP if setting == "faster" else -RATE_STEP))
        elif setting != "stop":
            self._nudge("volume", settings.volume + (VOLUME_STEP if setting == "louder" else -VOLUME_STEP))
        talk.say(f"setting.{setting}", rate=settings.rate, volume=settings.volume, cue="hush" * (setting == "stop"))

    def _nudge(self, key: str, value: int) -> None:
        allowed = CHOICES[key]
        assert isinstance(allowed, range)
        self.host.change(**{key: min(max(value, allowed[0]), allowed[-1])})

    def detail(self, talk: Talk, act: Act) -> None:
        self.host.change(detail=act.get("setting") or "full")
        talk.say(f"setting.{self.host.settings.detail}")

    def option(self, talk: Talk, act: Act) -> None:
        session, setting = self.host.session, act.get("setting")
        self.host.change(**{**PREFERENCES, **HOUSE_RULES}[setting])
        if "assist" in PREFERENCES.get(setting, {}):
            session.deduces = setting == "deduce"
        if "level" in PREFERENCES.get(setting, {}):
            session.table.levels = dict.fromkeys(session.table.levels, setting)
        talk.say(f"setting.{setting}")
        in_force = all(
            getattr(talk.public.options, key) == value for key, value in HOUSE_RULES.get(setting, {}).items()
        )
        if not in_force and not act.get("for_next"):
            talk.ask("restart", Act("new_game", {"confirmed": True}))

    def repeat(self, talk: Talk, act: Act) -> None:
        self.host.reply += self.host.scrollbacks[talk.me].last_reply
        self.host.repeating = True

    def step_through(self, talk: Talk, act: Act) -> None:
        back = self.host.scrollbacks[talk.me]
        cursor = back.cursor + (-1 if act.name == "earlier" else 1)
        if 0 <= cursor < len(back.lines):
            back.cursor = cursor
            self.host.reply.append(back.lines[cursor])
        else:
            talk.say(f"table.no_{act.name}")
        self.host.repeating = True

    def watch(self, talk: Talk, act: Act) -> None:
        session = self.host.session
        if not session.all_are_out or session.is_over:
            raise Refused("game_over" if session.is_over else "still_playing")
        talk.memory.question = None
        if act.name == "watch":
            session.settle(until_turn=talk.public.turn + len(session.table.levels))

    def skip(self, talk: Talk, act: Act) -> None:
        self.watch(talk, act)
        self.host.flush()
        self.host.session.settle()
        talk.memory.heard = max(talk.memory.heard, len(talk.view.log) - 2)  # the last accusation, and the win

    def sound_check(self, talk: Talk, act: Act) -> None:
        talk.say("table.sound_check", cue="sound_check")
