"""The loose reader's slots: given what a line is about, picks out the cards, names and numbers."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import Any

from parlour.language.acts import Act
from parlour.language.clauses import Clause, tokens_of
from parlour.language.slots import settled
from parlour.language.tokens import Token
from parlour.rules.cards import KINDS

TRIMMINGS = " \t\"'“”„‘’«».,:;!?-–—"


def loose_acts(label: str, clauses: Sequence[Clause], text: str) -> list[Act]:
    name, _, setting = label.partition(":")
    tokens = tokens_of(clauses)
    cards = settled(tokens, tokens)
    if name in ("mark", "unmark"):
        return _marks(name, cards, tokens)
    slots = {"setting" if name != "history" else "suspect": setting} if setting else _slots(name, cards, clauses, text)
    return [Act(name, {slot: value for slot, value in slots.items() if value is not None})]


def _slots(name: str, cards: Sequence[Token], clauses: Sequence[Clause], text: str) -> dict[str, Any]:
    tokens, live = tokens_of(clauses), tokens_of(clause for clause in clauses if clause.barred != "negation")

    def last(word_class: str, among: Sequence[Token] = cards) -> str | None:
        return next((token.meanings[word_class] for token in reversed(among) if word_class in token.meanings), None)

    def pointed(*classes: str) -> str | None:
        return "same" if any(token.is_a(*classes) for token in tokens) else None

    thing = next((token.card for token in reversed(cards) if not token.is_a("SUSPECT")), None)
    match name:
        case "about":
            return {"card": thing or last("SUSPECT") or _pointer(tokens, "IT", "PERSON", "THAT", "SAME_CARD")}
        case "show":
            return {"card": thing or last("SUSPECT")}
        case "why":
            return {"card": thing or last("SUSPECT") or _pointer(tokens, "PERSON")}
        case "where":
            return {"card": last("WEAPON") or last("SUSPECT") or last("ROOM") or pointed("PERSON", "IT")}
        case "history":
            asker = next((token.card for token in cards if token.is_a("SUSPECT")), None)
            named_in_it = any(
                token.is_a("SUGGEST", "PAST", "ACCUSE", "REPORT")
                for token in tokens
                if cards and token.start < cards[0].start
            )
            return {"suspect": None if named_in_it and len(cards) > 1 else asker or pointed("PERSON")}
        case "holdings" | "play_as":
            return {"suspect": last("SUSPECT") or pointed("PERSON")}
        case "reach" | "move" | "passage":
            goals = [card for card in cards if not _follows(tokens, card, "FROM")]
            return {"room": last("ROOM", goals) or (last("ROOM") if name == "reach" else None) or pointed("THERE")}
        case "suggest" | "accuse":
            return {kind: last(kind.upper()) or pointed("SAME_AGAIN") for kind in KINDS}
        case "cards":
            return {"cards": [token.card for token in cards]}
        case "notebook":
            return {"kind": last("KIND", tokens) or last("KIND_HINT", tokens)}
        case "language":
            wanted = [token for token in live if not _follows(tokens, token, "FROM", "INSTEAD")]
            return {"setting": last("LANGUAGE", wanted) or last("LANGUAGE", tokens)}
        case "new_game":
            return {"opponents": _opponents(tokens)}
        case "note":
            return {"text": note_text(tokens, text)}
        case "save" | "load":
            return {"name": _name(tokens, text)}
    return {}


def _pointer(tokens: Sequence[Token], *pronouns: str) -> str | None:
    """A card that is pointed at, not named. "Me" counts only as the last word: "who has me?"."""
    if any(token.is_a("HERE") for token in tokens):
        return "here"
    if any(token.is_a(*pronouns) for token in tokens):
        return "same"
    return "me" if tokens[-1].is_a("ME") else None


def _follows(tokens: Sequence[Token], token: Token, *classes: str) -> bool:
    before = [other for other in tokens[: tokens.index(token)] if not other.is_a("FILLER")]
    return bool(before) and before[-1].is_a(*classes)


def _marks(name: str, cards: list[Token], tokens: Sequence[Token]) -> list[Act]:
    """ "Cross off White and the lounge" is two marks; "put White down as having the lounge" is one."""
    if not cards:
        return [Act(name, {"card": card} if (card := _pointer(tokens, "IT", "PERSON", "SAME_CARD")) else {})]
    suspects = [card for card in cards if card.is_a("SUSPECT")]
    words = [token for token in tokens if not token.is_a("FILLER", "NAMED")]
    holders = [token for token, after in pairwise(words) if token in suspects and after.is_a("HAS")]
    listed = any(
        all(token.is_idle for token in tokens if first.start < token.start < second.start)
        and (first.card_class == second.card_class or _follows(tokens, second, "AND"))
        for first, second in pairwise(cards)
    )
    holders = holders if len(cards) > 1 or any(token.is_a("IT") for token in tokens) else []
    holder = next(iter(holders), None) or (suspects[-1] if suspects and len(cards) == 2 and not listed else None)
    if holder and len(cards) == 1:
        return [Act(name, {"card": "same", "suspect": holder.card})]
    held = {"suspect": holder.card} if holder and name == "mark" else {}
    return [Act(name, {"card": card.card, **held}) for card in cards if card is not holder]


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


def _name(tokens: Sequence[Token], text: str) -> str | None:
    """What follows "as" or "called"; or else a word or two after the verb that are not about games."""
    marker = next((token for token in reversed(tokens) if token.is_a("NAMED")), None)
    rest = list(dropwhile(lambda token: token is not marker if marker else not token.is_a("SAVE", "LOAD"), tokens))[1:]
    numbered = {token for token in rest if text[token.end : token.end + 1].isdigit()}  # "game2"
    about_games = (token for token in rest if token.is_a("GAME", "FILLER", "SAVE") and token not in numbered)
    name = rest if marker else list(dropwhile(set(about_games).__contains__, rest))
    ends = (
        index
        for index, (one, other) in enumerate(pairwise(name), 1)
        if other.is_a("BUT", "IF") or set(",;.") & set(text[one.end : other.start])
    )
    name = name[: next(ends, None)]
    while len(name) > bool(marker) and name[-1].is_a("FILLER", *(() if marker else ("GAME",))):
        name.pop()
    everyday = any(token.meanings and not token.card for token in name) and not numbered
    chatter = len(name) > 2 or (everyday and name[:1] != rest[:1])
    if not name or (chatter and not marker):
        return None
    start = marker.end if marker else text.rfind(" ", 0, name[0].start) + 1
    return text[start : name[-1].end].strip(TRIMMINGS) or None


def stated_holding(clauses: Sequence[Clause]) -> Act | None:
    """ "Green has the dagger" may be meant for the notebook."""
    words = [token for clause in clauses if not (clause.barred or clause.asked) for token in clause.words]
    if len(words) >= 3 and words[-3].is_a("SUSPECT") and words[-2].is_a("HAS") and words[-1].card:
        return Act("mark", {"card": words[-1].card, "suspect": words[-3].card})
    return None
