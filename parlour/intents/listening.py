"""What a player by ear has besides: short sounds, a choice of voice, and one letter for each common question."""

from typing import Literal, get_args

from parlour.intents.advice import Help
from parlour.intents.notebook import Hand, History, Notebook
from parlour.intents.preferences import Detail
from parlour.intents.reasoning import Odds
from parlour.intents.rereading import Repeat
from parlour.intents.slots import OnCard
from parlour.intents.whereabouts import Look, Map, Turn
from parlour.narration.messages import Message, message
from parlour.seat.intent import Cost, Done, Intent, Outcome, Who, means, refuse
from parlour.seat.seat import Seat
from parlour.settings import RATES, VOICES

Sound = Literal["turn", "dice", "door", "card", "end"]
KEYS: dict[str, Intent] = {
    **dict.fromkeys("ci", Hand()),
    "p": Notebook(),
    "l": Look(),
    "m": Map(),
    "t": Turn(),
    "j": History(),
    "o": Odds(),
    "g": Repeat(),
    "keys": Help(topic="keys"),
}


class Sounds(Intent, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE
    switched: Literal["on", "off"] | None = None
    sound: Sound | None = None

    def perform(self, seat: Seat) -> Outcome:
        if self.switched:
            seat.table.change(sounds=self.switched == "on")
            seat.say(f"setting.sounds_{self.switched}")
        for name in () if self.switched else [self.sound] if self.sound else get_args(Sound):
            seat.say(f"sounds.{name}", cue="sample", sounds=(name,))
        return Done()


class Voice(Intent, frozen=True):
    """With no slot, the next voice."""

    cost, who = Cost.UNDOABLE, Who.ANYONE
    rate: int | None = None
    number: int | None = None
    usual: bool = False
    pitch: bool = False

    def perform(self, seat: Seat) -> Outcome:
        if self.pitch:
            return refuse("pitch")
        if self.rate is not None and self.rate not in RATES:
            return refuse("rate", least=RATES[0], most=RATES[-1])
        if self.number not in (None, *VOICES):
            return refuse("voice", most=VOICES[-1])
        if self.rate:
            seat.table.change(rate=self.rate)
            seat.say("setting.rate", rate=self.rate)
        else:
            seat.table.change(voice=VOICES[0] if self.usual else self.number or seat.preferences.voice % VOICES[-1] + 1)
            seat.say("setting.voice", number=seat.preferences.voice, most=VOICES[-1])
        if not seat.preferences.speak:
            seat.say("setting.not_speaking")
        return Done()


class NoQuips(Intent, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE

    advice: bool = False  # only the tips are meant

    def perform(self, seat: Seat) -> Outcome:
        if not self.advice:
            return means(Detail(setting="brief"))
        seat.table.change(tips=False)
        seat.say("setting.no_tips")
        return Done()

    def describe(self) -> Message:
        return message("act.no_tips" if self.advice else "act.no_quips")


class Spell(OnCard, frozen=True):
    cost, in_passing = Cost.FREE, True

    def perform(self, seat: Seat) -> Outcome:
        if not (card := self.which(seat)):
            return refuse("which_card")
        words = seat.book.noun(card, "short").upper().split()
        seat.say("table.spelt", card=card, text="; ".join(map(", ".join, words)))
        return Done()


class Hide(Intent, frozen=True):
    cost, who, in_passing = Cost.FREE, Who.ANYONE, True
    only_asked: bool = False  # what is cleared cannot be brought back, so that takes plain words

    def perform(self, seat: Seat) -> Outcome:
        seat.say("table.discreet") if self.only_asked else seat.say("table.hidden", cue="clear")
        return Done()


class Letter(Intent, frozen=True):
    cost, in_passing = Cost.FREE, True
    key: Literal["c", "i", "p", "l", "m", "t", "j", "o", "g", "keys"]

    def interpret(self, seat: Seat) -> Outcome:
        return means(KEYS[self.key])
