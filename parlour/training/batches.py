"""Examples as numbers, in batches of one length, with parts of each word hidden at random."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from parlour.language.acts import ACTS, NOTHING, SLOTS
from parlour.language.arrays import SCALE, as_keys, read_arrays, rows_of
from parlour.language.features import Word, pieces_of, value_of
from parlour.language.network import UNCAUGHT
from parlour.training.examples import Example

LABELS = (NOTHING, *ACTS)
SLOT_NAMES = sorted({slot for slots in SLOTS.values() for slot in slots})
LINES = 96
# How often each source is hidden, so that the network can do without it. A word that has just been added to a class
# has only its classes; one that was never met has only its vector and pieces.
HIDDEN = {"word": 0.25, "classes": 0.3, "signs": 0.1, "pieces": 0.25}
ONLY_CLASSES = 0.04
Mask = NDArray[np.bool_]


class Lesson(NamedTuple):
    features: NDArray[np.intp]
    owners: NDArray[np.intp]  # the word that each feature belongs to
    sources: NDArray[np.intp]
    vectors: NDArray[np.intp]
    classed: Mask  # the words that their classes can stand in for
    cards: Mask
    labels: list[int]
    answers: list[Mask]  # for each act: of each slot's answers, the possible ones and the right ones


class Step(NamedTuple):
    labels: torch.Tensor
    possible: torch.Tensor
    right: torch.Tensor


class Batch(NamedTuple):
    features: torch.Tensor
    starts: torch.Tensor
    vectors: torch.Tensor
    steps: list[Step]


class Course:
    """All that the examples settle before any learning: the features, and the constants of each slot."""

    def __init__(self, examples: Sequence[Example], vectors: Path) -> None:
        stored = read_arrays(vectors)
        self.words = stored["words"]
        self.vectors = np.pad(stored["vectors"].astype(np.float32) / SCALE, ((0, 1), (0, 0)))  # the last is none
        words = [word for example in examples for word in example.words]
        texts = Counter(word.text for word in words)
        pieces = Counter(piece for text in texts for piece in pieces_of(text))
        names = {name for word in words for name in (*word.classes, *word.signs)}
        names |= {name for counts, least in ((texts, 3), (pieces, 4)) for name in counts if counts[name] >= least}
        self.features = np.unique(as_keys(names))
        constants = {slot: {""} for slot in SLOT_NAMES}
        for example in examples:
            for slot, value in (item for _, slots in example.acts for item in slots.items()):
                if value in ("same", "me", "here", UNCAUGHT) or (
                    value and slot in ("steps", "kind", "topic", "setting")
                ):
                    constants[slot].add(value)
        self.constants = {slot: sorted(values) for slot, values in constants.items()}
        self.most_constants = max(map(len, constants.values()))

    def lesson(self, example: Example) -> Lesson:
        named = [
            (name, owner, source)
            for owner, word in enumerate(example.words)
            for source, names in enumerate(([word.text], word.classes, word.signs, pieces_of(word.text)))
            for name in names
        ]
        names, owners, sources = zip(*named, strict=True)
        rows = rows_of(self.features, names)
        features, kept_owners, kept_sources = (np.array(column)[rows >= 0] for column in (rows, owners, sources))
        return Lesson(
            features,
            kept_owners,
            kept_sources,
            vectors=rows_of(self.words, (word.text for word in example.words)),
            classed=np.array([bool(word.classes) and not word.token.is_idle for word in example.words]),
            cards=np.array([bool(word.token.card) for word in example.words]),
            labels=[LABELS.index(name) for name, _ in [*example.acts, (NOTHING, {})]],
            answers=[self._answers(example.words, slots) for _, slots in example.acts],
        )

    def _answers(self, words: Sequence[Word], slots: Mapping[str, object]) -> Mask:
        """Any answer is right for a slot that the label does not settle."""
        masks = np.ones((2, len(SLOT_NAMES), len(words) + self.most_constants), bool)
        for slot, meant in slots.items():
            values = [*(value_of(word, slot) for word in words), *self.constants[slot]]
            values += [None] * (masks.shape[2] - len(values))
            if any(right := [value == (meant or "") for value in values]):
                masks[:, SLOT_NAMES.index(slot)] = [value is not None for value in values], right
        return masks

    def batch(self, lessons: Sequence[Lesson], chance: np.random.Generator) -> Batch:
        lessons = sorted(lessons, key=lambda lesson: -len(lesson.labels))
        length = len(lessons[0].vectors)
        features, sources, vectors, classed, cards = (
            np.concatenate([getattr(lesson, column) for lesson in lessons])
            for column in ("features", "sources", "vectors", "classed", "cards")
        )
        owners = np.concatenate([lesson.owners + line * length for line, lesson in enumerate(lessons)])
        hidden = chance.random((len(vectors), len(HIDDEN))) < [*HIDDEN.values()]
        hidden[cards, [*HIDDEN].index("classes")] = False
        bare = classed & (chance.random(len(vectors)) < ONLY_CLASSES)
        hidden[bare] = [source != "classes" for source in HIDDEN]
        kept = ~hidden[owners, sources]
        return Batch(
            torch.from_numpy(features[kept]),
            torch.from_numpy(np.searchsorted(owners[kept], np.arange(len(vectors)))),
            torch.from_numpy(self.vectors[np.where(bare, -1, vectors)]).view(len(lessons), length, -1),
            [_step(lessons, index) for index in range(len(lessons[0].labels))],
        )


def _step(lessons: Sequence[Lesson], index: int) -> Step:
    labels = [lesson.labels[index] for lesson in lessons if index < len(lesson.labels)]
    answers = np.array([lesson.answers[index] for lesson in lessons if index < len(lesson.answers)])
    possible, right = torch.from_numpy(answers).unbind(dim=1) if len(answers) else torch.empty(2, 0)
    return Step(torch.tensor(labels), possible, right)


def grouped(lessons: Sequence[Lesson], chance: Random) -> Iterator[list[Lesson]]:
    """Lines of one length need no padding."""
    by_length = defaultdict(list)
    for lesson in chance.sample(lessons, len(lessons)):
        by_length[len(lesson.vectors)].append(lesson)
    groups = [alike[start : start + LINES] for alike in by_length.values() for start in range(0, len(alike), LINES)]
    yield from chance.sample(groups, len(groups))
