"""The small recurrent network that says what a line is likely to ask for, and which of its words are only chat.

This is the arithmetic of `parlour.training.model`, for playing without PyTorch. Several networks were trained apart,
and their chances are averaged: they seldom make the same mistake. The first axis of each array is the network.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.language.arrays import SCALE, read_arrays, rows_of
from parlour.language.features import features_of
from parlour.language.phrases import folder_of

HALF = np.array(0.5, np.float32)  # quicker than a Python float
Array = NDArray[np.float32]


class Opinion(NamedTuple):
    labels: dict[str, float]  # the chance of each label of `features.labels_of`
    meant: list[float]  # for each word, the chance that it fills a slot
    known: list[bool]  # for each word, whether training met it


class Network:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.weights = stored
        self.labels: list[str] = stored["labels"].tolist()
        self._remembered = lru_cache(maxsize=64)(self._opinion)  # a page's touches say the same few sentences

    def opinion(self, words: Sequence[str], kinds: Sequence[str | None]) -> Opinion:
        return self._remembered(tuple(words), tuple(kinds))

    def _opinion(self, words: Sequence[str], kinds: Sequence[str | None]) -> Opinion:
        seen = self._layer("second", self._layer("first", self._embedded(words, kinds)))
        attention = np.exp(scores := self._linear("attend", seen), out=scores)
        attended = (attention * seen).sum(axis=1, keepdims=True) / attention.sum(axis=1, keepdims=True)
        whole = np.concatenate([seen.max(axis=1, keepdims=True), attended], axis=2)
        chances = _sigmoid(self._linear("label", np.maximum(self._linear("think", whole), 0))).mean(axis=0)[0]
        meant = _sigmoid(self._linear("meant", seen)).mean(axis=0)[:, 0]
        known = rows_of(self.weights["features"], words) >= 0
        return Opinion(dict(zip(self.labels, chances.tolist(), strict=True)), meant.tolist(), known.tolist())

    def _embedded(self, words: Sequence[str], kinds: Sequence[str | None]) -> Array:
        named = list(map(features_of, words, kinds))
        rows = rows_of(self.weights["features"], (name for names in named for name in names))
        starts = np.cumsum([0, *map(len, named[:-1])])
        found = self.weights["embedding"][:, rows] * (rows >= 0).astype(np.float32)[:, None]
        own = rows_of(self.weights["words"], words)
        vectors = self.weights["vectors"][own] * (own >= 0).astype(np.float32)[:, None] / SCALE
        summed: Array = np.add.reduceat(found, starts, axis=1) * self.weights["embedding.step"]
        return summed + self._linear("project", vectors)

    def _layer(self, name: str, inputs: Array) -> Array:
        """A gated recurrent layer. It reads forwards and backwards at once, along the second axis."""
        given = self._linear(f"{name}.input", np.stack([inputs, inputs[:, ::-1]], axis=1))
        weight, bias = self._scaled(f"{name}.state.weight"), self.weights[f"{name}.state.bias"]
        size = weight.shape[-2]
        given = np.ascontiguousarray(given.transpose(2, 0, 1, 3)[:, :, :, None])  # word by word
        states: Any = np.zeros((len(given) + 1, *given.shape[1:-1], size), np.float32)
        for new, state, following in zip(given, states, states[1:], strict=False):
            old = state @ weight + bias
            gates = _sigmoid(new[..., :-size] + old[..., :-size])
            fresh = np.tanh(new[..., -size:] + gates[..., :size] * old[..., -size:])
            np.add(fresh, gates[..., size:] * (state - fresh), out=following)
        read = states[1:, :, :, 0].transpose(2, 1, 0, 3)
        return np.concatenate([read[0], read[1, :, ::-1]], axis=2)

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self._scaled(f"{name}.weight") + self.weights[f"{name}.bias"]
        return outputs

    def _scaled(self, name: str) -> Array:
        scaled: Array = self.weights[name].astype(np.float32)
        scaled *= self.weights[f"{name}.step"]
        return scaled


def _sigmoid(scores: Array) -> Array:
    chances: Array = HALF + HALF * np.tanh(HALF * scores)
    return chances


@cache
def network(language: str) -> Network:
    folder = folder_of(language) / "learned"
    return Network(read_arrays(folder / "vectors.npy") | read_arrays(folder / "network.npy"))
