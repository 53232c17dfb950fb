"""Fills an intent's slots from its tree.

A class or a rule with a slot's name fills it with its word's value, and a rule named `slot_value` with that value.
What is inside `aside` fills nothing. After a correction a later value replaces an earlier one.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from lark import Tree

from parlour.language.features import CARD_SLOTS, POINTERS
from parlour.language.lattice import Edge, Lattice
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.steps import steps_in
from parlour.rules.cards import KINDS
from parlour.seat.intent import Cost, Intent

FREE_TEXT = ("text", "name")
CORRECTING = ("CORRECTION", "AMEND")
TRIMMINGS = " \t\"'“”„‘’«».,:;!?-–—"


class Unsettled(Exception):
    """The words were read, but do not come to one meaning. The argument is the `why_not` of a reading."""


class Fill(NamedTuple):
    slot: str  # or "correction", or "rejected"
    value: Any


def leaves(tree: Tree[Edge]) -> list[Edge]:
    return list(tree.scan_values(bool))


def intents_from(kind: type[Intent], tree: Tree[Edge], lattice: Lattice) -> list[Intent]:
    """One intent, or one for each value of the slot that it may list."""
    slots = {*kind.__struct_fields__, *(KINDS if "cards" in kind.__struct_fields__ else ())}
    for rejected in (leaves(each)[-1] for each in tree.find_data("rejected")):
        alike = CARD_CLASSES if "card" in slots else (rejected.terminal,)
        if not any(edge.terminal in alike and edge.value != rejected.value for edge in leaves(tree)):
            raise Unsettled("negation")  # "not Plum" only corrects where another is offered in its place
    fills = [fill for child in tree.children for fill in _fills(child, slots, lattice)]
    values = _settled(fills)
    denies = any(edge.terminal in CORRECTING and lattice.token_at[edge.start].is_a("NOT") for edge in leaves(tree))
    corrected = any(fill not in values for fill in fills if fill.slot in (*CARD_SLOTS, "rejected"))
    if denies and kind.cost > Cost.SLIGHT and not corrected and "steps" not in slots:
        raise Unsettled("negation")  # where "no" and "not" are one word, it corrects only if something changes
    if "cards" in slots:
        kinds = [fill for fill in values if fill.slot in KINDS]
        values += [Fill("kind_meant", slot) for slot, value in kinds if value == "same" and len(kinds) == 1]
        values.append(Fill("cards", [value for _, value in kinds]))
        values = [fill for fill in values if fill.slot not in KINDS]
    if "steps" in slots and (steps := steps_in(tree, lattice)) != []:
        if not steps:
            raise Unsettled("choice")
        values.append(Fill("steps", steps))
    listed, single = [fill for fill in values if fill.slot == kind.listed], [f for f in values if f.slot != kind.listed]
    if len(dict(single)) < len(single):
        raise Unsettled("choice")
    written = dict(single)
    named = written.keys() & KINDS
    if Fill("again", "if_bare") in single and named:
        del written["again"]
    elif "again" in written:
        written = ({} if "same" in written.values() else dict.fromkeys(KINDS, "same")) | written | {"again": True}
    try:
        return [msgspec.convert(written | each, kind, strict=False) for each in [dict([one]) for one in listed] or [{}]]
    except msgspec.ValidationError:
        raise Unsettled("") from None


def _fills(node: Tree[Edge] | Edge, slots: set[str], lattice: Lattice) -> Iterator[Fill]:
    if isinstance(node, Edge):
        if node.terminal in CORRECTING:
            yield Fill("correction", None)
        elif node.terminal.lower() in slots and node.terminal.lower() != "cards":
            yield Fill(node.terminal.lower(), node.value or True)
        return
    name, edges = str(node.data), leaves(node)
    if name in FREE_TEXT:
        typed = lattice.typed(edges[0].start, edges[-1].end)
        yield Fill(name, typed if name == "text" else edges[0].value or typed.strip(TRIMMINGS))
    elif name in slots or name == "rejected":
        yield Fill(name, next((edge.value for edge in reversed(edges) if edge.value), True))
    elif name != "aside":
        slot, _, value = name.partition("_")
        yield from [Fill(slot, value)] if slot in slots and value else ()
        yield from (fill for child in node.children for fill in _fills(child, slots, lattice))


def _settled(fills: list[Fill]) -> list[Fill]:
    """Each value once, after corrections have had the last word. A card outranks a pointer."""
    kept, correctable = list[Fill](), list[Fill]()
    rejected = {value for slot, value in fills if slot == "rejected"}
    for fill in fills:
        rival = next((old for old in reversed(kept) if old.slot == fill.slot), None)
        if fill.slot in ("correction", "rejected"):
            correctable = list(kept)
        elif fill.value in rejected or fill in kept or (rival and fill.value in POINTERS and rival not in correctable):
            continue
        elif rival and (rival in correctable or rival.value in POINTERS or fill.slot in ("pronoun", "again")):
            kept[kept.index(rival)] = fill
        else:
            kept.append(fill)
    return kept


def has_free_text(intents: Iterable[Intent]) -> bool:
    return any(slot in intent.to_json() for intent in intents for slot in FREE_TEXT)
