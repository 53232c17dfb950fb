"""What "why?" gets after an answer: a proof, the turns of the record, or the rule."""

from collections.abc import Iterator
from itertools import product

from parlour.deduction.proof import prove
from parlour.narration.messages import Message, entry, message
from parlour.narration.proofs import unsettled, worded
from parlour.queries.answers import Answer
from parlour.queries.facts import ACTIONS, EVENTS, World
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE
from parlour.rules.events import Answered

MOST_PROOFS, MOST_ENTRIES = 3, 6
RECORDED = ("suggested", "unanswered", "accused", "passed", "answered", "showed", "summoned")
OF_THE_BOARD = ("distance", "reach", "doors", "passage")


def grounds(world: World, query: Query, result: Answer) -> Iterator[Message]:
    relation = query.relation
    if relation in ("holds", "open", "ruled_out"):
        yield from _proofs(world, query, result)
    elif relation in RECORDED:
        yield from _entries(world, query, result)
    elif relation in ACTIONS and (refused := world.refusal(relation)):
        yield message(f"refused.{refused.reason}", **refused.details)
    elif relation in OF_THE_BOARD:
        yield message("grounds.board")
    elif relation in ("size", "solutions"):
        yield message(f"grounds.{relation}", deals=world.odds.deals)
    else:
        yield message("grounds.open_play" if relation in (*EVENTS, "at") else "grounds.rules")


def _proofs(world: World, query: Query, result: Answer) -> Iterator[Message]:
    known, asked = world.odds, query.asked
    cards = query.named("what") or (result.found if asked and asked.role == "what" else ())
    if not cards or (asked and asked.role == "what" and query.relation == "open"):
        yield message("grounds.nothing_settles")
        return
    claims = list(product(query.named("who") or [""], cards))
    for holder, card in claims[:MOST_PROOFS]:
        sure = known.holder(card)
        lacker = holder or ENVELOPE
        if lacker not in world.kinds["holder"]:
            yield message("refused.not_playing", suspect=holder)
            continue
        if sure:
            proof = prove(world.knowledge, sure, card, True)
        elif not known.chance(card, lacker) and (holder or query.relation != "holds"):
            proof = prove(world.knowledge, lacker, card, False)
        else:
            yield unsettled(world.view.me, world.knowledge, card)
            continue
        yield message("why.proof", parts=list(worded(world.view, proof)))
    if len(claims) > MOST_PROOFS:
        yield message("grounds.more", card=claims[MOST_PROOFS][1])


def _entries(world: World, query: Query, result: Answer) -> Iterator[Message]:
    events = [each for each in world.theories() if each.turn in result.turns]
    if not events:
        yield message("grounds.no_entry")
    if len(events) > MOST_ENTRIES:
        yield message("history.latest", shown=MOST_ENTRIES, count=len(events))
    yield from (entry(world.view.me, event) for event in events[-MOST_ENTRIES:])
    unseen = [each for each in events if isinstance(each, Answered) and each.shower and not each.card]
    if query.relation == "showed" and query.asked and query.asked.role == "what" and unseen:
        yield message("grounds.unseen")
