"""Changing the settings by talking."""

from collections.abc import Sequence
from typing import Any, Literal

from parlour.intents.company import CallMe, Join, Rivals, joined
from parlour.intents.editions import Edition
from parlour.intents.games import NewGame, PlayAs
from parlour.intents.slots import Kind
from parlour.narration.messages import Message, message
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, Who, refuse
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat
from parlour.settings import CHOICES, RATES, REMINDED, VOLUMES, Preferences

RATE_STEP, VOLUME_STEP = 30, 20
OPTIONS: dict[str, dict[str, Any]] = {
    "facts": {"assist": "facts"},
    "deduce": {"assist": "deduce"},
    **{str(level): {"level": level} for level in CHOICES["level"]},
    "reader_on": {"screen_reader": True},
    "reader_off": {"screen_reader": False},
    "echo_on": {"echo": True},
    "echo_off": {"echo": False},
    "shows_on": {"auto_show": True},
    "shows_off": {"auto_show": False, "auto_repeat": False},
    "repeats_on": {"auto_repeat": True},
    "throws_on": {"rival_throws": True},
    "throws_off": {"rival_throws": False},
    "distances_on": {"distances": True},
    "distances_off": {"distances": False},
    "reminder_on": {"reminder": True, "reminded": "all"},
    "reminder_off": {"reminder": False},
    "rounds_on": {"rounds": True},
    "rounds_off": {"rounds": False},
    "one_die": {"dice": 1},
    "two_dice": {"dice": 2},
    "first_scarlett": {"first": "scarlett"},
    "first_highest": {"first": "highest"},
    "stay_on": {"allow_stay": True},
    "stay_off": {"allow_stay": False},
    "any_on": {"accuse_after_any": True},
    "any_off": {"accuse_after_any": False},
}
Start = NewGame | PlayAs | Rivals


class Setting(Intent, frozen=True, kw_only=True):
    only_me: bool = False  # and not the others at this keyboard

    def describe(self) -> Message:
        setting = getattr(self, "setting", None)
        return message(f"act.setting.{setting}") if setting else super().describe()


class Language(Setting, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE
    setting: str | None = None

    def __post_init__(self) -> None:
        if self.setting not in (None, *CHOICES["lang"]):
            raise ValueError(f"{self.setting!r} is no language")

    def perform(self, seat: Seat) -> Outcome:
        if not self.setting:
            return refuse("language")
        seat.table.change(only_me=self.only_me, lang=self.setting)
        seat.say("table.language")
        return Done()


class Speech(Setting, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE
    setting: Literal["on", "off", "stop", "faster", "slower", "louder", "quieter"]

    def perform(self, seat: Seat) -> Outcome:
        now = seat.preferences
        changes: dict[str, dict[str, Any]] = {
            "on": {"speak": True},
            "off": {"speak": False},
            "faster": {"rate": min(now.rate + RATE_STEP, RATES[-1])},
            "slower": {"rate": max(now.rate - RATE_STEP, RATES[0])},
            "louder": {"volume": min(now.volume + VOLUME_STEP, VOLUMES[-1])},
            "quieter": {"volume": max(now.volume - VOLUME_STEP, VOLUMES[0])},
        }
        seat.table.change(only_me=self.only_me, **changes.get(self.setting, {}))
        now = seat.preferences
        seat.say(f"setting.{self.setting}", rate=now.rate, volume=now.volume, cue="hush" * (self.setting == "stop"))
        return Done()


class Detail(Setting, frozen=True):
    cost = Cost.UNDOABLE
    setting: Literal["brief", "full"]

    def perform(self, seat: Seat) -> Outcome:
        now, changes = seat.preferences, dict[str, Any](detail=self.setting)
        if self.setting == "full":
            changes |= {key: True for key in ("rival_throws", "distances") if not getattr(now, key)}
            changes |= {"terse": False} if seat.is_by_ear and changes == {"detail": now.detail} else {}
        elif not now.terse:
            changes["terse"] = True
        seat.table.change(only_me=self.only_me, **changes)
        seat.say(f"setting.{self.setting}")
        return Done()

    def opposite(self) -> Intent:
        return self.but(setting="full" if self.setting == "brief" else "brief")


class Option(Setting, frozen=True):
    cost = Cost.UNDOABLE
    setting: str  # one of OPTIONS
    for_next: bool = False  # a new deal follows in the same line

    def __post_init__(self) -> None:
        if self.setting not in OPTIONS:
            raise ValueError(f"{self.setting!r} is no option")

    def perform(self, seat: Seat) -> Outcome:
        changes, rules = OPTIONS[self.setting], vars(seat.public.options)
        if seat.is_guest and not changes.keys() <= vars(Preferences()).keys():
            return refuse("host_only")
        seat.table.change(only_me=self.only_me, **changes)
        seat.say(f"setting.{self.setting}")
        if self.setting == "facts":
            seat.memory.told.once = [each for each in seat.memory.told.once if each != REASONED]
        needs_a_deal = any(rules.get(key, value) != value for key, value in changes.items())
        return Ask("restart", NewGame(confirmed=True)) if needs_a_deal and not self.for_next else Done()

    def holds_for(self, seat: Seat) -> bool:
        return OPTIONS[self.setting].items() <= vars(seat.preferences).items()

    def opposite(self) -> Intent | None:
        own = OPTIONS[self.setting]
        key = next(iter(own))
        others = [name for name, changes in OPTIONS.items() if changes.get(key, own[key]) != own[key]]
        return self.but(setting=others[0]) if len(others) == 1 and own.keys() <= vars(Preferences()).keys() else None


class Remind(Intent, frozen=True):
    """Narrows the reminder to one kind of card, or to the other two."""

    cost = Cost.UNDOABLE
    kind: Kind
    without: bool = False

    def perform(self, seat: Seat) -> Outcome:
        chosen = f"no_{self.kind}" if self.without else self.kind
        seat.table.change(reminder=True, reminded=chosen)
        seat.say("setting.reminded", kinds=[message(f"kinds.{kind}") for kind in REMINDED[chosen]])
        return Done()


class SoundCheck(Intent, frozen=True):
    cost = Cost.SLIGHT

    def perform(self, seat: Seat) -> Outcome:
        seat.say("table.sound_check", cue="sound_check")
        return Done()


def with_one_deal(intents: Sequence[Intent]) -> list[Intent]:
    """ "Start again, on hard, and I'll be Plum" asks once and deals once."""
    if joins := [intent for intent in intents if isinstance(intent, Join)]:
        intents = [*(intent for intent in intents if intent not in joins), joined(joins)]
    starts: list[Intent] = [intent for intent in intents if isinstance(intent, Start)]
    if not starts or len(intents) == 1 or not isinstance(intents[-1], Start | Option | Edition | CallMe):
        return list(intents)
    slots = {slot: getattr(start, slot) for start in starts for slot in start.to_json() if slot != "act"}
    others = [
        each.but(for_next=True) if isinstance(each, Option | Edition) else each
        for each in intents
        if each not in starts
    ]
    return [*others, starts[0] if len(starts) == 1 else NewGame(**slots)]
