"""The small recurrent network that says which acts a line holds, and which words fill their slots.

This is the arithmetic of `parlour.training.model`, for playing without PyTorch. Several networks were trained apart,
and their chances are averaged: they seldom make the same mistake. The first axis of each array is the network.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour.language.acts import NOTHING, SLOTS
from parlour.language.arrays import SCALE, read_arrays, rows_of
from parlour.language.features import Word, pieces_of, value_of
from parlour.language.lexicon import folder_of

HALF = np.array(0.5, np.float32)  # quicker than a Python float
MOST_ACTS = 5
UNCAUGHT = "?"  # a slot's value where a card was named, but in a word that the word list does not know
Array = NDArray[np.float32]


@dataclass(frozen=True)
class Opinion:
    """What the network makes of one act."""

    name: str
    slots: dict[str, dict[Any, float]]  # the chance of each value, None being no value

    def likeliest(self, slot: str) -> Any:
        return max(self.slots[slot], key=self.slots[slot].__getitem__)


@dataclass(frozen=True)
class Verdict:
    opinions: list[Opinion]  # the likeliest acts, supposing that there is one
    chance: float  # that the line holds just these
    first: dict[str, float]  # the chance of each act being the first, or of nothing


class Network:
    def __init__(self, language: str) -> None:
        folder = folder_of(language) / "learned"
        stored = read_arrays(folder / "vectors.npy") | read_arrays(folder / "network.npy")
        scaled = {name: stored[name] * stored[f"{name}.step"] for name in stored if name.endswith(".weight")}
        self.weights = {**stored, **scaled}
        self.labels: list[str] = stored["labels"].tolist()
        self.slots: list[str] = stored["slots"].tolist()
        self.constants = {
            slot: [value or None for value in stored[f"constants.{slot}"].tolist()] for slot in self.slots
        }

    def verdict(self, words: Sequence[Word]) -> Verdict:
        seen = self._layer("second", self._layer("first", self._embedded(words)))
        keys, whole = self._linear("key", seen), seen.max(axis=1, keepdims=True)
        state, passed = np.tanh(self._linear("begin", whole)), np.zeros((*seen.shape[:2], 1), np.float32)
        opinions, chance, first = list[Opinion](), 1.0, dict[str, float]()
        while True:
            place = keys + self._linear("query", state) + self._linear("passed", passed)
            attention = _softmax(self._linear("score", np.tanh(place)), axis=1)
            context = (attention * seen).sum(axis=1, keepdims=True)
            thought = np.tanh(self._linear("think", np.concatenate([context, whole, state], axis=2)))
            chances = dict(
                zip(self.labels, _softmax(self._linear("label", thought)).mean(axis=0)[0].tolist(), strict=True)
            )
            first = first or chances
            name = max((label for label in chances if opinions or label != NOTHING), key=chances.__getitem__)
            if name == NOTHING or len(opinions) == MOST_ACTS:
                return Verdict(opinions, chance * chances[NOTHING], first)
            chance *= chances[name]
            state = np.tanh(self._linear("next", thought) + self.weights["act.weight"][:, [self.labels.index(name)]])
            around = self._linear("around", np.concatenate([seen, attention, passed], axis=2))
            opinions.append(Opinion(name, dict(self._slots(name, words, around, state))))
            passed = attention.cumsum(axis=1)

    def _slots(
        self, act: str, words: Sequence[Word], around: Array, state: Array
    ) -> Iterator[tuple[str, dict[Any, float]]]:
        """A slot takes the value of a word, or a constant."""
        pointers, choices = (
            self._linear(name, state).reshape(len(state), len(self.slots), -1) for name in ("pointers", "choices")
        )
        pointing = pointers @ around.transpose(0, 2, 1)
        for slot in SLOTS.get(act, ()):
            row, values = self.slots.index(slot), [value_of(word, slot) for word in words]
            fit = [index for index, value in enumerate(values) if value]
            scores = np.concatenate([pointing[:, row, fit], choices[:, row, : len(self.constants[slot])]], axis=1)
            chances = defaultdict[Any, float](float)
            options = [*filter(None, values), *self.constants[slot]]
            for value, chance in zip(options, _softmax(scores).mean(axis=0).tolist(), strict=True):
                chances[value] += chance
            yield slot, dict(chances)

    def _embedded(self, words: Sequence[Word]) -> Array:
        named = [[word.text, *word.classes, *word.signs, *pieces_of(word.text)] for word in words]
        rows = rows_of(self.weights["features"], (name for names in named for name in names))
        starts = np.cumsum([0, *map(len, named[:-1])])
        found = self.weights["embedding"][:, rows] * (rows >= 0).astype(np.float32)[:, None]
        own = rows_of(self.weights["words"], (word.text for word in words))
        vectors = self.weights["vectors"][own] * (own >= 0).astype(np.float32)[:, None] / SCALE
        embedded: Array = np.add.reduceat(found, starts, axis=1) * self.weights["embedding.step"] + self._linear(
            "project", vectors
        )
        return embedded

    def _layer(self, name: str, inputs: Array) -> Array:
        """A gated recurrent layer. It reads forwards and backwards at once, along the second axis."""
        given = self._linear(f"{name}.input", np.stack([inputs, inputs[:, ::-1]], axis=1))
        weight, bias = self.weights[f"{name}.state.weight"], self.weights[f"{name}.state.bias"]
        size = weight.shape[-2]
        given = np.ascontiguousarray(given.transpose(2, 0, 1, 3)[:, :, :, None])  # word by word
        states: Any = np.zeros((len(given) + 1, *given.shape[1:-1], size), np.float32)
        for new, state, following in zip(given, states, states[1:], strict=False):
            old = state @ weight + bias
            gates = HALF + HALF * np.tanh(HALF * (new[..., :-size] + old[..., :-size]))
            fresh = np.tanh(new[..., -size:] + gates[..., :size] * old[..., -size:])
            np.add(fresh, gates[..., size:] * (state - fresh), out=following)
        read = states[1:, :, :, 0].transpose(2, 1, 0, 3)
        return np.concatenate([read[0], read[1, :, ::-1]], axis=2)

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]
        return outputs


def _softmax(scores: Array, axis: int = -1) -> Array:
    shares = np.exp(scores - scores.max(axis=axis, keepdims=True))
    chances: Array = shares / shares.sum(axis=axis, keepdims=True)
    return chances


@cache
def network(language: str) -> Network:
    return Network(language)
