"""Examples as numbers, in batches of one length, with parts of each word hidden at random."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from parlour.language.arrays import SCALE, as_keys, rows_of
from parlour.language.features import features_of, pieces_of
from parlour.training.examples import Example

LINES = 96
LEAST_WORD, LEAST_PIECE, LEAST_LABEL = 3, 4, 5  # how often each must occur to be learned
# How often each source is hidden, so that the network can do without it. A word that was never met has only its
# vector and pieces, and a new card only its kind.
WORD, PIECE, KIND = range(3)
HIDDEN = (0.25, 0.25, 0.0)
ONLY_KIND = 0.08


class Encoded(NamedTuple):
    features: NDArray[np.intp]
    owners: NDArray[np.intp]  # the word that each feature belongs to
    sources: NDArray[np.intp]
    vectors: NDArray[np.intp]
    cards: NDArray[np.bool_]
    meant: NDArray[np.float32]
    labels: NDArray[np.bool_]
    settled: NDArray[np.bool_]


class Batch(NamedTuple):
    features: torch.Tensor
    starts: torch.Tensor
    vectors: torch.Tensor
    meant: torch.Tensor
    labels: torch.Tensor
    settled: torch.Tensor


class Vocabulary:
    """All that the examples settle before any learning: the features, and the labels."""

    def __init__(self, examples: Sequence[Example], vectors: Mapping[str, Any]) -> None:
        self.words = vectors["words"]
        self.vectors = np.pad(vectors["vectors"].astype(np.float32) / SCALE, ((0, 1), (0, 0)))  # the last is none
        words = Counter(word for example in examples for word in example.words)
        pieces = Counter(piece for word in words for piece in pieces_of(word))
        names = {word for word, times in words.items() if times >= LEAST_WORD}
        names |= {piece for piece, times in pieces.items() if times >= LEAST_PIECE}
        names |= {features_of("0", kind)[-1] for example in examples for kind in example.kinds}
        self.features = np.unique(as_keys(names))
        labels = Counter(label for example in examples for label in example.labels)
        self.labels = sorted(label for label, times in labels.items() if times >= LEAST_LABEL)

    def encode(self, example: Example) -> Encoded:
        named = [
            (name, owner, WORD if not index else PIECE if name[0] == "~" else KIND)
            for owner, features in enumerate(map(features_of, example.words, example.kinds))
            for index, name in enumerate(features)
        ]
        names, owners, sources = zip(*named, strict=True)
        rows = rows_of(self.features, names)
        features, kept_owners, kept_sources = (np.array(column)[rows >= 0] for column in (rows, owners, sources))
        # Few questions about the rules are labelled with their topic.
        no_topic = "help" in example.labels and not any(label.startswith("topic=") for label in example.labels)
        unsettled = [label in example.unsettled or (no_topic and label.startswith("topic=")) for label in self.labels]
        return Encoded(
            features,
            kept_owners,
            kept_sources,
            vectors=rows_of(self.words, example.words),
            cards=np.array([bool(kind) for kind in example.kinds]),
            meant=np.array(example.meant, np.float32),
            labels=np.array([label in example.labels for label in self.labels]),
            settled=~np.array(unsettled),
        )

    def batch(self, lines: Sequence[Encoded], chance: np.random.Generator | None = None) -> Batch:
        """With no `chance`, nothing is hidden."""
        length = len(lines[0].vectors)
        features, sources, vectors, cards = (
            np.concatenate([getattr(line, column) for line in lines])
            for column in ("features", "sources", "vectors", "cards")
        )
        owners = np.concatenate([line.owners + index * length for index, line in enumerate(lines)])
        luck = chance.random((len(vectors), 1 + len(HIDDEN))) if chance else np.ones((len(vectors), 1 + len(HIDDEN)))
        hidden, nameless = luck[:, 1:] < HIDDEN, cards & (luck[:, 0] < ONLY_KIND)
        hidden[nameless, :KIND] = True
        kept = ~hidden[owners, sources]
        return Batch(
            torch.from_numpy(features[kept]),
            torch.from_numpy(np.searchsorted(owners[kept], np.arange(len(vectors)))),
            torch.from_numpy(self.vectors[np.where(nameless, -1, vectors)]).view(len(lines), length, -1),
            *(
                torch.from_numpy(np.array([getattr(line, column) for line in lines], np.float32))
                for column in ("meant", "labels", "settled")
            ),
        )


def grouped(lines: Sequence[Encoded], chance: Random) -> Iterator[list[Encoded]]:
    """Lines of one length need no padding."""
    by_length = defaultdict(list)
    for line in chance.sample(lines, len(lines)):
        by_length[len(line.vectors)].append(line)
    groups = [alike[start : start + LINES] for alike in by_length.values() for start in range(0, len(alike), LINES)]
    yield from chance.sample(groups, len(groups))
