"""Learns `grammar/<language>/learned/` from labelled sentences.

uv run --group train python -m parlour.language.training en tests/sentences/en/*.jsonl
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from parlour import data
from parlour.language.clauses import Clause, divide
from parlour.language.features import Features, line_features, parse_features
from parlour.language.model import BIAS, SCALE
from parlour.language.reader import NOTHING, SEVERAL, candidates
from parlour.language.scoring import Case, read_cases
from parlour.language.spelling import speller
from parlour.language.tokens import tokenise, words_of

FOLDS = 4
SLIGHTEST = 0.06  # weights nearer to zero are left out of the file
HARM_WEIGHT = 2.0


class Learner:
    def __init__(self, examples: Sequence[Features], strength: float) -> None:
        seen = Counter(name for features in examples for name in features)
        self.vectoriser = DictVectorizer().fit(
            [{name: 1 for name, times in seen.items() if times > 1 or name[0] == "="}]
        )
        self.matrix = self.vectoriser.transform(examples)
        self.strength = strength

    def fit(self, labels: Sequence[str], rows: Any = slice(None), weights: Sequence[float] | None = None) -> Any:
        regression = LogisticRegression(C=self.strength, solver="newton-cg", tol=2e-4)
        return regression.fit(self.matrix[rows], np.array(labels)[rows], sample_weight=weights)

    def unseen_chances(self, labels: Sequence[str]) -> list[dict[str, float]]:
        """Each example's chances by a model that never saw it, which is what the judge will meet in play."""
        folds = np.arange(len(labels)) // 2 % FOLDS  # neighbours are often written as a pair
        chances: list[dict[str, float]] = [{} for _ in labels]
        for fold in range(FOLDS):
            fitted, held = self.fit(labels, folds != fold), np.flatnonzero(folds == fold)
            for index, row in zip(held, fitted.predict_proba(self.matrix[held]), strict=True):
                chances[index] = dict(zip(fitted.classes_.tolist(), row.tolist(), strict=True))
        return chances

    def write(self, fitted: Any, path: Path) -> None:
        weights = np.column_stack([fitted.coef_, fitted.intercept_]).T
        if weights.shape[1] == 1:
            weights = np.column_stack([0 * weights, weights])
        lines = [" ".join(fitted.classes_)]
        for name, row in zip([*self.vectoriser.feature_names_, BIAS], weights, strict=True):
            if pairs := [f"{label} {round(row[label] * SCALE)}" for label in np.flatnonzero(abs(row) >= SLIGHTEST)]:
                lines.append(f"{name}\t{' '.join(pairs)}")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def label_of(case: Case) -> str:
    acts = case.readings[0]
    if not acts:
        return NOTHING
    if len(acts) > 1 and {act.name for act in acts} not in ({"mark"}, {"unmark"}):
        return SEVERAL
    act = acts[0]
    if act.name in ("speech", "detail", "option") and act.get("setting"):
        return f"{act.name}:{act.get('setting')}"
    return "history:me" if act.name == "history" and act.get("suspect") == "me" else act.name


def train(language: str, cases: Sequence[Case]) -> None:
    folder = data.folder("grammar") / language / "learned"
    folder.mkdir(exist_ok=True)
    spelled_well = (case.text for case in cases if case.tag != "typo")
    counts = Counter(word.text for text in spelled_well for word in words_of(text, language, mend=False))
    real = speller(language).is_in_dictionary
    common = [word for word, times in counts.most_common() if word.isalpha() and times > (1 if real(word) else 3)]
    (folder / "vocabulary.txt").write_text("\n".join(common) + "\n", encoding="utf-8", newline="\n")

    lines = [(case, clauses) for case in cases if (clauses := divide(tokenise(case.text, language)))]
    examples, labels = [line_features(clauses) for _, clauses in lines], [label_of(case) for case, _ in lines]
    topic = Learner(examples, strength=6)
    topic.write(topic.fit(labels), folder / "topic.tsv")
    _train_judge(language, lines, topic.unseen_chances(labels), folder / "judge.tsv")

    asked = [
        (features, act.get("topic"))
        for (case, _), features in zip(lines, examples, strict=True)
        for act in case.readings[0]
        if act.get("topic")
    ]
    rules = Learner([features for features, _ in asked], strength=6)
    rules.write(rules.fit([subject for _, subject in asked]), folder / "rules.tsv")


def _train_judge(
    language: str, lines: Sequence[tuple[Case, list[Clause]]], opinions: Sequence[dict[str, float]], path: Path
) -> None:
    examples, labels, weights = [], [], []
    for (case, clauses), chances in zip(lines, opinions, strict=True):
        if label_of(case) != SEVERAL:
            chances = {label: chance / (1 - chances[SEVERAL] + 1e-9) for label, chance in chances.items()}
            for parse in candidates(language, clauses, chances):
                examples.append(parse_features(parse, clauses, chances[parse.act.name], speller(language).common))
                labels.append("right" if case.accepts([parse.act]) else "wrong")
                weights.append(HARM_WEIGHT if case.is_harmed_by(parse.act) else 1)
    judge = Learner(examples, strength=0.4)
    judge.write(judge.fit(labels, weights=weights), path)


if __name__ == "__main__":
    train(sys.argv[1], [case for path in sorted(sys.argv[2:]) for case in read_cases(Path(path))])
