"""Taking back, starting again, and leaving."""

from parlour.intents.consent import No, Yes
from parlour.intents.marks import Mark, Note, Unmark
from parlour.intents.opinions import Opinion
from parlour.intents.party import Invite
from parlour.intents.slots import OnSuspect, with_subject
from parlour.narration.messages import Message, message
from parlour.rules.actions import Refused
from parlour.rules.events import Rolled
from parlour.rules.state import Phase
from parlour.seat.company import Company
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, When, Who, means, refuse
from parlour.seat.seat import Seat
from parlour.settings import LONGEST_NAME


class Undo(Intent, frozen=True):
    cost = Cost.UNDOABLE

    def interpret(self, seat: Seat) -> Outcome | None:
        question, last = seat.dialogue.question, seat.dialogue.last
        if question and not (question.is_at_the_end or question.kind == "watch"):
            return means(No())
        if isinstance(last, Opinion) and not self.confirmed:
            return means(*(Unmark(card=card) for card in last.cards[: 1 if last.has == "one" else None]))
        if isinstance(last, Mark | Note) and not self.confirmed:
            return means(Unmark(card=last.card) if isinstance(last, Mark) else Unmark(erase=True))
        opposite = last.opposite() if last and seat.dialogue.last_was_played and not last.confirmed else None
        return means(opposite.but(confirmed=True)) if opposite and not self.confirmed else None

    def perform(self, seat: Seat) -> Outcome:
        move = seat.table.since_my_move()
        revealed = seat.view.has_learned_since(move)
        if revealed and len(seat.table.people) > 1 and not seat.table.company:  # over a network, the others are asked
            return refuse("undo_reveals")
        thrown = any(isinstance(event, Rolled) and event.seat == seat.me for event in seat.view.log[move:])
        if (revealed or thrown) and not self.confirmed:
            return self.confirm("undo_before_throw" if not revealed else "undo_last_turn" if thrown else "undo")
        seat.table.undo()
        seat.say("table.undone")
        return Done()


class NewGame(OnSuspect, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST
    opponents: int | None = None
    players: int | None = None  # the seats in all, where that was said instead
    people: int | None = None  # at this keyboard, where that is to change
    friends: tuple[Card, ...] = ()  # the suspects that the others want to be
    names: tuple[str, ...] = ()  # and their own names
    asked: bool = False  # the player only asked whether it can be done

    def interpret(self, seat: Seat) -> Outcome | None:
        """Asked whether to start again, "deal, then" is a yes. And "with six players" may count the player too."""
        if self.opponents == len(seat.deck.suspects) and self.players is None:
            full = self.but(opponents=None, players=self.opponents, confirmed=True)
            return means(full) if self.confirmed else Ask("full_table", full)
        question = seat.dialogue.question
        is_a_yes = question and question.kind in ("new_game", "restart", "other_box") and self == NewGame()
        return means(Yes()) if is_a_yes else None

    def perform(self, seat: Seat) -> Outcome:
        if company := seat.table.company:
            return self._in_company(seat, company)
        mine = next(each for each in (seat.me, *seat.deck.suspects) if each not in self.friends)
        suspect = seat.card(self.suspect, "suspect", self.pronoun) or mine
        others = self._others(seat, suspect)
        if suspect in others:
            return refuse("seat_taken", suspect=suspect)
        people, seats = 1 + len(others), len(seat.deck.suspects)
        if self.people is not None and self.people != people:
            return refuse("people", most=seats)
        opponents = self._opponents(people, seats)
        if others and self.people and (seat.table.has_unsaved_play or self.asked) and not self.confirmed:
            return self.but(suspect=suspect, friends=others).confirm("company")
        if seat.table.has_unsaved_play and not self.confirmed:
            return self.confirm("new_game")
        seat.table.deal(suspect, others, opponents, [name[:LONGEST_NAME] for name in self.names])
        return opened(seat)

    def describe(self) -> Message:
        counts = {"players": self.players, "opponents": self.opponents}
        parts = [message(f"part.{name}", count=count) for name, count in counts.items() if count]
        parts += [message("part.playing_as", suspect=self.suspect)] * bool(self.suspect)
        return message("act.new_game_with", parts=parts) if parts else super().describe()

    def _in_company(self, seat: Seat, company: Company) -> Outcome:
        """Everybody who has come is dealt in, and more can only be invited."""
        if self.people and self.people > 1 + len(company.others):
            return means(Invite())
        suspect = seat.card(self.suspect, "suspect", self.pronoun) or company.me.suspect
        if any(person.suspect == suspect for person in company.others):
            return refuse("seat_taken", suspect=suspect)
        opponents = self._opponents(1 + len(company.others), len(seat.deck.suspects))
        if seat.is_gathering and opponents is not None and not self.confirmed:  # friends may still be on their way
            seat.table.change(opponents=opponents)
            company.sit_as(suspect)
            return self.confirm("begin")
        if seat.table.has_unsaved_play and not self.confirmed:
            return self.confirm("new_game")
        seat.table.deal(suspect, (), opponents, ())
        return opened(seat)

    def _opponents(self, people: int, seats: int) -> int | None:
        opponents = self.opponents if self.players is None else self.players - people
        fewest, most = max(0, 2 - people), seats - people
        if opponents is not None and not fewest <= opponents <= most:
            raise Refused("opponents", fewest=fewest, most=most)
        return opponents

    def _others(self, seat: Seat, suspect: str) -> tuple[str, ...]:
        """Whoever has not chosen keeps their seat, or takes the next that is free."""
        present = tuple(person for person in seat.table.people if person != seat.me)
        if self.people is None:
            return present
        free = (each for each in (*present, *seat.deck.suspects) if each != suspect)
        return tuple(dict.fromkeys([*self.friends, *free]))[: max(0, self.people - 1)]


class PlayAs(OnSuspect, frozen=True):
    cost, who = Cost.UNDOABLE, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        suspect = seat.card(self.suspect, "suspect", self.pronoun)
        if not suspect:
            return Ask("which_suspect", self, wants="suspect")
        if suspect != seat.me:
            return means(NewGame(suspect=suspect, confirmed=self.confirmed))
        seat.say("table.already_you", suspect=suspect)
        return Done()

    def describe(self) -> Message:
        return with_subject(self, self.suspect)


class Quit(Intent, frozen=True):
    cost, who = Cost.UNDOABLE, Who.ANYONE

    def perform(self, seat: Seat) -> Outcome:
        safe = seat.table.saves_itself
        if not safe and seat.table.has_unsaved_play and not self.confirmed:
            return self.confirm("quit")
        seat.say("table.goodbye_saved" if safe and seat.public.phase is not Phase.OVER else "table.goodbye")
        seat.table.leave()
        return Done()


class Farewell(Intent, frozen=True):
    """Once a game is over, a goodbye among any other words is meant."""

    cost, when = Cost.SLIGHT, When.GAME_OVER

    def interpret(self, seat: Seat) -> Outcome:
        return means(Quit()) if seat.public.phase is Phase.OVER else Ask("guess", Quit())


def opened(seat: Seat) -> Done:
    """With several people, the rest of the line must not be played for whoever has the first turn."""
    return Done(ends_line=len(seat.table.people) > 1)
