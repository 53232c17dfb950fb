"""Help with the rules, and hints from the player's own view."""

from collections.abc import Sequence
from dataclasses import asdict
from random import Random

from parlour.bots.adviser import ADVISERS, Adviser
from parlour.deduction.odds import best_guess, chance_of
from parlour.intents.consent import No
from parlour.intents.moving import Move, Passage
from parlour.intents.slots import OnTheory
from parlour.intents.theories import Accuse, EndTurn, Show, Suggest
from parlour.narration.messages import Message, message, percent
from parlour.rules import actions
from parlour.rules.state import Phase
from parlour.seat.examples import example
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat

# For a question such as "do I have to?", which names no rule.
RULE_OF_THE_MOMENT = {Phase.CARD: "showing", Phase.SUGGESTION: "suggest", Phase.MOVE: "moving", Phase.END: "accuse"}


class Help(Intent, frozen=True):
    cost = Cost.FREE
    topic: str | None = None  # a line of `rules.toml`

    def perform(self, seat: Seat) -> Outcome:
        public, is_known = seat.public, f"rules.{self.topic}" in seat.book.lines
        topic = self.topic if is_known else RULE_OF_THE_MOMENT.get(public.phase, "now")
        if topic == "now":
            seat.tell(example(seat, "can"))
        facts = {"two_dice": public.options.dice == 2, "highest": public.options.first == "highest"}
        seat.say(
            f"rules.{topic}", seats=seat.whom(public.seats), **asdict(public.options), **facts, **asdict(seat.deck)
        )
        if topic in ("passage", "passage_suggest") and public.phase is Phase.TURN and public.awaited == seat.me:
            seat.dialogue.offer = (Passage(),) * (seat.view.place in seat.board.passages)
        seat.tell(*[message("rules.keys")] * (topic == "now" and seat.is_by_ear))
        return Done()


class Hint(OnTheory, frozen=True):
    cost = Cost.FREE
    accusing: bool = False  # it asks whether to accuse
    suggesting: bool = False  # or what to suggest
    rooms: tuple[Card, ...] = ()  # or which of these to go to

    def perform(self, seat: Seat) -> Outcome:
        if seat.public.phase is Phase.OVER or seat.public.awaited != seat.me:
            seat.tell(example(seat, "can"))
            return Done()
        adviser, question = ADVISERS[seat.preferences.adviser](seat.view, Random(0)), seat.dialogue.question
        pending = question.intent if question and isinstance(question.intent, Accuse) else None
        if (self.accusing or pending) and not adviser.odds.solution():
            theory = best_guess(seat.knowledge)._replace(**(pending.named(seat) if pending else {}) | self.named(seat))
            seat.say("hint.not_yet", chance=percent(chance_of(theory, seat.knowledge)), **theory._asdict())
            if question:
                seat.dialogue.offer = (No(),)
                return Done()
        rooms = [each for each in self.rooms if each in seat.deck.rooms and each != seat.view.place]
        may_move = seat.public.phase in (Phase.TURN, Phase.MOVE) and len(rooms) > 1
        if may_move:
            advised = [_compare(seat, adviser, rooms)]
        elif self.suggesting and not adviser.odds.solution():
            advised = _what_to_suggest(seat, adviser, seat.card(self.room, "room"))
        else:
            advised = [_advise(seat, adviser, adviser.decide())]
        seat.mention(*(value for intent in advised for value in intent.to_json().values()))
        seat.dialogue.offer = tuple(advised)
        seat.say("hint.offer")
        return Done()


def _what_to_suggest(seat: Seat, adviser: Adviser, room: str | None) -> list[Intent]:
    """In the room that is named, or here, or else in the one that is best to go to."""
    room, way = room or (seat.view.room if seat.public.may_suggest else None), list[Intent]()
    if not room:
        action = adviser.decide()
        way = [_advise(seat, adviser, action)]
        if not isinstance(action, actions.Roll | actions.Passage | actions.Move):
            return way
        room = adviser.destination(action)
    return [*way, _advise(seat, adviser, actions.Suggest(adviser.suggestion(room)))]


def _compare(seat: Seat, adviser: Adviser, rooms: Sequence[str]) -> Intent:
    best = adviser.best_of(rooms)
    seat.say("hint.better", room=best)
    for room in rooms:
        by_passage = seat.public.phase is Phase.TURN and seat.board.passages.get(seat.view.place) == room
        seat.say("hint.weighed", room=room, way=_way(seat, room, by_passage), chance=percent(adviser.odds.chance(room)))
    if not adviser.odds.chance(best):
        seat.say("hint.still_useful")
    return Move(room=best)


def _way(seat: Seat, room: str, by_passage: bool) -> Message:
    steps = seat.board.distances_to(room)[seat.view.place]
    return message("hint.by_passage") if by_passage else message("hint.on_foot", steps=steps)


def _advise(seat: Seat, adviser: Adviser, action: actions.Action) -> Intent:
    match action:
        case actions.Show(card):
            again = card in seat.view.shown_before
            seat.say("hint.show_again" if again else "hint.show", card=card, asker=seat.public.player)
            return Show(card=card)
        case actions.Accuse(theory):
            chance = chance_of(theory, seat.knowledge)
            seat.say("hint.accuse" if chance == 1 else "hint.gamble", chance=percent(chance), **theory._asdict())
            seat.dialogue.theory = theory._asdict()
            return Accuse(**theory._asdict())
        case actions.Suggest(theory):
            tested = [card for card in theory if 0 < adviser.odds.chance(card) < 1]
            seat.say(
                "hint.suggest" if theory.room == seat.view.room else "hint.suggest_there",
                cards=tested or list(theory),
                **theory._asdict(),
            )
            if blockers := [card for card in theory if card in seat.view.hand]:
                seat.say("hint.blockers", cards=blockers)
            seat.dialogue.theory = theory._asdict()
            return Suggest(**theory._asdict())
        case actions.Roll() | actions.Passage() | actions.Move():
            room, by_passage = adviser.destination(action), isinstance(action, actions.Passage)
            chance = adviser.odds.chance(room)
            reason = "open" if 0 < chance < 1 else "quiet" if chance or room in seat.view.hand else "near"
            is_settled = all(1 in map(adviser.odds.chance, each) for each in (seat.deck.suspects, seat.deck.weapons))
            reason = "onward" if is_settled and not chance else reason
            seat.say(f"hint.go_{reason}", room=room, chance=percent(chance), way=_way(seat, room, by_passage))
            return Passage() if by_passage else Move(room=room)
    seat.say("hint.end_turn")
    return EndTurn()
