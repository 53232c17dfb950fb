"""Saving and loading by name."""

from itertools import count

from parlour.intents.games import opened
from parlour.narration.messages import Message, message
from parlour.narration.phrasebook import Wording
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, Refuse, Who, refuse
from parlour.seat.seat import Seat

LONGEST_NAME, AT_ONCE = 80, 5


class OnSave(Intent, frozen=True):
    name: str | None = None

    def describe(self) -> Message:
        return message(f"act.{self.act()}_named", name=self.name) if self.name else super().describe()


class Save(OnSave, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        word = Wording(seat.preferences.lang)
        numbered = (word(message("saves.default_name", number=number)) for number in count(1))
        name = self.name or next(name for name in numbered if not seat.table.is_saved(name))
        if len(name) > LONGEST_NAME:
            return refuse("long_name", limit=LONGEST_NAME)
        if seat.table.is_saved(name) and not self.confirmed:
            return self.confirm("overwrite")
        seat.table.save(name)
        seat.say("saves.saved", name=name)
        return Done()


class Load(OnSave, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST
    file: str | None = None  # of an unfinished game

    def perform(self, seat: Seat) -> Outcome:
        if self.file:
            seat.table.resume(self.file)
            return opened(seat)
        saves = seat.table.saves()
        name = self.name or (saves[0].name if len(saves) == 1 else "")
        if not name or not seat.table.is_saved(name):
            if name:
                seat.say("saves.unknown", name=name)
            if not (saves or seat.table.unfinished()):
                return Refuse(message("saves.none"))
            Saves().perform(seat)
            return Ask("which_save", Load(), wants="save")
        if seat.table.has_unsaved_play and not self.confirmed:
            seat.table.check_save(name)
            return self.but(name=name).confirm("load")
        seat.table.load(name)
        return opened(seat)


class Saves(Intent, frozen=True):
    cost, who = Cost.FREE, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        saves, unfinished = seat.table.saves(), seat.table.unfinished()
        seat.dialogue.choices = (
            *(Load(name=save.name) for save in saves),
            *(Load(file=each.file) for each in unfinished),
        )
        entries = [message("saves.entry" if save.turn else "saves.bad_entry", **save._asdict()) for save in saves]
        if saves or not unfinished:
            seat.say("saves.list" if saves else "saves.none", entries=entries)
        games = [
            message("saves.unfinished" if each.people else "saves.bad_unfinished", number=number, **each._asdict())
            for number, each in enumerate(unfinished, len(saves) + 1)
        ]
        seat.tell(*[message("saves.choose")] * bool(games))
        seat.tell_in_pieces([games[at : at + AT_ONCE] for at in range(0, len(games), AT_ONCE)])
        return Done()


class AllowLoad(Intent, frozen=True):
    """What a yes does, when another at this keyboard has asked to go back to a save."""

    cost, has_a_rule = Cost.UNDOABLE, False
    suspect: Card
    name: str

    def perform(self, seat: Seat) -> Outcome:
        seat.table.allow_load()
        return Done(ends_line=True)
