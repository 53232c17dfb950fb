"""What the two learned models look at: the loose reader at a line, and the judge at a parse of it."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations, pairwise
from math import log

from parlour.language.clauses import CONTENT, PREPOSITIONS, Clause, tokens_of
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.parser import Parse
from parlour.language.tokens import Token

Features = dict[str, float]
NAMED_BY_CLASS = (*CARD_CLASSES, "NUMBER", "LANGUAGE", "REJECTED")
STEM = 5  # letters


def _word(token: Token) -> str:
    """All cards of a kind are one word to the models, and so are all numbers."""
    return next((name for name in NAMED_BY_CLASS if name in token.meanings), token.text)


def _kind(token: Token) -> str:
    return "+".join(sorted(token.meanings)) or "?"


def line_features(clauses: Sequence[Clause]) -> Features:
    names = set()
    for clause in clauses:
        words = [word for token in clause.tokens for word in _word(token).split()]
        names.update(words)
        names.update(f"{word[:STEM]}~" for word in words if len(word) >= STEM and word.islower())
        names.update(" ".join(pair) for pair in pairwise(["<", *words, ">"]))
        names.update(map(" ".join, zip(words, words[1:], words[2:], strict=False)))
        names.update(
            f"{first}_{second}" for index, first in enumerate(words) for second in words[index + 2 : index + 5]
        )
        names.update(f"{clause.barred}/{name}" for token in clause.tokens for name in token.meanings)
        names.update(">".join(pair) for pair in pairwise(["<", *map(_kind, clause.words), ">"]))
    words_meant = [token for clause in clauses for token in clause.words]
    classes = sorted(
        {name for clause in clauses if not clause.barred for token in clause.words for name in token.meanings}
    )
    names.update("&".join(pair) for pair in combinations(classes, 2))
    verbs = [
        [name for token in clause.words for name in CONTENT if name in token.meanings][:1]
        for clause in clauses
        if not clause.barred
    ]
    names.update(f"{first[0]}>>{second[0]}" for first, second in pairwise(filter(None, verbs)))
    if any(clause.asked for clause in clauses):
        names.update(["?", *(f"?{_word(token)}" for token in words_meant[:1])])
    if len(words_meant) <= 2:
        names.add("=" + " ".join(map(_word, words_meant)))
    names.add(f"#{min(len(words_meant), 8)}")
    # Scaled, so that a short line speaks as loudly as a long one.
    return dict.fromkeys(names, 4 / (len(names) + 4) ** 0.4)


def parse_features(parse: Parse, clauses: Sequence[Clause], chance: float, common: Container[str]) -> Features:
    """`chance` is the loose reader's opinion of this act, from the whole line."""
    act = parse.act.name
    general = list(_parse_signs(parse, clauses, common))
    features: Features = dict.fromkeys([*general, *(f"{act}|{name}" for name in general), act], 1)
    features[f"{act}|{' '.join(map(_kind, parse.used))}"] = 1
    odds = max(-6, min(6, log((chance + 1e-6) / (max(0, 1 - chance) + 1e-6)))) / 2
    features["chance"] = features[f"{act}|chance"] = odds
    return features


def leftovers(parse: Parse) -> list[Token]:
    """The words of the parsed clauses that the grammar made nothing of."""
    tokens = tokens_of(parse.clauses)
    return [token for token in tokens if token not in parse.used and not token.is_idle and not token.is_a("CORRECTION")]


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
    yield f"opens={word(inside[0])}"
    if any(clause.asked for clause in parse.clauses):
        yield from ("asked", f"asked,opens={word(inside[0])}")
    if parse.clauses[0].run_on:
        yield "runs on"
    for token in spare:
        place = "before" if token.start < first else "after" if token.start > last else "among"
        yield from (place, f"{place}={word(token)}", f"spare={word(token)}")
        yield from (f"{place}:{name}" for name in token.meanings)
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
    bare = all(token.is_a(*CARD_CLASSES, *PREPOSITIONS, "CORRECTION", "HERE") for token in clause.words)
    for token in clause.words:
        yield from (f"{side},{bool(clause.barred)}:{name}" for name in token.meanings)
        if token.card and token.card not in parse.act.slots.values() and not clause.barred:
            filled = str(token.card_class).lower() in parse.act.slots
            yield from (f"dropped card,{filled}", f"dropped card,{filled},{bare},{side}")
