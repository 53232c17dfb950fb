"""Reading the other players: the card that one has shown to another, and whether one is bluffing."""

from collections.abc import Iterator, Sequence

from parlour.deduction.odds import odds
from parlour.intents.slots import OnSuspect
from parlour.narration.messages import Message, entry, message, percent
from parlour.seat.intent import Cost, Done, Outcome
from parlour.seat.seat import Seat


class Unseen(OnSuspect, frozen=True):
    """`suspect` may be either of the two."""

    cost, has_a_rule = Cost.FREE, False

    def perform(self, seat: Seat) -> Outcome:
        named = seat.player(self.suspect, self.pronoun)
        shows = [each for each in seat.view.answers if each.shower and seat.me not in (each.seat, each.shower)]
        if not (fitting := [each for each in shows if named in (None, seat.me, each.seat, each.shower)]):
            seat.say("opponents.no_show")
            return Done()
        recent = [each for each in fitting if seat.public.turn - each.turn < len(seat.public.seats)]
        shown = [each for each in recent if each.shower == named][-1:]  # what they showed, beside what they saw
        for show in dict.fromkeys([*shown, fitting[-1]]):
            seat.say("opponents.unseen", shower=show.shower, asker=show.seat, cards=show.theory, turn=show.turn)
            seat.tell(*_holding(seat, str(show.shower), show.theory))
            seat.mention(show.shower)
        return Done()


class Bluff(OnSuspect, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        named = seat.player(self.suspect, self.pronoun)
        asked = [each for each in seat.view.answers if each.seat != seat.me and named in (None, seat.me, each.seat)]
        seat.say("rules.bluffing")
        for last in asked[-1:]:
            seat.tell(entry(seat.me, last), *_holding(seat, last.seat, last.theory))
            seat.mention(last.seat)
        return Done()


def _holding(seat: Seat, holder: str, cards: Sequence[str]) -> Iterator[Message]:
    known = odds(seat.knowledge)
    parts = [message("odds.one", card=card, chance=percent(known.chance(card, holder))) for card in cards]
    yield from [message("opponents.chances", seat=holder, parts=parts)] * (not seat.is_puzzling)
