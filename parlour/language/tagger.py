"""The network that gives each word of a chatty line its gist, and says what each name in it stands for.

It is a small pretrained transformer, tuned by `parlour.training.tuning`. This is its arithmetic, without PyTorch.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.language.arrays import read_arrays
from parlour.language.features import POINTERS
from parlour.language.lattice import Lattice
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.phrases import folder_of

FIRST, LATER = "▁", ""  # what a piece is marked with, at the head of a word and within it
OPENING, UNKNOWN = 0, 1  # the first two pieces
MOST_PIECES, HEADS = 160, 12
KINDS = (None, *CARD_CLASSES)
Array = NDArray[np.float32]


class Encoded(NamedTuple):
    pieces: list[int]
    kinds: list[int]  # for each piece, that of the card which its word names
    heads: list[int]  # for each word, where its first piece stands


class Tags(NamedTuple):
    """A row of chances for each word."""

    gists: Array
    names: Array


class Cutter:
    """Cuts a word into the longest pieces that the network has."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces)}

    def encode(self, lattice: Lattice, people: Collection[str] = ()) -> Encoded:
        """The own names of `people` at a real board are ordinary words, as they were in training."""
        encoded = Encoded([OPENING], [0], [])
        for word, token in zip(lattice.words, lattice.token_at, strict=True):
            pieces, kind = (
                list(self._pieces(word.text)),
                None if token.card in (*POINTERS, *people) else token.card_class,
            )
            encoded.heads.append(len(encoded.pieces))
            encoded.pieces.extend(pieces)
            encoded.kinds.extend([KINDS.index(kind)] * len(pieces))
        return encoded

    def _pieces(self, word: str) -> Iterator[int]:
        mark = FIRST
        while word:
            size = next((size for size in range(len(word), 0, -1) if mark + word[:size] in self._numbers), len(word))
            yield self._numbers.get(mark + word[:size], UNKNOWN)
            mark, word = LATER, word[size:]


class Tagger:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = weights
        self.gists, self.names, self.moments = (weights[name].tolist() for name in ("gists", "names", "moments"))
        self._cutter = Cutter(weights["pieces"].tobytes().decode().split())

    def tags(self, lattice: Lattice, moment: Sequence[str], people: Collection[str] = ()) -> Tags | None:
        """None for a line that is longer than any it has learned from."""
        pieces, kinds, heads = self._cutter.encode(lattice, people)
        if not heads or len(pieces) > MOST_PIECES:
            return None
        weights, moments = self._weights, [self.moments.index(each) for each in moment]
        seen = weights["embedding"][pieces] * weights["embedding.step"][pieces] + weights["places"][: len(pieces)]
        seen = self._normed("first", seen + weights["kinds"][kinds] + weights["moment"][moments].sum(axis=0))
        for layer in range(weights["layers"]):
            seen = self._normed(f"{layer}.attended", seen + self._attention(layer, seen))
            thought = _gelu(self._linear(f"{layer}.widen", seen))
            seen = self._normed(f"{layer}.thought", seen + self._linear(f"{layer}.narrow", thought))
        return Tags(*(_softmax(self._linear(head, seen[heads])) for head in ("gist", "name")))

    def _attention(self, layer: int, seen: Array) -> Array:
        all_three = self._linear(f"{layer}.attend", seen).reshape(len(seen), 3, HEADS, -1)
        queries, keys, values = all_three.transpose(1, 2, 0, 3)
        attention = _softmax(queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5)
        return self._linear(f"{layer}.gather", (attention @ values).transpose(1, 0, 2).reshape(seen.shape))

    def _linear(self, name: str, inputs: Array) -> Array:
        """The weights stay a byte each, which is a quarter of the memory for a third more time."""
        weight, step, bias = (self._weights[f"{name}{part}"] for part in ("", ".step", ".bias"))
        outputs: Array = (weight.astype(np.float32) @ inputs.T * step).T + bias
        return outputs

    def _normed(self, name: str, inputs: Array) -> Array:
        centred = inputs - inputs.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True))
        outputs: Array = centred / spread * self._weights[name] + self._weights[f"{name}.bias"]
        return outputs


def _gelu(scores: Array) -> Array:
    gate = np.tanh(scores * (0.7978846 + 0.0356774 * scores * scores))
    return (scores * (0.5 + 0.5 * gate)).astype(np.float32, copy=False)


def _softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Array = raised / raised.sum(axis=-1, keepdims=True)
    return chances


@cache
def tagger(language: str) -> Tagger:
    return Tagger(read_arrays(folder_of(language) / "learned" / "tagger.npy"))
