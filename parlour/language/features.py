"""What the two learned models look at: the loose reader at a line, and the judge at a parse of it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from math import log

from parlour.language.clauses import CONTENT, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.parser import Parse
from parlour.language.risks import is_bare, leftovers, verb_of
from parlour.language.tokens import Token

Features = dict[str, float]
NAMED_BY_CLASS = (*CARD_CLASSES, "NUMBER", "LANGUAGE", "REJECTED")
PIECE = 4  # letters


def log_odds(chance: float) -> float:
    """Halved, and kept within bounds, to weigh about as much as any other feature."""
    return max(-6, min(6, log((chance + 1e-6) / (max(0, 1 - chance) + 1e-6)))) / 2


def _word(token: Token) -> str:
    """All cards of a kind are one word to the models, and so are all numbers."""
    return next((name for name in NAMED_BY_CLASS if name in token.meanings), token.text)


def _kind(token: Token) -> str:
    return "+".join(sorted(token.meanings)) or "?"


def line_features(clauses: Sequence[Clause]) -> Features:
    if clauses[0].tokens[0].is_a("AND") and clauses[0].tokens[1:]:  # it joins these clauses to others
        clauses = [replace(clauses[0], tokens=clauses[0].tokens[1:]), *clauses[1:]]
    words = {word for token in tokens_of(clauses) for word in _word(token).split()}
    features = {
        **dict.fromkeys(_faint_signs(clauses), 0.5),
        **dict.fromkeys(_signs(clauses), 1),
        **dict.fromkeys(words, 1.5),
    }
    scale = 4 / (len(features) + 4) ** 0.4  # so that a short line speaks as loudly as a long one
    return {name: value * scale for name, value in features.items()}


def _signs(clauses: Sequence[Clause]) -> Iterator[str]:
    for clause in clauses:
        words = [word for token in clause.tokens for word in _word(token).split()]
        yield from (" ".join(pair) for pair in pairwise(["<", *words, ">"]))
        yield from (f"{clause.barred}/{name}" for token in clause.tokens for name in token.meanings)
        yield from (">".join(pair) for pair in pairwise(["<", *map(_kind, clause.words), ">"]))
    live = (clause for clause in clauses if not clause.barred)
    verbs = (
        next((name for token in clause.words for name in CONTENT if name in token.meanings), "") for clause in live
    )
    yield from (">>".join(pair) for pair in pairwise(filter(None, verbs)))
    meant = [_word(token) for clause in clauses for token in clause.words]
    if any(clause.asked for clause in clauses):
        yield from ("?", *(f"?{word}" for word in meant[:1]))
    if len(meant) <= 2:
        yield "=" + " ".join(meant)
    yield f"#{min(len(meant), 8)}"


def _faint_signs(clauses: Sequence[Clause]) -> Iterator[str]:
    """Pieces of words, which carry over to other inflections; and words and classes that stand apart."""
    for clause in clauses:
        words = [word for token in clause.tokens for word in _word(token).split()]
        for padded in (f"<{word}>" for word in words if len(word) >= PIECE and word.islower()):
            yield from (f"~{padded[start : start + PIECE]}" for start in range(len(padded) - PIECE + 1))
        yield from map(" ".join, zip(words, words[1:], words[2:], strict=False))
        yield from (f"{first}_{second}" for index, first in enumerate(words) for second in words[index + 2 : index + 5])
    classes = {name for clause in clauses if not clause.barred for token in clause.words for name in token.meanings}
    yield from map("&".join, combinations(sorted(classes), 2))


def parse_features(parse: Parse, clauses: Sequence[Clause], chance: float, common: Container[str]) -> Features:
    """`chance` is the loose reader's opinion of this act, from the whole line."""
    act = parse.act.name
    general = list(_parse_signs(parse, clauses, common))
    features: Features = dict.fromkeys([*general, *(f"{act}|{name}" for name in general), act], 1)
    features[f"{act}|{' '.join(map(_kind, parse.used))}"] = 1
    features["chance"] = features[f"{act}|chance"] = log_odds(chance)
    return features


def _parse_signs(parse: Parse, clauses: Sequence[Clause], common: Container[str]) -> Iterator[str]:
    inside, spare = tokens_of(parse.clauses), leftovers(parse)
    first, last = parse.used[0].start, parse.used[-1].start
    others = [clause for clause in clauses if clause not in parse.clauses and clause.words]

    def word(token: Token) -> str:
        return _word(token) if token.meanings or token.text in common else "rare"

    yield f"spare={min(len(spare), 4)}"
    yield f"spare={min(len(spare), 2)},others={min(len(others), 2)}"
    yield f"slots={','.join(sorted(parse.act.slots))}"
    yield f"slots={len(parse.act.slots)},spare={min(len(spare), 3)}"
    yield from (f"value={value}" for value in parse.act.slots.values() if value in ("same", "me", "here"))
    yield from ("mended" for token in parse.used if token.mended)
    yield from (f"used={_word(token)}" for token in parse.used)
    verb = next((token for token in parse.used if token.is_a(verb_of(parse))), parse.used[0])
    lead = [
        token
        for clause in parse.clauses
        if verb in clause.tokens
        for token in clause.tokens
        if token.start < verb.start
    ]
    subject = f"{any(token.is_a('SPEAKER') for token in [*lead, verb])},{min(2, sum(token in spare for token in lead))}"
    yield from (
        f"subject={subject}",
        f"{verb_of(parse)},subject={subject}",
        f"{verb_of(parse)},spare={min(len(spare), 3)}",
    )
    yield f"{verb_of(parse)},slots={len(parse.act.slots)},others={min(len(others), 2)},{bool(spare)}"
    yield f"opens={word(inside[0])}"
    if any(clause.asked for clause in parse.clauses):
        yield from ("asked", f"asked,opens={word(inside[0])}")
    if parse.clauses[0].run_on:
        yield "runs on"
    for token in spare:
        place = "before" if token.start < first else "after" if token.start > last else "among"
        yield from (place, f"{place}={word(token)}", f"spare={word(token)}")
        yield from (f"{place}:{name}" for name in token.meanings)
        yield from (f"{place}~{token.text[-size:]}" for size in (1, 2) if len(token.text) > 3)  # its tense or person
    for left, right in pairwise([None, *inside, None]):
        if left in parse.used or right in parse.used:
            yield f"{word(left) if left else '<'} {word(right) if right else '>'}"
            yield f"{_kind(left) if left else '<'}>{_kind(right) if right else '>'}"
    for clause in others:
        yield from _aside_signs(parse, clause, "earlier" if clause.tokens[0].start < first else "later")
        yield from (f"elsewhere={word(token)}" for token in clause.words)


def _aside_signs(parse: Parse, clause: Clause, side: str) -> Iterator[str]:
    close = any(clause.sentence == own.sentence for own in parse.clauses)
    yield f"{side},{clause.barred},{close},{clause.run_on}"
    bare = is_bare(clause)
    for token in clause.words:
        yield from (f"{side},{bool(clause.barred)}:{name}" for name in token.meanings)
        if token.card and token.card not in parse.act.slots.values() and not clause.barred:
            filled = str(token.card_class).lower() in parse.act.slots
            yield from (f"dropped card,{filled}", f"dropped card,{filled},{bare},{side}")
