"""What the player is asked at each moment of a turn."""

from collections.abc import Iterator

from parlour.intents.notebook import still_open
from parlour.intents.party import named
from parlour.intents.theories import Suggest
from parlour.intents.whereabouts import rooms_in_reach, two_nearest
from parlour.narration.messages import Message, message
from parlour.rules.engine import is_boxed_in
from parlour.rules.state import Phase
from parlour.seat.seat import Seat
from parlour.settings import REMINDED


def prompt(seat: Seat) -> Iterator[Message]:
    dialogue, public = seat.dialogue, seat.public
    if dialogue.question:
        yield dialogue.question.message()
    elif public.phase is Phase.OVER:
        return
    elif public.awaited != seat.me:
        yield from _waiting(seat)
    elif seat.is_puzzling:
        yield message("prompt.puzzle")
    elif cards := seat.view.showable:
        dialogue.choices = ()
        if seat.view.shown_before and len(cards) > 1:
            yield message("prompt.seen_already", asker=public.player, cards=seat.view.shown_before)
        yield message("prompt.card" if len(cards) > 1 else "prompt.sole_card", cards=cards, asker=public.player)
    elif public.phase is Phase.TURN:
        is_due = seat.preferences.reminder and seat.is_new(f"reminder {public.turn}")
        yield from still_open(seat, REMINDED[seat.preferences.reminded]) if is_due else ()
        opening, name = _opening(seat), seat.preferences.name
        yield message(opening.key, called=[message("part.called", name=name)] * bool(name), **opening.slots)
    elif public.phase is Phase.MOVE:
        yield message("prompt.more_steps") if dialogue.path else message("prompt.move", reach=rooms_in_reach(seat))
    elif public.phase is Phase.SUGGESTION:
        yield _in_a_room(seat)
    else:
        yield message("prompt.end")


def _waiting(seat: Seat) -> Iterator[Message]:
    """Once for each person who is waited for. It is the same whether they hold one of the cards or all three."""
    public, company = seat.public, seat.table.company
    for person in company.others if company else ():
        if person.suspect == public.awaited and seat.is_new(f"waiting {public.turn} {person.suspect}"):
            yield message("party.to_show" if public.pending else "party.to_play", who=named(person))
            yield from [message("party.awaited_away", suspect=person.suspect)] * person.is_away


def _opening(seat: Seat) -> Message:
    place, goal, public, passages = seat.view.place, seat.dialogue.goal, seat.public, seat.board.passages
    parts = []
    if public.may_suggest:
        parts.append(message("prompt.summoned" if seat.me in public.summoned else "prompt.may_stay", room=place))
    elif isinstance(place, str):
        parts.append(message("prompt.in_room", room=place))
    if is_boxed_in(public):
        return message("prompt.turn_boxed_in", parts=parts)
    if goal and goal != place and not public.may_suggest:
        key = "prompt.goal_by_passage" if passages.get(place) == goal else "prompt.goal"
        parts.append(message(key, room=goal, steps=seat.board.distances_to(goal)[place]))
    else:
        parts += [message("prompt.nearest", rooms=two_nearest(seat))] if seat.preferences.distances else []
        parts += [message("prompt.passage", room=passages[place])] if place in passages else []
    return message("prompt.turn_here" if public.may_suggest else "prompt.turn", parts=parts)


def _in_a_room(seat: Seat) -> Message:
    plan = seat.dialogue.plan
    if isinstance(plan, Suggest) and plan.room in (None, seat.view.room) and (plan.suspect or plan.weapon):
        seat.dialogue.offer = (plan,)
        return message("prompt.intent", act=plan.describe())
    return message("prompt.suggestion")
