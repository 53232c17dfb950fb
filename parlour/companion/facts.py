"""Enters what is learned outside a turn: a card seen by accident, the size of a hand, a house rule."""

from collections.abc import Set
from itertools import takewhile

from parlour.companion.pad import Holding, Pad
from parlour.companion.talk import Outcome, Question, entering, saying, who
from parlour.companion.view import next_player
from parlour.language.reports.holdings import Held, holdings_in
from parlour.language.reports.tokens import ME, Report
from parlour.narration.messages import Either, Message, message
from parlour.rules.cards import TABLE


def holding(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    held = holdings_in(report)
    is_of_a_turn = report.has("SAME") and report.has("SHOW", "PASS")
    is_of_a_question = report.is_mending and report.has("AMEND") and not report.has("HAVE", "SEE", "SHOW", "FROM")
    if not held or is_of_a_turn or is_of_a_question:
        return None
    if all(each.holder == ME for each in held):
        return _own_hand(pad, held) if report.has("HAVE", "HAND") else None
    if not pad.spare and any(each.holder == TABLE for each in held):
        return saying("no_spare")
    return entering(pad, *(Holding(*each) for each in held))


def _own_hand(pad: Pad, held: list[Held]) -> Outcome:
    """The other sizes were worked out from this one, so they are unknown again if it changes."""
    has, lacks = ({card for each in held if each.has == kind for card in each.cards} for kind in ("all", "none"))
    least, over = divmod(pad.deck.dealt - (pad.spare or 0), len(pad.players))
    hand = has if len(has) >= least else {*pad.hand, *has} - lacks
    if len(hand) == len(pad.hand):
        return with_hand(pad, hand)
    is_dealt = least <= len(hand) <= least + bool(over) and (hand == has or not pad.turns)
    if not is_dealt or has_a_whole_kind(pad, hand):
        return saying("hand_differs", cards=pad.hand)
    said, changed, _ = with_hand(pad if pad.but(hand=tuple(hand)).adds_up else pad.but(sizes=()), hand)
    return Outcome([*said, sizes_of(changed or pad)], changed)


def has_a_whole_kind(pad: Pad, hand: Set[str | None]) -> bool:
    """Which would leave none of it for the envelope."""
    return any({*kind} <= hand for kind in pad.deck.kinds.values())


def with_hand(pad: Pad, cards: set[str]) -> Outcome:
    hand = tuple(card for card in pad.deck.cards if card in cards)
    return Outcome([message("notebook.hand", cards=hand)], pad.but(hand=hand))


def hand_size(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    """ "Mum has four cards", or "Dad got an extra one"."""
    people = [each for each in report.values("PERSON") if each != ME]
    is_of_cards = report.has("EXTRA") or (report.has("NUMBER") and report.has("SOMETHING") and report.has("HAVE"))
    if (
        not (people and is_of_cards)
        or report.has("SHOW", "NOT", "ENTRY")
        or any(each.card and not each.person for each in report.tokens)
    ):
        return None
    sizes = dict(pad.sizes) | sizes_in(pad, report)
    changed = pad.but(sizes=tuple(sizes.items()))
    return Outcome([sizes_of(changed)], changed) if changed.adds_up else saying("sizes_differ", count=pad.deck.dealt)


def sizes_in(pad: Pad, report: Report) -> dict[str, int]:
    """Each number is for the people before it. With none, they have one more than the least."""
    sizes, waiting = dict[str, int](), list[str]()
    for token in report.tokens:
        waiting += [token.person] if token.person else []
        if token.is_a("NUMBER") and int(token.classes["NUMBER"]) > 1:
            sizes, waiting = sizes | dict.fromkeys(waiting, int(token.classes["NUMBER"])), []
    longer = dict.fromkeys(waiting, 1 + pad.deck.dealt // len(pad.players))
    return {each: size for each, size in (longer | sizes).items() if each != ME}


def sizes_of(pad: Pad) -> Message:
    sizes, unsure = pad.hand_sizes()
    counts = {each: Either(map(str, range(size, size + 1 + (each in unsure)))) for each, size in sizes.items()}
    counts |= {TABLE: Either([str(pad.spare)])} if pad.spare else {}
    return message(
        "notebook.sizes", sizes=[message("part.throw", seat=who(each), throw=counts[each]) for each in counts]
    )


def house_rule(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    if report.has("CARD") or not report.has("EVERYONE_ANSWERS", "FIRST_ANSWERS"):
        return None
    everyone = report.has("EVERYONE_ANSWERS") and not report.has("NOT")
    return Outcome([message("pad.everyone" if everyone else "pad.only_first")], pad.but(everyone_answers=everyone))


def missed_turn(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    is_of_a_turn = report.has("PERSON", "TURN") and not any(each.card and not each.person for each in report.tokens)
    if not (report.has("MISSED") and is_of_a_turn):
        return None
    named, due = report.values("PERSON") or [ME] * report.has("MY"), next_player(pad)
    idle = [*takewhile(named.__contains__, (due, *pad.after(due)))]
    pad = pad.but(idle=idle[-1]) if idle else pad
    return Outcome([message("pad.missed"), *[message("pad.next", seat=who(next_player(pad)))] * bool(idle)], pad)
