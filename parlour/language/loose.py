"""Acts as the network alone reads them: good for anything but a move."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import Any

from parlour.language.acts import SETTINGS, Act
from parlour.language.clauses import Clause, tokens_of
from parlour.language.features import FILLERS
from parlour.language.network import UNCAUGHT, Opinion
from parlour.language.parser import parser
from parlour.language.slots import settled
from parlour.language.spelling import speller
from parlour.language.tokens import Token

TRIMMINGS = " \t\"'“”„‘’«».,:;!?-–—"
OPPOSITES = {"faster": "slower", "slower": "faster", "louder": "quieter", "quieter": "louder"}
SURE_OF_TOPIC = 0.3
SOMETHING_NAMED = 0.15  # the chance that a card was named but not caught, from which it is looked for


def loose_acts(opinion: Opinion, clauses: Sequence[Clause], text: str, language: str) -> list[Act]:
    """None at all where the act is nothing without a slot that cannot be filled."""
    name, tokens = opinion.name, tokens_of(clauses)
    slots = {slot: opinion.likeliest(slot) for slot in opinion.slots}
    slots = {slot: None if value == UNCAUGHT else value for slot, value in slots.items()}
    slots |= misspelt_cards(opinion, tokens, language)
    match name:
        case "mark" | "unmark" if slots["card"]:
            listed = _listed_with(
                slots["card"], [token for token in tokens if token.card != slots.get("suspect") or not token.card]
            )
            return [_act(name, {**slots, "card": card}) for card in listed]
        case "cards":
            cards = [token.card for token in settled(tokens, tokens)] or [*filter(None, slots.values())]
            return [Act(name, {"cards": cards})] if cards else []
        case "pick":
            return []
        case "move" if slots.pop("steps") and not slots["room"]:
            walks = (parse.act.get("steps") for parse in parser(language, name).parses(clauses))
            slots["steps"] = next(filter(None, walks), None)
        case "note" | "save" | "load":
            slots = {"text" if name == "note" else "name": _between(slots["start"], slots["end"], text)}
        case "new_game":
            slots = {"opponents": _opponents(tokens)}
        case "help" if opinion.slots["topic"][slots["topic"]] < SURE_OF_TOPIC:
            slots = {}
        case "language":
            named = [token.meanings["LANGUAGE"] for token in tokens if token.is_a("LANGUAGE")]
            slots = {"setting": max(named, key=opinion.slots["setting"].__getitem__, default=None)}
        case _ if name in SETTINGS:
            setting = max(SETTINGS[name], key=opinion.slots["setting"].__getitem__)
            wanted = {token.meanings["COMPLAINT"] for token in tokens if token.is_a("COMPLAINT")}
            slots = {"setting": OPPOSITES[setting] if {OPPOSITES.get(setting)} == wanted else setting}
    return [_act(name, slots)]


def _act(name: str, slots: dict[str, Any]) -> Act:
    return Act(name, {slot: value for slot, value in slots.items() if value is not None})


def misspelt_cards(opinion: Opinion, tokens: Sequence[Token], language: str) -> dict[str, str]:
    """For each slot whose card seems to have been named in strange words, the card that is most like them."""
    wanting = [
        slot
        for slot, chances in opinion.slots.items()
        if chances.get(UNCAUGHT, 0) >= SOMETHING_NAMED and opinion.likeliest(slot) in (None, UNCAUGHT)
    ]
    found = {slot: speller(language).likest_card(_strange_runs(tokens), FILLERS[slot]) for slot in wanting}
    return {slot: card for slot, card in found.items() if card}


def _strange_runs(tokens: Sequence[Token]) -> Iterator[str]:
    for run in (tokens[start : start + size] for size in (1, 2, 3) for start in range(len(tokens) - size + 1)):
        strange = any(token.mended or not token.meanings for token in run)
        if strange and not (run[0].is_idle or run[-1].is_idle or any(token.card for token in run)):
            yield " ".join(token.text for token in run)


def _listed_with(card: str, tokens: Sequence[Token]) -> list[str]:
    """ "Cross off White and the lounge" is two marks."""
    rest = list(dropwhile(lambda token: token.card != card, tokens))
    listed = list(
        takewhile(lambda token: token.card or token.is_a("AND", "ARTICLE", "MARK", "UNMARK", "CORRECTION"), rest)
    )
    if any(token.is_a("HAS") for token in rest[len(listed) :][:1]) and listed[-1].is_a("SUSPECT"):
        listed.pop()  # "the rope, Green has it"
    return [str(token.card) for token in settled(listed, listed)] or [card]


def _between(first: tuple[int, int] | None, last: tuple[int, int] | None, text: str) -> str | None:
    return (text[first[0] : max(first, last or first)[1]].strip(TRIMMINGS) or None) if first else None


def _opponents(tokens: Sequence[Token]) -> int | None:
    numbers = [token for token in tokens if token.is_a("NUMBER")]
    plural = [token for token in numbers if token.meanings["NUMBER"] != "1" or token is not tokens[-1]]
    if not plural:
        return None
    after = tokens[tokens.index(plural[-1]) + 1 :]
    counts_me = any(token.is_a("IN_ALL") for token in tokens) or (
        bool(after) and after[0].is_a("PLAYERS") and not any(token.is_a("AGAINST") for token in tokens)
    )
    return int(plural[-1].meanings["NUMBER"]) - counts_me


def note_text(tokens: Sequence[Token], text: str) -> str | None:
    """All that follows "note that", as it was typed."""
    rest = list(dropwhile(lambda token: not token.is_a("NOTE"), tokens))
    opening = list(takewhile(lambda token: token.is_a("NOTE") or (token.is_a("NOTE_LINK") and token.is_idle), rest))
    link = next((token for token in rest[len(opening) :] if not token.is_a("BREAK")), None)
    if not opening or not link:
        return None
    start = link.end if link.is_a("NOTE_LINK") else opening[-1].end
    return text[start : tokens[-1].end].strip().lstrip(":,-–— ") or None


def stated_holding(clauses: Sequence[Clause]) -> Act | None:
    """ "Green has the dagger" may be meant for the notebook."""
    words = [token for clause in clauses if not (clause.barred or clause.asked) for token in clause.words]
    if sum(bool(token.card) for token in words) != 2 or any(token.is_a("SUGGEST") for token in words):
        return None
    if len(words) >= 3 and words[-3].is_a("SUSPECT") and words[-2].is_a("HAS") and words[-1].card:
        return Act("mark", {"card": words[-1].card, "suspect": words[-3].card})
    return None
