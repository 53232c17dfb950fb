"""A linear model, read from the text file that `parlour.language.training` writes."""

from bisect import bisect_left
from functools import cache
from math import exp

from parlour import data
from parlour.language.features import Features

BIAS = "<bias>"
SCALE = 100  # weights are stored as whole hundredths


class Model:
    """The first line lists the labels. Each other is a feature, a tab, and pairs of label number and weight."""

    def __init__(self, text: str) -> None:
        heading, *self._rows = text.split("\n")
        self.labels = heading.split()
        self._rows.sort()  # nearly in order already; searching them saves building a table at every start

    def _weights(self, name: str) -> str:
        key = name + "\t"
        row = self._rows[min(bisect_left(self._rows, key), len(self._rows) - 1)]
        return row[len(key) :] if row.startswith(key) else ""

    def chances(self, features: Features) -> dict[str, float]:
        scores = [0.0] * len(self.labels)
        for name, value in {**features, BIAS: 1}.items():
            numbers = map(int, self._weights(name).split())
            for label, weight in zip(numbers, numbers, strict=True):
                scores[label] += weight * value
        best = max(scores)
        shares = [exp((score - best) / SCALE) for score in scores]
        total = sum(shares)
        return {label: share / total for label, share in zip(self.labels, shares, strict=True)}


@cache
def model(language: str, name: str) -> Model:
    return Model(data.read_text(data.folder("grammar") / language / "learned" / f"{name}.tsv"))
