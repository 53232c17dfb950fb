"""The daily puzzle: opening it, and what the usual intents come to while it is open."""

from collections.abc import Iterator
from datetime import date, timedelta

from parlour.daily import INFERENCES, Daily
from parlour.deduction.propagation import Step
from parlour.intents.advice import Help, Hint
from parlour.intents.debrief import Debrief, Race, Reasoning
from parlour.intents.games import NewGame, PlayAs
from parlour.intents.notebook import History, Notebook
from parlour.intents.questions import Question
from parlour.intents.reasoning import Review
from parlour.intents.saving import Save
from parlour.intents.theories import Accuse, Resign, Suggest
from parlour.narration.messages import Message, entry, message
from parlour.narration.proofs import worded
from parlour.results import Attempt
from parlour.rules.cards import ENVELOPE, Theory
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, When, Who, means, refuse
from parlour.seat.seat import Seat


class Puzzle(Intent, frozen=True):
    """The game in hand waits meanwhile, so nothing is lost by it."""

    cost, who = Cost.SLIGHT, Who.HOST
    year: int | None = None
    month: int | None = None
    day: int | None = None
    yesterday: bool = False

    def perform(self, seat: Seat) -> Outcome:
        if len(seat.table.people) > 1:
            return refuse("puzzle_alone")
        try:
            day = seat.table.today if self.year is None else date(self.year, self.month or 0, self.day or 0)
            day -= timedelta(days=self.yesterday)
        except (ValueError, OverflowError):
            return refuse("no_such_date")
        seat.table.open_puzzle(day)
        return Done(ends_line=True)


class Resume(Intent, frozen=True):
    cost, who = Cost.SLIGHT, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        if not seat.table.puzzle:
            return refuse("no_puzzle")
        seat.table.close_puzzle()
        return Done(ends_line=True)


def in_a_puzzle(intent: Intent, seat: Seat) -> Outcome | None:
    """Whatever would reason for the player becomes the offer of a hint. None where the intent stays as it is."""
    if not (puzzle := seat.table.puzzle):
        return None
    made, attempt = puzzle
    if seat.public.phase is Phase.OVER:
        return _told(seat, *proof_of(made, seat)) if isinstance(intent, Review | Debrief | Reasoning | Race) else None
    match intent:
        case Suggest():
            return means(Accuse(again=intent.again).but(**intent.named(seat)))
        case Accuse():
            return _answer(seat, intent, attempt)
        case Hint():
            return _hint(seat, made, attempt)
        case _ if intent.reasons or (isinstance(intent, Notebook) and intent.reasoned):
            return Ask("puzzle_hint", Hint())
        case Question() if intent.query.relation == "solutions":
            return Ask("puzzle_hint", Hint())
        case Resign():
            return _give_up(seat, attempt) if intent.confirmed else intent.confirm("puzzle_resign")
        case History() if not intent.all:
            return means(intent.but(all=True))
        case Help() if not intent.topic:
            return means(Help(topic="puzzle"))
        case NewGame() | PlayAs():
            seat.table.close_puzzle(quietly=True)
    return refuse("in_a_puzzle") if intent.when is When.MY_TURN or isinstance(intent, Save) else None


def _told(seat: Seat, *messages: Message) -> Done:
    seat.tell(*messages)
    return Done()


def _answer(seat: Seat, said: Accuse, attempt: Attempt) -> Outcome:
    named = said.named(seat)
    if question := said.completion(named):
        return Ask(question.kind.replace("accuse", "puzzle"), question.intent, wants=question.wants)
    if not said.confirmed:
        return Accuse().but(**named).confirm("puzzle_answer")
    attempt.tries += attempt.outcome == "open"
    if not seat.table.solve(Theory(**named)):
        seat.say("puzzle.wrong")
    elif attempt.outcome == "open":
        attempt.outcome = "solved"
    return Done()


def _give_up(seat: Seat, attempt: Attempt) -> Done:
    attempt.outcome = "given_up" if attempt.outcome == "open" else attempt.outcome
    seat.table.solve(None)
    return Done()


def _hint(seat: Seat, made: Daily, attempt: Attempt) -> Done:
    hints, given = list(_hints(made, seat)), seat.memory.told.lines.get("puzzle hints", 0)
    if given >= len(hints):
        return _told(seat, message("puzzle.no_hints"))
    seat.memory.told.lines["puzzle hints"] = given + 1
    if attempt.outcome == "open":
        attempt.hints = max(attempt.hints, given + 1)
    is_next_a_card = any(each.key == "puzzle.card" for each in hints[given + 1 : given + 2])
    return _told(seat, hints[given], *[message("puzzle.warning")] * is_next_a_card)


def _hints(made: Daily, seat: Seat) -> Iterator[Message]:
    """For each card: where to look, then what can be worked out on the way, and then the card. But never the last."""
    said = set[tuple[str, str]]()
    for number, proof in enumerate(made.proofs, 1):
        card, turns = proof.conclusion.card, sorted({fact.turn for fact in proof.facts})
        yield message("puzzle.look", kind=made.deck.kind_of[card], turns=turns)
        for step in (link for link in proof.chain if isinstance(link, Step) and link.rule in INFERENCES):
            if step.holds and step.holder != ENVELOPE and (step.holder, step.card) not in said:
                said.add((step.holder, step.card))
                yield message("puzzle.step", holder=step.holder, card=step.card)
        if number < len(made.envelope):
            yield message("puzzle.card", card=card, parts=list(worded(seat.view, proof)))


def introduction(made: Daily, attempt: Attempt, seat: Seat) -> Iterator[Message]:
    public = seat.public
    sizes = [message("part.throw", seat=seat.who(each), throw=public.sizes[each]) for each in public.seats]
    yield message("puzzle.opening", date=made.day.isoformat(), weekday=_weekday(made), suspect=seat.me, sizes=sizes)
    yield message("opening.hand", cards=seat.view.hand)
    yield from (entry(seat.me, answer) for answer in seat.view.answers)
    if attempt.outcome != "open":
        yield message("puzzle.again")


def proof_of(made: Daily, seat: Seat) -> Iterator[Message]:
    """Each step once, though two cards may both rest on it."""
    said: list[Message] = []
    for proof in made.proofs:
        parts = [part for part in worded(seat.view, proof) if part not in said]
        said += parts
        yield message("reasoning.proof", card=proof.conclusion.card, parts=parts)


def result_of(made: Daily, attempt: Attempt) -> Message:
    """It names no card."""
    slots = {"date": made.day.isoformat(), "weekday": _weekday(made), "tries": attempt.tries, "hints": attempt.hints}
    return message(
        "puzzle.unaided" if attempt.outcome == "solved" and not attempt.hints else f"puzzle.{attempt.outcome}", **slots
    )


def _weekday(made: Daily) -> Message:
    return message("puzzle.weekday", variant=made.day.weekday())
