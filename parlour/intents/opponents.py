"""Reading the other players: the card that one has shown to another, a bluff, and a card that they harp on."""

from collections.abc import Iterator, Sequence

from parlour.deduction.odds import odds
from parlour.intents.slots import OnCard, OnSuspect
from parlour.narration.messages import Message, entry, message, percent
from parlour.seat.intent import Card, Cost, Done, Outcome
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat


class Unseen(OnSuspect, frozen=True):
    """`suspect` may be either of the two."""

    cost, has_a_rule = Cost.FREE, False

    def perform(self, seat: Seat) -> Outcome:
        named = seat.player(self.suspect, self.pronoun)
        shows = [each for each in seat.view.answers if each.shower and seat.me not in (each.seat, each.shower)]
        if not (fitting := [each for each in shows if named in (None, seat.me, each.seat, each.shower)]):
            seat.say("opponents.waiting" if seat.public.pending else "opponents.no_show")
            return Done()
        recent = [each for each in fitting if seat.public.turn - each.turn < len(seat.public.seats)]
        shown = [each for each in recent if each.shower == named][-1:]  # what they showed, beside what they saw
        for show in dict.fromkeys([*shown, fitting[-1]]):
            seat.say("opponents.unseen", shower=show.shower, asker=show.seat, cards=show.theory, turn=show.turn)
            held = [card for card in show.theory if odds(seat.knowledge).chance(card, str(show.shower))]
            if len(held) == 1 and not seat.is_puzzling:
                seat.say("opponents.must_be", card=held[0])
            else:
                seat.tell(*_holding(seat, str(show.shower), held))
            seat.mention(show.shower)
        return Done()


class Bluff(OnSuspect, frozen=True):
    cost = Cost.FREE
    card: Card | None = None

    def perform(self, seat: Seat) -> Outcome:
        named, card = seat.player(self.suspect, self.pronoun), seat.card(self.card)
        named = None if self.suspect == "same" and card else named  # whoever asked for it
        asked = [each for each in seat.view.answers if each.seat != seat.me and named in (None, seat.me, each.seat)]
        about = [each for each in asked if card in each.theory]
        for last in (about or asked)[-1:]:
            cards = [card] if card and about else last.theory
            seat.tell(*_holding(seat, last.seat, cards), entry(seat.me, last))
            seat.mention(last.seat)
        seat.say("rules.bluffing")
        return Done()


class Harping(OnCard, frozen=True):
    """ "Why do they keep asking about the rope?"."""

    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        card, theirs = self.which(seat), [each for each in seat.view.answers if each.seat != seat.me]
        if card not in seat.deck.cards or not card or not theirs:
            seat.say("opponents.no_malice")
            return Done()
        seat.say("opponents.named", card=card, count=sum(card in each.theory for each in theirs), total=len(theirs))
        if card in seat.view.hand:
            seat.say("opponents.unaware", card=card)
        else:
            seat.say("opponents.harping")
            is_wanted = seat.preferences.assist == "deduce" or REASONED in seat.memory.told.once
            if is_wanted and not seat.is_puzzling:
                seat.say("odds.card", card=card, chance=percent(odds(seat.knowledge).chance(card)))
        return Done()


def _holding(seat: Seat, holder: str, cards: Sequence[str]) -> Iterator[Message]:
    known = odds(seat.knowledge)
    parts = [message("odds.one", card=card, chance=percent(known.chance(card, holder))) for card in cards]
    yield from [message("opponents.chances", seat=holder, parts=parts)] * (not seat.is_puzzling)
