"""Looking back over a finished game: how the winner knew, what the player could have done better, and the race."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from parlour.bots.adviser import MasterAdviser
from parlour.deduction.knowledge import Knowledge
from parlour.deduction.odds import chance_of, odds, open_cards, solutions_left
from parlour.deduction.proof import explain, first_known
from parlour.intents.slots import OnCard
from parlour.intents.standing import Standing
from parlour.narration.clock import rounds_of
from parlour.narration.messages import Message, message, percent
from parlour.narration.proofs import worded
from parlour.narration.race import Race as Drawn
from parlour.rules.cards import ENVELOPE
from parlour.rules.events import Accused, Answered, Won
from parlour.rules.state import Phase, View
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome, When, means, refuse
from parlour.seat.seat import Seat

BEST, GOOD, FAIR = 0.95, 0.8, 0.5  # of what the best suggestion in that room was worth
MOST_TURNS = 12


class Reasoning(OnCard, frozen=True):
    cost, when = Cost.FREE, When.GAME_OVER
    suspect: Card | None = None  # the winner is meant, whoever is named

    def perform(self, seat: Seat) -> Outcome:
        won = seat.view.log[-1]
        if not isinstance(won, Won) or won.by_default:
            return refuse("no_solver")
        view, asked = seat.table.view_of(won.seat), self.which(seat)
        knowledge, who = Knowledge.of(view), seat.who(won.seat)
        cards = [asked] if asked in won.envelope and asked else list(won.envelope)
        verdict = "proved" if odds(knowledge).solution() else "gamble" if won.seat in seat.table.people else "hunch"
        seat.say(f"reasoning.{verdict}", seat=who, chance=percent(chance_of(won.envelope, knowledge)))
        for card in cards:
            if odds(knowledge).holder(card) == ENVELOPE and (proof := explain(knowledge, card)):
                seat.say("reasoning.proof", card=card, parts=list(worded(view, proof, listener=seat.me)))
            else:
                seat.say("reasoning.doubt", seat=who, card=card, chance=percent(odds(knowledge).chance(card)))
        return Done()


class Debrief(Intent, frozen=True):
    cost, when = Cost.FREE, When.GAME_OVER
    briefly: bool = False  # just the advice

    def perform(self, seat: Seat) -> Outcome:
        own = [answer for answer in seat.view.answers if answer.seat == seat.me]
        findings = [*_wrong_accusation(seat), *_missed(seat, own)]
        seat.say(f"advice.{findings[0].key.removeprefix('debrief.')}")
        if self.briefly:
            return Done()
        if len(own) > MOST_TURNS:
            seat.say("debrief.latest", shown=MOST_TURNS, count=len(own))
        seat.tell(*(_judged(seat.view, answer) for answer in own[-MOST_TURNS:]) if own else [message("debrief.none")])
        seat.tell(*findings)
        return Race().perform(seat)


def _before(view: View, turn: int) -> View:
    return replace(view, log=tuple(each for each in view.log if each.turn < turn), envelope=None, hands={})


def _judged(view: View, answer: Answered) -> Message:
    """By what it could be expected to tell, and not by what it happened to."""
    before, after = _before(view, answer.turn), _before(view, answer.turn + 1)
    worths = MasterAdviser(before, Random(0)).worths(answer.theory.room)
    best = max(worths, key=worths.__getitem__)
    share = min(1.0, worths[answer.theory] / worths[best]) if worths[best] > 0 else 1.0
    grade = "best" if share >= BEST else "good" if share >= GOOD else "fair" if share >= FAIR else "poor"
    counts = {"before": solutions_left(Knowledge.of(before)), "after": solutions_left(Knowledge.of(after))}
    parts = [message(f"debrief.{grade}", share=percent(max(share, 0)), suspect=best.suspect, weapon=best.weapon)]
    parts.append(message("debrief.cut" if counts["after"] < counts["before"] else "debrief.no_cut", **counts))
    return message("debrief.turn", turn=answer.turn, parts=parts, **answer.theory._asdict())


def _wrong_accusation(seat: Seat) -> Iterator[Message]:
    for event in seat.view.log:
        if isinstance(event, Accused) and event.seat == seat.me and not event.right:
            chance = chance_of(event.theory, Knowledge.of(_before(seat.view, event.turn + 1)).without_accusations())
            yield message("debrief.accused", turn=event.turn, chance=percent(chance))


def _missed(seat: Seat, own: list[Answered]) -> Iterator[Message]:
    """The first sign that the player had not seen what followed from their notebook."""
    view, solved = seat.view, first_known(seat.knowledge)
    if solved is not None and any(answer.turn > solved for answer in own):
        yield message("debrief.knew_all", turn=solved)
    for answer in own:
        knowledge = Knowledge.of(_before(view, answer.turn))
        for card in (card for card in answer.theory[:2] if card not in knowledge.seen()):
            if not odds(knowledge).chance(card) and (proof := explain(knowledge, card)):
                yield message("debrief.missed", turn=answer.turn, card=card, parts=list(worded(view, proof)))
                return
    unseen = (card for card in (*(view.envelope or ()), *seat.deck.cards) if card not in seat.knowledge.seen())
    proofs = ((card, explain(seat.knowledge, card)) for card in unseen if view.public.winner != seat.me)
    card, proof = next(((card, proof) for card, proof in proofs if proof), ("", None))
    yield message("debrief.unused", card=card, parts=list(worded(view, proof))) if proof else message("debrief.no_miss")


class Race(Intent, frozen=True):
    cost = Cost.FREE
    own: bool = False  # only one's own part in it is asked about

    def perform(self, seat: Seat) -> Outcome:
        if seat.is_puzzling:
            return refuse("not_over")
        if self.own and seat.public.phase is not Phase.OVER:
            counts = {f"{kind}s": len(left) for kind, left in open_cards(seat.knowledge).items()}
            seat.say("race.solved" if odds(seat.knowledge).solution() else "race.own", **counts)
            return means(Standing()) if seat.preferences.assist == "deduce" else Done()
        if seat.public.phase is not Phase.OVER:
            made = Counter(answer.seat for answer in seat.view.answers)
            asked = [message("part.throw", seat=seat.who(each), throw=made[each]) for each in seat.public.seats]
            seat.say("race.so_far", count=solutions_left(seat.knowledge), asked=asked)
            return Done()
        rounds = rounds_of(seat.view)
        ends = [turn for turn, each in enumerate(rounds) if rounds[turn + 1 : turn + 2] != (each,)]
        views = {each: seat.table.view_of(each) for each in (seat.me, *seat.public.after(seat.me))}
        left = {
            each: [solutions_left(Knowledge.of(_before(view, turn + 1))) for turn in ends]
            for each, view in views.items()
        }
        race = Drawn(seat.me, left)
        parts = [
            message("race.player", seat=seat.who(each), counts=[counts[at] for at in race.rounds])
            for each, counts in left.items()
        ]
        seat.say("race.words", parts=parts, every=race.every, picture="race", grid=race)
        return Done()
