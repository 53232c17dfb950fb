"""Catching up: who one is, where the case stands, and how one came to be here or to show a card."""

from parlour.intents.notebook import still_open
from parlour.intents.whereabouts import Look
from parlour.narration.messages import entry, located
from parlour.rules.events import Suggested
from parlour.rules.state import Phase
from parlour.seat.intent import Cost, Done, Intent, Outcome, means
from parlour.seat.seat import Seat


class Recap(Intent, frozen=True):
    cost = Cost.FREE
    briefly: bool = False  # only who is playing

    def perform(self, seat: Seat) -> Outcome:
        view, public = seat.view, seat.public
        if seat.is_curt and not self.briefly:
            page = seat.page()
            counts = {kind: sum(not page.is_ruled_out(card) for card in pack) for kind, pack in seat.deck.kinds.items()}
            seat.say("recap.in_a_line", turn=public.turn, place=located(seat.board, view.place), **counts)
            return Done(prompts=True)
        seat.say("opening.you", suspect=seat.me, others=public.after(seat.me))
        if self.briefly:
            return Done()
        seat.say("recap.place", turn=public.turn, place=located(seat.board, view.place), cards=view.hand)
        seat.tell(*(entry(seat.me, each) for each in view.answers[-1:]), *still_open(seat))
        if public.phase is Phase.OVER and public.winner:
            seat.say("turn.over", winner=seat.who(public.winner))
        return Done(prompts=True)


class Summons(Intent, frozen=True):
    """ "Who moved me?"."""

    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        calls = [each for each in seat.view.log if isinstance(each, Suggested) and each.theory.suspect == seat.me]
        if not (calls and calls[-1].seat != seat.me and calls[-1].theory.room == seat.view.room):
            seat.say("recap.not_called")
            return means(Look())
        seat.say("why.summoned", seat=calls[-1].seat, turn=calls[-1].turn)
        seat.say("where.piece", piece=seat.who(seat.me), place=located(seat.board, seat.view.place))
        return Done()


class WhyShown(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        for show in [each for each in seat.view.answers if each.shower == seat.me][-1:]:
            is_sole = sum(card in seat.view.hand for card in show.theory) == 1
            seat.say(
                "recap.sole_card" if is_sole else "recap.chosen_card",
                asker=show.seat,
                cards=show.theory,
                card=show.card,
            )
            if is_sole:
                return Done()
        seat.say("rules.must_show")
        return Done()
