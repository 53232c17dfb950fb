"""Sets chat aside. Every other word of a question must be followed."""

from collections.abc import Sequence
from itertools import pairwise

from parlour.language.questions.lexer import UNKNOWN
from parlour.language.questions.stretches import (
    INVERTED,
    Stretch,
    asks,
    excepts,
    is_a_question,
    is_of_the_game,
    joined,
    names_a_card,
)

SHORTEST_QUESTION = 3  # terminals, beside talk that has no pause to end it


def followed(found: Sequence[Stretch]) -> list[Stretch]:
    """Without the stretches of chat. Nothing, if one that was not followed may bear on the question."""
    kept: list[Stretch] = []
    for index, stretch in enumerate(found):
        strange = [at for at, each in enumerate(stretch) if each.type == UNKNOWN]
        if (
            kept
            and stretch[0].is_a("MARK", "if")
            and not any(each.is_a_card or each.type in ("NUMBER", "KIND") for each in stretch)
        ):
            continue  # "…, if I may ask"
        if (
            kept
            and stretch[0].type == "OR"
            and not names_a_card(stretch)
            and not any(each.type == "NUMBER" for each in stretch)
        ):
            continue  # "…, or am I imagining it?"
        if not strange:
            kept.append(stretch)
        elif start := start_of_question(stretch, strange[-1]):
            kept.append(stretch[start:])
        elif end := _end_of_question(stretch, strange[0]):
            kept.append(stretch[:end])
        elif not kept and _is_a_remark(stretch, found[index + 1 :]):
            kept.append(
                [
                    each
                    for each in stretch
                    if each.is_a_card and not names_a_card(joined(found[index + 1 :]), each.value)
                ]
            )
            kept = [each for each in kept if each]
        elif (
            names_a_card(stretch) or (excepts(stretch) and stretch[0].type == "PREP") or (kept and _may_narrow(stretch))
        ):
            return []
        elif not kept and _is_a_topic(stretch, found[index + 1 :]):
            kept.append([each for each in stretch if each.is_a("KIND", "suspect", "weapon", "room")])
    return kept


def _may_narrow(stretch: Stretch) -> bool:
    if stretch[0].is_a("LINK", "that"):
        return False  # "…, că nu mai țin minte"
    is_personal = any(each.type == "NAME" for each in stretch)
    return any(each.type in ("NUMBER", "LINK") for each in stretch) or (is_of_the_game(stretch) and not is_personal)


def _is_a_remark(stretch: Stretch, rest: Sequence[Stretch]) -> bool:
    """ "White looks shifty, has she got it?" gives a name for the question's pronoun."""
    names = [each.value for each in stretch if each.is_a_card]
    following = joined(rest)
    is_taken_up = any(
        each.is_a("NAME", "he", "she", "him", "it", *names) or each.is_a("OWNER", "he", "she") for each in following
    )
    return (
        len(names) == 1
        and not (is_a_question(stretch) or excepts(stretch))
        and any(map(is_a_question, rest))
        and is_taken_up
    )


def _is_a_topic(stretch: Stretch, rest: Sequence[Stretch]) -> bool:
    """ "So many rooms! How many are left?"."""
    kinds = [each for each in stretch if each.is_a("KIND", "suspect", "weapon", "room")]
    return (
        len(kinds) == 1
        and bool(rest)
        and not any(each.type in ("KIND", "CARD") or each.is_a_card for each in joined(rest))
    )


def start_of_question(stretch: Stretch, after: int) -> int:
    """Dictation has no commas: "my display cut out which cards do I hold"."""
    start = next((at for at, each in enumerate(stretch) if at > after and (asks(each) or each.type == "DO")), 0)
    start -= start > after + 1 and stretch[start - 1].type == "PREP"
    before = stretch[:start]
    asks_before = any(asks(each) and each.typed != after_it.typed for each, after_it in pairwise(stretch[: start + 1]))
    is_inverted = (
        len(before) > 1
        and before[0].type in INVERTED
        and before[1].type in ("NAME", "DET")
        and not asks(stretch[start])
    )
    is_chat = not (names_a_card(before) or excepts(before) or asks_before or is_inverted)
    is_chat &= any(each.type in (UNKNOWN, "NOT") or each.is_a("NAME", "i") for each in before)
    return start if is_chat and len(stretch) - start >= SHORTEST_QUESTION else 0


def _end_of_question(stretch: Stretch, before: int) -> int:
    """ "What did she show me I didn't catch it": a second subject begins talk of its own."""
    subjects = [at for at in range(before) if stretch[at].is_a("NAME", "i", "he", "she")]
    links = [at for at in range(before) if stretch[at].is_a("LINK", "that") and subjects and subjects[-1] - at <= 3]
    end = max(links or subjects, default=0)
    head, tail = stretch[:end], stretch[end:]
    is_whole = (
        is_a_question(head) and is_of_the_game(head) and head[-1].type in ("NAME", "KIND", "CARD", "VERB", "STATE")
    )
    is_apart = len(tail) >= SHORTEST_QUESTION and not any(
        each.is_a_card or each.type in ("NUMBER", "KIND") for each in tail
    )
    return end if is_whole and is_apart and (names_a_card(head) or any(each.type == "NAME" for each in head)) else 0
