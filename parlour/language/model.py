"""A linear model, read from the text file that `parlour.language.training` writes."""

from functools import cache
from math import exp

from parlour import data
from parlour.language.features import Features

BIAS = "<bias>"
SCALE = 100  # weights are stored as whole hundredths


class Model:
    """The first line lists the labels. Each other is a feature, a tab, and pairs of label number and weight."""

    def __init__(self, text: str) -> None:
        cells = text.rstrip("\n").replace("\n", "\t").split("\t")
        self.labels = cells[0].split()
        self._rows = dict(zip(cells[1::2], cells[2::2], strict=True))

    def chances(self, features: Features) -> dict[str, float]:
        scores = [0.0] * len(self.labels)
        for name, value in {**features, BIAS: 1}.items():
            numbers = map(int, self._rows.get(name, "").split())
            for label, weight in zip(numbers, numbers, strict=True):
                scores[label] += weight * value
        best = max(scores)
        shares = [exp((score - best) / SCALE) for score in scores]
        total = sum(shares)
        return {label: share / total for label, share in zip(self.labels, shares, strict=True)}


@cache
def model(language: str, name: str) -> Model:
    return Model(data.read_text(data.folder("grammar") / language / "learned" / f"{name}.tsv"))
