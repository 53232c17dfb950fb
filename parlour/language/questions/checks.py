"""An answer that leaves out a name, a number or a condition is the answer to another question."""

from collections.abc import Iterator, Sequence

from parlour.language.questions.clauses import Unread
from parlour.language.questions.lexer import NOTHING, Terminal
from parlour.language.questions.meaning.times import RESPONSES
from parlour.language.questions.stretches import Stretch, asks
from parlour.queries.facts import EVENTS
from parlour.queries.query import CORRIDOR, Query
from parlour.queries.soundness import is_sound
from parlour.rules.cards import ENVELOPE, Deck

SELF_EVIDENT = ("may_", "must_", "passage")  # relations whose question may name where the player stands


def checked(query: Query, words: Stretch, deck: Deck, rounds: Sequence[int] = ()) -> Query:
    neighbours = list(zip([NOTHING, *words], words, [*words[1:], NOTHING], strict=False))
    needed = {word.value for before, word, after in neighbours if _is_needed(before, word, after)}
    is_dropped = not (
        needed <= {*query.mentions(), *_rounds_in(query, rounds)} or query.relation.startswith(SELF_EVIDENT)
    )
    is_any_such = any(_is_any_such(before, word, after, deck) for before, word, after in neighbours)
    faults = (
        is_dropped or not is_sound(query, deck),
        is_any_such and query.relation == "holds" and query.asked,
        _has_a_stray_name(query, words),
        asks(words[0]) and query.form == "whether" and not query.asked,
        query.relation in EVENTS and _drops_the_order(query, words),
        any(
            word.is_a("DET", "any") and after.type == "VERB" and " " not in after.typed for _, word, after in neighbours
        ),
        query.relation in ("went", "took") and query.form == "whether" and words[0].is_a("DO", "do"),  # of the rules
        query.form == "whether" and query.named("who") == (ENVELOPE,) and _is_of_any_card(query),
        any(_is_idle(part, deck) for part in query.parts()),
        query.relation in EVENTS and any(each.is_a("MODAL", "will") for each in words),
        any(each.is_a("MARK", "same") for each in words) and not any(each.together for each in query.parts()),
        query.together
        and query.relation in EVENTS
        and not any(each.ids for each in query.terms if each.role == "what"),
    )
    if any(faults):
        raise Unread
    return query


def _is_of_any_card(query: Query) -> bool:
    """That the envelope holds some card is no news, so the question must have been another."""
    return all(not (each.ids or each.conditions) and each.kind == "card" for each in query.terms if each.role == "what")


def _rounds_in(query: Query, rounds: Sequence[int]) -> Iterator[str]:
    turns = (int(turn) for part in query.parts() for turn in part.named("turn"))
    return (str(rounds[turn]) for turn in turns if turn < len(rounds))


def _is_needed(before: Terminal, word: Terminal, after: Terminal) -> bool:
    """Not the number of "which three cards" or "of his five", nor a name that is then corrected."""
    if word.type == "NUMBER":
        return word.value != "1" and before.type not in ("S", "OF") and after.value != "card"
    return word.is_a_card and word.value not in (CORRIDOR, ENVELOPE) and after.type != "CORRECTION"


def _is_any_such(before: Terminal, word: Terminal, after: Terminal, deck: Deck) -> bool:
    """ "Who even owns a candlestick?" is not about the card."""
    return (
        (before.is_a("DET", "any") or before.type == "ARTICLE")
        and word.value in (*deck.weapons, *deck.rooms)
        and after.type != "CARD"
    )


def _has_a_stray_name(query: Query, words: Stretch) -> bool:
    """ "Well done, Green, what can I say?"."""
    cards = [term for term in query.terms if term.role == "what"]
    is_open = any(each.quantifier == "which" and each.kind == "card" for each in cards)
    return is_open and len(cards) > 1 and not any(each.type == "PREP" for each in words)


def _is_idle(query: Query, deck: Deck) -> bool:
    """Nobody asks which suspect was named with Green, where a card was shown, or who has shown every card."""
    cards = [term for term in query.terms if term.role == "what"]
    kinds = [deck.kind_of.get(term.ids[0]) if term.ids and term is not query.asked else term.kind for term in cards]
    is_every_card = any(
        each.quantifier == "all" and each.kind == "card" and not (each.ids or each.conditions) for each in cards
    )
    signs = (
        any(kinds.count(kind) > 1 for kind in deck.kinds) and not all(term.ids for term in cards),
        is_every_card,
        query.relation in RESPONSES and query.asked and query.asked.role == "place",
    )
    return query.relation in EVENTS and any(signs)


def _drops_the_order(query: Query, words: Stretch) -> bool:
    return any(each.type == "ORDER" for each in words) and not any(part.order for part in query.parts())
