"""Whether a question is whole, or leans on the one before."""

from collections.abc import Sequence
from copy import deepcopy

from parlour.language.questions.clauses import CARDS, Clause
from parlour.language.questions.meaning.subclauses import has_predicate
from parlour.queries.query import Query

MOST_EDITS = 2  # phrases
OF_THE_HOUSE = ("passage", "doors", "distance", "at", "turn")


def as_an_edit(clauses: Sequence[Clause], last: Query) -> Clause | None:
    edit, *rest = deepcopy(clauses)
    for clause in rest:
        edit.absorb(clause)
    is_led = edit.has("MARK", "follows")
    counts = any(each.det == "how_many" and each.kind in ("", "time") for each in edit.phrases)
    is_an_echo = counts and (is_led or edit.has("DO", "make")) and not edit.has("VERB")  # "and how many has Plum?"
    denials = edit.places("NOT")
    is_an_echo |= (
        is_led and bool(denials) and all(each.at < denials[0] for each in edit.phrases) and not edit.has("VERB")
    )
    if (has_predicate(edit) and not is_an_echo) or len(edit.phrases) > MOST_EDITS + is_led:
        return None
    return None if _stands_alone(edit, is_led) or (not is_led and _is_a_heading(edit, last)) else edit


def _is_a_heading(clause: Clause, last: Query) -> bool:
    """ "How many players", "weapons in this room", "previous player"."""
    counted = {each.kind for each in clause.phrases if each.det == "how_many" and not clause.has("MARK", "it", "them")}
    has_a_noun = any(not each.ids for each in clause.of_kind(*CARDS))
    signs = (
        "player" in counted or (counted & {*CARDS} and last.relation in OF_THE_HOUSE),
        has_a_noun and any(each.ids for each in clause.phrases),
        any(each.order for each in clause.of_kind("player")),
    )
    return any(signs)


def _stands_alone(clause: Clause, is_led: bool) -> bool:
    """ "Where is Green?" and "my cards?" need no verb of ours."""
    phrases = clause.phrases
    asked = [phrase for phrase in phrases if phrase.asks]
    others = [each for each in phrases if each not in asked and (each.ids or each.kind or each.owner)]
    is_of_the_crime = clause.has("MODAL", "possible", "known") or (
        clause.has("NOT") and any(each.kind for each in asked)
    )
    if is_of_the_crime and clause.has("MARK", "it") and clause.has("BE") and not (is_led and not asked):
        return True  # "which weapons could it be?"
    if clause.has("BE") and not (is_led or others) and any(each.kind in ("place", *CARDS[1:]) for each in asked):
        return not clause.has("MARK", "it", "them")  # "în ce cameră sunt?"
    is_full = bool(others) or any(each.owner or each.kind not in ("", "who") for each in asked)
    is_owned = any(each.owner and each.kind and (each.owner.is_asked or not is_led) for each in phrases)
    if is_owned or clause.has("MARK", "size") or (clause.has("MODAL") and is_full and not is_led):
        return True
    if len(phrases) == 2 and not asked and all(each.kind == "turn" or each.number is not None for each in phrases):
        return False  # "turn 8"
    if clause.of_kind("turn", "suggestion", "throw", "accusation", "game", "dice") or clause.with_prep(
        "after", "before"
    ):
        return bool(asked) or not is_led
    is_of_them = clause.has("MARK", "them") and not any(each.ids for each in others)  # "which of those are weapons?"
    if is_of_them or (clause.has("DO", "make") and not any(each.kind for each in phrases)):
        return False
    if not asked:
        is_a_sentence = len(others) > 1 or clause.has("MARK", "it", "mine") or any(each.owner for each in others)
        return clause.has("BE") and bool(others) and is_a_sentence
    if is_led and others and others[0].at < asked[0].at and asked[0].kind != "who":
        return False  # "and Green, how often?"
    return any(each.ids or each.kind for each in others) and any(each.det != "how_many" or each.kind for each in asked)
