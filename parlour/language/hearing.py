"""What the second network hears in a line: the chance of each gist, and the intents that one comes to."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import msgspec

from parlour.intents import catalogue
from parlour.language.features import POINTERS
from parlour.language.gists import FACT, Gist, gists, mark_of
from parlour.language.lattice import Lattice
from parlour.language.network import network
from parlour.language.questions.context import Context
from parlour.language.reading import Moment
from parlour.language.stances import clauses_of, sentences_of
from parlour.rules.cards import KINDS
from parlour.seat.intent import Cost, Intent

MEANT, MAYBE_MEANT = 0.5, 0.1  # the chance that a name fills a slot: among others, and where it is alone
FAINT, IN_A_PART = 0.02, 0.9  # the chance of a gist: in the whole line, and in a part of it
MOST_EACH, MOST_PARTS = 3, 5


class Unfilled(Exception):
    """The line does not say what goes in a slot."""


class Hearing:
    """Of one stretch of a line."""

    def __init__(self, lattice: Lattice, words: range, language: str, moment: Moment, context: Context) -> None:
        self._lattice, self._words, self._view = lattice, words, context.view
        self._tokens = [token for token in lattice.tokens if token.start in words]
        texts = [mark_of(moment.stage), *(lattice.words[at].text for at in words)]
        kinds = [None, *((kind := lattice.token_at[at].card_class) and kind.lower() for at in words)]
        self._opinion = network(language, "gists").opinion(texts, kinds)
        self.chances = {name: self._opinion.labels.get(name, 0.0) for name in gists()}
        self.knows_every_word = all(self._opinion.known)

    def intents(self, gist: Gist) -> tuple[Intent, ...]:
        """A question is put once for each name that fits its slot. With a slot that cannot be filled, there is none."""
        try:
            filled = [msgspec.convert(each, catalogue()[gist.act]) for each in self._filled(gist.does, gist)]
        except Unfilled:
            return ()
        is_of_one = gist.cost > Cost.FREE or "@suspect" in str(gist.does)
        return tuple(filled) if len(filled) <= (1 if is_of_one else MOST_EACH) else ()

    def _filled(self, part: Any, gist: Gist) -> Iterator[Any]:
        if isinstance(part, dict):
            for filling in product(*(self._filled(each, gist) for each in part.values())):
                yield dict(zip(part, filling, strict=True))
        elif isinstance(part, list):
            yield from map(list, product(*(self._filled(each, gist) for each in part)))
        elif isinstance(part, str) and part.startswith("@"):
            slot, is_optional, otherwise = part[1:].partition("|")
            if not ((values := self._values(slot, gist)) or is_optional):
                raise Unfilled
            yield from values or [otherwise or None]
        else:
            yield part

    def _values(self, slot: str, gist: Gist) -> list[Any]:
        view = self._view
        match slot:
            case "me" | "asker":
                return [view.me if slot == "me" else view.public.player]
            case "kind" | "kinds":
                return self._said("KIND") or list(KINDS if slot == "kinds" else ())
            case "level":
                return self._said("LEVEL")[-1:]
            case "card" | "cards":
                holder = self._named("suspect")[:1] if "@suspect" in str(gist.does) else []
                cards = [each for each in self._named(*KINDS) if each not in holder]
                cards = [each for each in cards if each in view.showable] if gist.act == "show" else cards
                return [cards] * bool(cards) if slot == "cards" else cards
        named = self._named(slot)
        is_pointed_at = slot == "suspect" and gist.act != "question" and gist.cost is Cost.FREE
        if not named and is_pointed_at and any(token.is_a("PRONOUN") for token in self._tokens):
            return ["same"]
        return named[:1] if "@card" in str(gist.does) else named

    def _said(self, terminal: str) -> list[str]:
        edges = (edge for at in self._words for edge in self._lattice.edges[at].get(terminal, ()))
        return [*dict.fromkeys(edge.value for edge in edges)]

    def _named(self, *kinds: str) -> list[str]:
        named = {card: chance for (card, kind), chance in self._names.items() if kind in kinds}
        return [card for card, chance in named.items() if chance >= (MEANT if len(named) > 1 else MAYBE_MEANT)]

    @cached_property
    def _names(self) -> dict[tuple[str, str], float]:
        found: dict[tuple[str, str], float] = {}
        for token in self._tokens:
            if token.card and token.card not in POINTERS and not token.doubtful:
                name = token.card, str(token.card_class).lower()
                start = 1 + token.start - self._words.start  # after the moment's mark
                found[name] = max([found.get(name, 0), *self._opinion.meant[start : start + token.end - token.start]])
        return found


class Heard(NamedTuple):
    chance: float
    hearing: Hearing


def heard_in(lattice: Lattice, language: str, moment: Moment, context: Context) -> dict[str, Heard]:
    """Each gist where it is heard best: in the whole line, or surely in one part, since people ask several things."""
    whole = Hearing(lattice, range(len(lattice.words)), language, moment, context)
    heard = {name: Heard(chance, whole) for name, chance in whole.chances.items()}
    is_talk = any(gist.talk and whole.chances[name] >= MEANT for name, gist in gists().items())
    for part in (Hearing(lattice, words, language, moment, context) for words in _parts(lattice)):
        for name, chance in part.chances.items():
            gist, in_the_whole = gists()[name], whole.chances[name]
            is_in_keeping = in_the_whole >= FAINT and not (is_talk and gist.cost > Cost.FREE) and not gist.talk
            if chance > heard[name].chance and (name == FACT or (chance >= IN_A_PART and is_in_keeping)):
                heard[name] = Heard(chance, part)
    return heard


def _parts(lattice: Lattice) -> list[range]:
    """Its sentences, and those cut again at each "and" or "but"."""
    clauses = clauses_of(lattice)
    runs = [*sentences_of(clauses), *sentences_of(clauses, "AND", "BUT")]
    parts = dict.fromkeys(range(run[0].words.start, run[-1].words.stop) for run in runs)
    return [each for each in parts if len(each) < clauses[-1].words.stop - clauses[0].words.start][:MOST_PARTS]
