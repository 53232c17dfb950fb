"""Cuts a line into the things that it asks for, each with its gist, and fills a gist's slots from the names in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from typing import Any, NamedTuple

import msgspec
import numpy as np

from parlour.intents import catalogue
from parlour.intents.choosing import Plan
from parlour.language.features import POINTERS
from parlour.language.gists import CHAT, FACT, NAMED, NO_NAME, Gist, gists, serves
from parlour.language.lattice import Edge, Lattice
from parlour.language.slots import TRIMMINGS
from parlour.language.tagger import Array, tagger
from parlour.rules.cards import KINDS
from parlour.rules.state import View
from parlour.seat.intent import Cost, Intent

# What a change of gist costs, in the logarithm of a chance: at a pause, and within a clause.
AT_A_PAUSE, IN_A_CLAUSE = 1.0, 3.5
MEANT = 0.5  # the chance from which a word that no list has is taken for a name
MOST_EACH = 4  # questions that one wish may come to


class Unfilled(Exception):
    """The line does not say what goes in a slot."""


class Name(NamedTuple):
    value: str  # a card, a pointer, a number, or "name" or "text"
    words: range
    chance: float
    is_plain: bool  # the word lists have it too


@dataclass(frozen=True)
class Wish:
    label: str
    words: tuple[int, ...]  # those of talk between two halves of a theory are left out
    chance: float
    line: "Wishes"

    @property
    def gist(self) -> Gist:
        return gists()[self.label]

    @property
    def text(self) -> str:
        """With the question mark that ends its sentence."""
        lattice, end = self.line.lattice, self.words[-1] + 1
        stop = lattice.clause_around(end - 1, end, "STOP", "QUESTION").stop
        is_put = stop < len(lattice.words) and lattice.has("QUESTION", [stop])
        return lattice.typed(self.words[0], end).rstrip("?") + "?" * is_put

    @property
    def ends_a_clause(self) -> bool:
        return self.line.lattice.clause_around(self.words[-1], self.words[-1] + 1).stop == self.words[-1] + 1

    @cached_property
    def names(self) -> list[Name]:
        said = [self._pointed_at(each) for each in self.line.names if each.words.start in self.words]
        return [each for each in said if not self._is_outshone(each, said)]

    def _is_outshone(self, name: Name, others: Sequence[Name]) -> bool:
        """A theory has one card of a kind, and a long description of it may sound like several."""
        kind_of = self.line.view.public.deck.kind_of
        rivals = (each for each in others if name.value in kind_of and kind_of.get(each.value) == kind_of[name.value])
        is_single = self.label in ("go", "suggest", "accuse") and not name.is_plain
        return is_single and any((each.is_plain, each.chance) > (False, name.chance) for each in rivals)

    def _pointed_at(self, name: Name) -> Name:
        """In "she keeps asking about the rope, circle it", the pronoun's card is in the same line."""
        lattice, is_a_person = self.line.lattice, self.gist.act == "speak" or any(self._edges("PRONOUN", name.words))
        kinds = ["ROOM"] if self.gist.act == "move" else ["SUSPECT"] if is_a_person else ["WEAPON", "ROOM"]
        earlier = {each.card for each in lattice.token_at[: self.words[0]] if each.card_class in kinds} - {*POINTERS}
        cast, said = self.line.view.public.edition.cast, {each.value for each in self._edges("PRONOUN", name.words)}
        earlier = {each for each in earlier if each not in cast or not any(said) or cast[str(each)].pronoun in said}
        is_plain = name.value == "same" and len(earlier) == 1 and self.gist.act != "suggest"
        return name._replace(value=str(earlier.pop())) if is_plain else name

    def cards(self, *kinds: str) -> list[str]:
        kind_of = self.line.view.public.deck.kind_of
        return [*dict.fromkeys(each.value for each in self.names if kind_of.get(each.value) in (kinds or KINDS))]

    def chance_of(self, intents: Sequence[Intent]) -> float:
        """That it has any gist which comes to these."""
        alike = [name for name, gist in gists().items() if gist.act == self.gist.act and serves(intents[0], name)]
        return self.line.chance([self.label, *alike, *["agree"] * (self.label == "new_game")], self.words)

    @cached_property
    def intents(self) -> tuple[Intent, ...]:
        """A question is put once for each name that fits its slot. With a slot that cannot be filled, there is none."""
        if not self.gist.does:
            return ()
        if self.label == "go_closer" and self._edges("ELSE") and len(rooms := self.cards("room")) == 2:
            return (Plan(room=rooms[0], otherwise=rooms[1]),)
        if pairs := self._pairs():
            return tuple(intent for each in pairs for intent in each.intents)
        kind = catalogue()[self.gist.act]
        try:
            filled = [msgspec.convert(each, kind, strict=False) for each in self._filled(self.gist.does)]
        except (Unfilled, msgspec.ValidationError):
            return ()
        pronouns = [each.value for each in self._edges("PRONOUN") if each.value and "pronoun" in kind.__struct_fields__]
        is_pointing = pronouns and any("same" in each.to_json().values() for each in filled)
        most = MOST_EACH if kind.cost is Cost.FREE or kind.listed else 1
        if self.label == "suggest" and not self.names:
            return ()
        return tuple(each.but(pronoun=pronouns[0]) if is_pointing else each for each in filled) * (len(filled) <= most)

    def _pairs(self) -> list["Wish"]:
        """ "White for the hall and Green for the rope" is two wishes."""
        persons, starts = self.line.view.public.deck.persons, [each.words.start for each in self.names]
        kinds = [each.value in persons for each in self.names]
        if not (self._is_of_a_holder and len(kinds) > 2 and kinds == [kinds[0], not kinds[0]] * (len(kinds) // 2)):
            return []
        return [replace(self, words=tuple(starts[at : at + 2])) for at in range(0, len(starts), 2)]

    @property
    def _is_of_a_holder(self) -> bool:
        return "@suspect" in str(self.gist.does) and "@card" in str(self.gist.does)

    def _filled(self, part: Any) -> Iterator[Any]:
        if isinstance(part, dict):
            for filling in product(*map(self._filled, part.values())):
                yield dict(zip(part, filling, strict=True))
        elif isinstance(part, list):
            yield from map(list, product(*map(self._filled, part)))
        elif isinstance(part, str) and part.startswith("@"):
            slot, is_optional, otherwise = part[1:].partition("|")
            if not ((values := self._values(slot)) or is_optional):
                raise Unfilled
            yield from values or [otherwise or None]
        else:
            yield part

    def _values(self, slot: str) -> list[Any]:
        view, values = self.line.view, [each.value for each in self.names]
        holder = self._suspects()[:1] if self._is_of_a_holder else []
        match slot:
            case "me" | "asker":
                return [view.me if slot == "me" else view.public.player]
            case "words":
                return [self.text]
            case "kind" | "kinds" | "level":
                terminal, line = slot.removesuffix("s").upper(), range(len(self.line.lattice.words))
                edges = self._edges(terminal) or (self._edges(terminal, line) if slot == "kind" else [])
                said = [*dict.fromkeys(each.value for each in edges if slot != "level" or not self._is_refused(each))]
                return said[-1:] if slot == "level" else said or list(KINDS * (slot == "kinds"))
            case "number":
                meant = [each for each in self.names if each.value.isdecimal()]
                said = [each.value for each in self._edges("NUMBER") if any(each.start in name.words for name in meant)]
                return said[-1:] or [each.value for each in meant or self._edges("NUMBER")]
            case "name" | "text":
                runs = [each.words for each in self.names if each.value == slot]
                end = self.words[-1] + 1 if slot == "text" or not runs else runs[-1].stop
                return [self.line.lattice.typed(runs[0].start, end).strip(TRIMMINGS)] if runs else []
            case "suspect":
                return holder or self._suspects()
            case "rooms":
                return [rooms] if (rooms := self.cards("room") or ["same"] * ("same" in values)) else []
            case "card" | "cards":
                cards = [each for each in self.cards() or ["same"] * ("same" in values) if each not in holder]
                cards = [each for each in cards if each in view.showable or self.gist.act != "show"]
                cards = [each for each in cards if each not in view.hand or not (holder and self.gist.act == "mark")]
                things = [each for each in cards if each not in view.public.seats]  # another player may be who saw it
                cards = (things or cards) if holder and self.gist.cost is Cost.FREE else cards
                return [cards] * bool(cards) if slot == "cards" else cards[: 1 if "erase" in self.gist.does else None]
        return self.cards(slot) or ["same"] * ("same" in values and self.gist.act == "move")

    def _is_refused(self, level: Edge) -> bool:
        """ "But not so hard"."""
        return self.line.lattice.has("NOT", range(max(level.start - 2, 0), level.start))

    def _suspects(self) -> list[str]:
        """At a real board, a player need be no card."""
        persons = self.line.view.public.deck.persons
        named = [*dict.fromkeys(each.value for each in self.names if each.value in persons)]
        is_of_oneself = self.gist.act == "speak" and not self.names and self._edges("ONESELF")
        is_pointed_at = any(each.value == "same" and self._is_a_person(each) for each in self.names)
        return named or ([self.line.view.me] if is_of_oneself else ["same"] * is_pointed_at)

    def _is_a_person(self, name: Name) -> bool:
        return not any(self.line.lattice.has(each, name.words) for each in ("THERE", "THING", "HERE", "SAME_CARD"))

    def _edges(self, terminal: str, words: Sequence[int] = ()) -> list[Edge]:
        return [edge for at in words or self.words for edge in self.line.lattice.edges[at].get(terminal, ())]


class Wishes:
    def __init__(self, lattice: Lattice, moment: Sequence[str], view: View) -> None:
        self.lattice, self.view, self._tagger = lattice, view, tagger(lattice.language)
        self._tags = self._tagger.tags(lattice, moment, [each.id for each in view.public.deck.people])
        self._said = [at for at, token in enumerate(lattice.token_at) if not token.is_a("PAUSE", "QUOTE")]

    @cached_property
    def found(self) -> list[Wish]:
        """In the order said, talk among them. A wish may be told in two breaths."""
        found: list[tuple[str, list[int]]] = []
        for label, run in groupby(self._likeliest(), lambda each: each[0]):
            words = [at for _, at in run]
            earlier = next((each for each in found if each[0] == label), None)
            if earlier and label != CHAT and self._goes_on(label, earlier[1], words):
                earlier[1].extend(words)
            elif found and found[-1][0] == FACT and self._is_listed(found[-1][1][-1], words):
                found[-1][1].extend(words)
            else:
                found.append((label, words))
        said = [(label, kept) for label, words in found if (kept := [at for at in words if at in self._said])]
        return [Wish(label, tuple(words), self.chance([label], words), self) for label, words in said]

    def chance(self, labels: Sequence[str], words: Sequence[int]) -> float:
        """That these words have one of these gists. A word at either end may belong to a neighbour."""
        return float(np.median(self._among(labels)[list(words)]))

    def support(self, labels: Sequence[str], words: Sequence[int] = ()) -> float:
        """That any of them has, or any word of the line."""
        return float(self._among(labels)[list(words) or self._said].max(initial=0)) if self._tags else 1.0

    def _among(self, labels: Sequence[str]) -> Array:
        assert self._tags
        columns = [at for at, name in enumerate(self._tagger.gists) if name in labels]
        chances: Array = self._tags.gists[:, columns].sum(axis=1)
        return chances

    def _likeliest(self) -> list[tuple[str, int]]:
        """Each word's gist, by Viterbi's method."""
        if not (self._tags and self._said):
            return []
        scores, lattice = np.log(self._tags.gists + 1e-9), self.lattice
        best, trail = scores[0], []
        for at in range(1, len(scores)):
            is_a_pause = any(token.is_a("PAUSE") for token in lattice.token_at[at - 1 : at + 1])
            changed = best.max() - (AT_A_PAUSE if is_a_pause else IN_A_CLAUSE)
            trail.append(np.where(best >= changed, np.arange(len(best)), best.argmax()))
            best = np.maximum(best, changed) + scores[at]
        path = [int(best.argmax())]
        for before in reversed(trail):
            path.append(int(before[path[-1]]))
        labels = (self._tagger.gists[each] for each in reversed(path))
        return [(label if label in gists() else CHAT, at) for at, label in enumerate(labels)]

    def _is_listed(self, last: int, words: Sequence[int]) -> bool:
        """Bare names belong to the question in their sentence: "has Green one of rope, library"."""
        said = [self.lattice.token_at[at] for at in words if at in self._said]
        is_apart = any(self.lattice.has(each, range(last, words[-1])) for each in ("STOP", "QUESTION"))
        return all(each.card for each in said) and not is_apart

    def _goes_on(self, label: str, earlier: Sequence[int], later: Sequence[int]) -> bool:
        first, second = ([each for each in self.names if each.words.start in words] for words in (earlier, later))
        kinds = {self.view.public.deck.kind_of.get(each.value) for each in second}
        return not {"suspect", "weapon"} <= kinds if label in ("suggest", "accuse") else not (first and second)

    @cached_property
    def names(self) -> list[Name]:
        found: list[Name] = []
        for value, run in groupby(map(self._name_at, range(len(self.lattice.words))), lambda each: each.value):
            parts = list(run)
            best = max(parts, key=lambda each: (each.is_plain, each.chance))
            found += [best._replace(words=range(parts[0].words.start, parts[-1].words.stop))] * bool(value)
        return found

    def _name_at(self, at: int) -> Name:
        assert self._tags
        chances = dict(zip(self._tagger.names, self._tags.names[at].tolist(), strict=True))
        label, view, token = max(chances, key=chances.__getitem__), self.view, self.lattice.token_at[at]
        if token.card not in (None, *POINTERS) and label not in ("name", "text"):
            meant = 1 - chances[NO_NAME]
            return Name(str(token.card) * (meant > chances[NO_NAME]), range(at, at + 1), meant, not token.doubtful)
        asked = view.public.pending.theory._asdict() if view.public.pending else {}
        value = {NO_NAME: "", NAMED: "", "me": view.me, "asker": view.public.player, **dict.fromkeys(KINDS, "")} | asked
        named = value.get(label, label) if chances[label] >= MEANT else ""
        return Name(named, range(at, at + 1), chances[label], label not in view.public.deck.cards)
