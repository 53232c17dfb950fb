"""Who is playing, and what they are called."""

from parlour.intents.games import NewGame
from parlour.intents.party import OfTheParty
from parlour.intents.slots import OnSuspect
from parlour.narration.messages import Message, message
from parlour.seat.intent import Cost, Done, Intent, Outcome, Who, means, refuse
from parlour.seat.seat import Seat
from parlour.settings import LONGEST_NAME


class Join(OnSuspect, frozen=True):
    """`suspect` is whom a friend wants to be."""

    cost, who = Cost.SLIGHT, Who.HOST  # the new deal asks first, unless the line was plain
    people: int | None = None  # in all
    name: str | None = None  # the friend's
    asked: bool = False  # whether it can be done

    def interpret(self, seat: Seat) -> Outcome:
        return means(joined([self]))

    def describe(self) -> Message:
        return message("act.join")


def joined(joins: list[Join]) -> NewGame:
    friends = tuple(dict.fromkeys(join.suspect for join in joins if join.suspect))
    people = next((join.people for join in joins if join.people), None)
    names = tuple(join.name for join in joins if join.name)
    asked = any(join.asked for join in joins) or not (people or friends)
    return NewGame(people=people or 1 + max(1, len(friends), len(names)), friends=friends, names=names, asked=asked)


class Rivals(Intent, frozen=True):
    """A bare number of opponents, which may be only a remark."""

    cost, who = Cost.SLIGHT, Who.HOST
    opponents: int | None = None
    players: int | None = None

    def perform(self, seat: Seat) -> Outcome:
        game = NewGame(opponents=self.opponents, players=self.players)
        is_agreed = seat.is_gathering or seat.public.winner or self.confirmed
        return means(game) if is_agreed else game.confirm("new_game")

    def describe(self) -> Message:
        return NewGame(opponents=self.opponents, players=self.players).describe()


class Begin(OfTheParty, frozen=True):
    cost, who = Cost.SLIGHT, Who.HOST
    opponents: int | None = None
    players: int | None = None

    def perform(self, seat: Seat) -> Outcome:
        game = NewGame(opponents=self.opponents, players=self.players, confirmed=True)
        return means(game) if seat.is_gathering else refuse("begun")


class CallMe(Intent, frozen=True):
    cost = Cost.UNDOABLE
    name: str

    def perform(self, seat: Seat) -> Outcome:
        if len(self.name) > LONGEST_NAME:
            return refuse("long_own_name", limit=LONGEST_NAME)
        name = self.name.title() if self.name.islower() else self.name
        seat.table.change(only_me=len(seat.table.people) > 1, name=name)
        seat.say("table.called", name=name)
        return Done()

    def describe(self) -> Message:
        return message("act.call_me_named", name=self.name)
