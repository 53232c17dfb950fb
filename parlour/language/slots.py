"""Fills the slots of an act that the grammar has parsed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.language.acts import Act
from parlour.language.tokens import Token
from parlour.rules.cards import KINDS

# A pronoun fills a slot only where no card does.
POINTERS = {
    "ME": ("suspect", "me"),
    "PERSON": ("suspect", "same"),
    "THING": ("weapon", "same"),
    "HERE": ("room", "here"),
    "THERE": ("room", "same"),
}


class Phrase(NamedTuple):
    rule: str  # empty for a single word
    tokens: list[Token]


def act_from(name: str, phrases: Sequence[Phrase], context: Sequence[Token]) -> Act | None:
    """None where two cards are offered for one slot, or a theory has no card at all."""
    tokens = [token for phrase in phrases if phrase.rule != "aside" for token in phrase.tokens]
    named = settled(tokens, context, by_kind=name != "show")
    if name == "cards":
        cards = [token.card for token in named] or [value for _, value in _pointed_at(tokens).items()]
        return Act(name, {"cards": cards}) if cards else None
    if name == "pick":
        ordinals = [token for token in tokens if token.is_a("ORDINAL")] if not tokens[-2:][0].is_a("OPTION") else []
        return Act(name, {"index": int(next(filter(None, map(_index, reversed(ordinals or tokens)))))})
    slots: dict[str, Any] = {"card" if name == "show" else str(token.card_class).lower(): token.card for token in named}
    if len(slots) < len(named):
        return None
    has = {name for token in tokens for name in token.meanings}
    if name in ("suggest", "accuse"):
        slots = {**_pointed_at(tokens), **slots}
        one_kept = any(token.card == "same" for token in named)  # "the weapon, the same as before"
        if ("SAME_AGAIN" in has and not one_kept) or (name == "accuse" and has & {"THAT", "SUGGEST"} and not slots):
            slots = {**dict.fromkeys(KINDS, "same"), **slots}
        return Act(name, slots) if slots or has & {"SUGGEST", "ACCUSE"} else None
    if name == "show" and not slots:
        return (
            Act(name, {"card": "same"} if "SAME_CARD" in has else {})
            if has & {"SHOW", "DISPROVE", "SEE", "WHICHEVER"}
            else None
        )
    if name in ("move", "passage") and not slots:
        if (steps := _steps(phrases)) != []:
            return Act(name, {"steps": steps}) if steps else None
        return Act(name, {"room": "same"} if "THERE" in has else {"onward": True} if "ONWARD" in has else {})
    return Act(name, slots)


def settled(tokens: Sequence[Token], context: Sequence[Token], by_kind: bool = True) -> list[Token]:
    """The cards named, once each, after self-corrections have had the last word."""
    repairs = [token.start for token in context if token.is_a("CORRECTION")]
    cards: list[Token] = []
    for token in (token for token in tokens if token.card):
        rival = next((old for old in reversed(cards) if not by_kind or old.card_class == token.card_class), None)
        if rival and rival.card == token.card:
            continue
        if rival and any(rival.start < repair < token.start for repair in repairs):
            cards[cards.index(rival)] = token
        elif rival and "same" in (rival.card, token.card):
            cards[cards.index(rival)] = rival if token.card == "same" else token
        else:
            cards.append(token)
    return cards


def _pointed_at(tokens: Sequence[Token]) -> dict[str, str]:
    return dict(POINTERS[name] for token in tokens for name in token.meanings if name in POINTERS)


def _index(token: Token) -> str | None:
    return token.meanings.get("ORDINAL") or token.meanings.get("NUMBER")


def _steps(phrases: Sequence[Phrase]) -> list[list[Any]] | None:
    """A correction replaces as many steps as it gives."""
    takes: list[list[list[Any]]] = [[]]
    said = ""
    for rule, tokens in phrases:
        found = {name: value for token in tokens for name, value in token.meanings.items()}
        count = int(found["NUMBER"]) if "NUMBER" in found else None
        # "Um" may lead into a correction of a card, but between steps it is only a pause.
        if "CORRECTION" in found and "FILLER" not in found and rule != "step" and takes[-1]:
            takes.append([])
        steps = takes[-1]
        if rule == "recount" and steps and steps[-1][1] is not None:
            return None
        way = found.get("DIRECTION") if rule == "step" else steps[-1][0] if steps else None
        again = steps and steps[-1][0] == way and None in (count, steps[-1][1]) and (count or tokens[0].text != said)
        if rule and again:
            steps[-1][1] = count or steps[-1][1]  # "up north four" names one direction twice
        elif rule:
            steps.append([way, count])
        said = tokens[0].text if rule else said
    walk = takes[0]
    for take in filter(None, takes[1:]):
        walk, replaced = walk[: -len(take)], [*walk[-len(take) :], *[[None, None]] * len(take)]
        walk += [
            [way or old[0], old[1] if count is None else count]
            for (way, count), old in zip(take, replaced, strict=False)
        ]
    return walk if all(way for way, _ in walk) else None
