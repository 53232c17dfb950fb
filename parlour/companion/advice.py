"""What to ask, and what to show, for a player whose place on the board is not known."""

from collections.abc import Iterator, Sequence

import numpy as np

from parlour.bots.hard import Hard
from parlour.bots.master import cheapest_to_show
from parlour.companion.pad import Pad
from parlour.companion.talk import Draft, Outcome, Question
from parlour.companion.view import view_of
from parlour.deduction.dealing import TooTangled
from parlour.deduction.knowledge import Knowledge
from parlour.deduction.odds import best_guess, chance_of, odds
from parlour.deduction.sampling import SAMPLES, UNSHOWN, Deals, draw, information_in
from parlour.intents.advice import Hint
from parlour.language.reports.tokens import ME, Report
from parlour.narration.messages import Message, message, percent
from parlour.rules.cards import ENVELOPE, KINDS, TABLE

EVENS = 0.5


def advised(pad: Pad, report: Report, asked: Hint) -> Outcome:
    """With its cards kept, for "I did that"."""
    said = list(_advice(pad, report, asked))
    moves = [each for each in said if each.key in ("pad.advice", "hint.show", "hint.show_again")]
    cards = tuple(move.slots[slot] for move in moves for slot in (*KINDS, "card") if slot in move.slots)
    return Outcome(said, question=Question("advice", Draft(ME, cards)) if moves else None)


def _advice(pad: Pad, report: Report, asked: Hint) -> Iterator[Message]:
    knowledge = Knowledge.of(view_of(pad))
    known, last = odds(knowledge), next(reversed(pad.turns), None)
    is_asked_for = bool(last and last.is_open and last.asker != ME and {*last.cards} & {*pad.hand})
    is_of_showing = report.has("SHOW") and not (report.has("ASK") and report.has("ROOM") and not is_asked_for)
    is_accusing = asked.accusing or report.has("ACCUSE")
    yield from [message("pad.accusing")] * (is_accusing and report.has("TURN", "NEW_TURN") and report.has("OR"))
    if not (is_accusing or asked.suggesting or asked.rooms) and (
        is_of_showing or (is_asked_for and not report.has("ASK", "ROOM"))
    ):
        yield _to_show(pad, report)
    elif solution := known.solution():
        yield message("hint.accuse", **solution._asdict())
    elif is_accusing:
        theory = best_guess(knowledge)._replace(**{pad.deck.kind_of[card]: card for card in report.values("CARD")})
        yield message("hint.not_yet", chance=percent(chance := chance_of(theory, knowledge)), **theory._asdict())
        yield from [message("pad.wait")] * (chance <= EVENS)
    else:
        yield from _to_ask(pad, knowledge, report.values("ROOM"))


def _to_ask(pad: Pad, knowledge: Knowledge, rooms: Sequence[str]) -> Iterator[Message]:
    deck, chance, known = pad.deck, np.random.default_rng(0), odds(knowledge)
    choices = (deck.suspects, deck.weapons, rooms or deck.rooms)
    gains = information_in(deck, _deals(pad, knowledge, chance), choices, Hard.ROOM_WEIGHT, chance)
    best = max(gains, key=gains.__getitem__)
    tested = [card for card in best if 0 < known.chance(card) < 1]
    yield from [message("pad.better", room=best.room)] * (len(rooms) > 1)
    yield message("pad.advice", cards=tested or list(best), **best._asdict())
    if blockers := [card for card in best if card in pad.hand]:
        yield message("hint.blockers", cards=blockers)
    yield from [message("pad.any_room")] * (not rooms)


def _deals(pad: Pad, knowledge: Knowledge, chance: "np.random.Generator") -> dict[str, Deals]:
    """Those who sit beyond the fifth are taken as one. Where deals cannot be drawn whole, each card is drawn alone."""
    codes = {seat: min(at, UNSHOWN - 1) for at, seat in enumerate(pad.after(ME))}
    codes |= {ME: UNSHOWN, TABLE: UNSHOWN, ENVELOPE: UNSHOWN + 1}
    try:
        return draw(knowledge, SAMPLES, codes, chance)
    except TooTangled:
        counts, deals = odds(knowledge).counts, {}
    for cards in pad.deck.kinds.values():
        hidden = chance.choice(cards, SAMPLES, p=_shares([counts[card].get(ENVELOPE, 0) for card in cards]))
        for card in cards:
            held = {holder: count for holder, count in counts[card].items() if holder != ENVELOPE} or {ENVELOPE: 1}
            holders = chance.choice([codes[each] for each in held], SAMPLES, p=_shares([*held.values()]))
            deals[card] = np.where(hidden == card, codes[ENVELOPE], holders).astype(np.int16)
    return deals


def _shares(counts: Sequence[int]) -> list[float]:
    return [count / sum(counts) for count in counts]


def _to_show(pad: Pad, report: Report) -> Message:
    """Of the cards that are named, or else of those that this player last asked for."""
    people = [each for each in report.values("PERSON") if each != ME]
    turns = [turn for turn in pad.turns[-1:] if turn.asker != ME and people[:1] in ([], [turn.asker])]
    asker = next(iter(people), turns[0].asker if turns else "")
    named = [card for card in report.values("CARD") if card != asker]
    cards = named or (turns[0].cards if turns and (turns[0].is_open or ME in dict(turns[0].shown)) else pad.hand)
    if not asker:
        return message("pad.show_whom")
    if not (held := [card for card in cards if card in pad.hand]):
        return message("pad.show_none", cards=cards)
    view = view_of(pad)
    card = cheapest_to_show(view, asker, held)
    is_seen = any((each.seat, each.shower, each.card) == (asker, ME, card) for each in view.answers)
    return message("hint.show_again" if is_seen else "hint.show", card=card, asker=asker)
