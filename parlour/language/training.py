"""Learns `grammar/<language>/learned/` from labelled sentences.

uv run --group train python -m parlour.language.training en tests/sentences/en/*.jsonl
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from parlour import data
from parlour.language.acts import NOTHING, SEVERAL
from parlour.language.clauses import Clause
from parlour.language.division import division_features, divisions, for_one_act
from parlour.language.features import Features, line_features, parse_features
from parlour.language.guards import divide
from parlour.language.model import BIAS, SCALE, Model
from parlour.language.reader import candidates
from parlour.language.scoring import Case, read_cases
from parlour.language.spelling import speller
from parlour.language.tokens import tokenise, words_of

FOLDS = 5
SLIGHTEST = 0.06  # weights nearer to zero are left out of the file
HARM_WEIGHT = 3.0


class Example(NamedTuple):
    features: Features
    label: str
    weight: float = 1


def fit(examples: Sequence[Example], freedom: float) -> str:
    """Logistic regression, as the text that `Model` reads. A feature seen once is noise, unless it is a whole line."""
    features, labels, weights = zip(*examples, strict=True)
    seen = Counter(name for names in features for name in names)
    vectoriser = DictVectorizer().fit([{name: 1 for name, times in seen.items() if times > 1 or name[0] == "="}])
    fitted = LogisticRegression(C=freedom, solver="newton-cg", tol=2e-4)
    fitted.fit(vectoriser.transform(features), labels, sample_weight=weights)
    table = np.column_stack([fitted.coef_, fitted.intercept_]).T
    if table.shape[1] == 1:
        table = np.column_stack([0 * table, table])
    lines = [" ".join(fitted.classes_)]
    for name, row in zip([*vectoriser.feature_names_, BIAS], table, strict=True):
        if pairs := [f"{label} {round(row[label] * SCALE)}" for label in np.flatnonzero(abs(row) >= SLIGHTEST)]:
            lines.append(f"{name}\t{' '.join(pairs)}")
    return "\n".join(lines) + "\n"


def label_of(case: Case) -> str:
    acts = case.readings[0]
    if not acts:
        return NOTHING
    if len(acts) > 1:
        return SEVERAL if {act.name for act in acts} not in ({"mark"}, {"unmark"}) else acts[0].name
    act = acts[0]
    if act.name in ("speech", "detail", "option") and act.get("setting"):
        return f"{act.name}:{act.get('setting')}"
    return "history:me" if act.name == "history" and act.get("suspect") == "me" else act.name


def _vocabulary(language: str, cases: Sequence[Case]) -> str:
    texts = (case.text for case in cases if case.tag != "typo")
    counts = Counter(
        word.text for text in texts for word in words_of(text, language, mend=False) if word.text.isalpha()
    )
    is_real = speller(language).is_listed
    return "".join(f"{word}\n" for word, times in counts.most_common() if times > 1 and is_real(word))


def _for_the_judge(language: str, case: Case, clauses: list[Clause], chances: dict[str, float]) -> Iterator[Example]:
    chances = for_one_act(chances)
    for parse in candidates(language, clauses, chances) if label_of(case) != SEVERAL else ():
        features = parse_features(parse, clauses, chances[parse.act.name], speller(language).common)
        yield Example(
            features,
            "right" if case.accepts([parse.act]) else "wrong",
            HARM_WEIGHT if case.is_harmed_by(parse.act) else 1,
        )


def _for_the_divider(case: Case, clauses: list[Clause], chances: dict[str, float], topic: Model) -> Iterator[Example]:
    right = [[act.name for act in acts] for acts in case.readings]
    for runs in divisions(clauses, chances, lambda run: topic.chances(line_features(run))):
        names = [run.label.partition(":")[0] for run in runs]
        yield Example(division_features(runs, chances), "right" if names in right else "wrong")


def train(language: str, cases: Sequence[Case]) -> None:
    folder = data.folder("grammar") / language / "learned"
    folder.mkdir(exist_ok=True)

    def write(name: str, text: str) -> None:
        (folder / name).write_text(text, encoding="utf-8", newline="\n")

    write("vocabulary.txt", _vocabulary(language, cases))
    lines = [(case, clauses) for case in cases if (clauses := divide(tokenise(case.text, language)))]
    topics = [Example(line_features(clauses), label_of(case)) for case, clauses in lines]
    # The judge and the divider must learn from a loose reader that has never seen the line, as in play.
    folds = [index // 2 % FOLDS for index in range(len(lines))]  # neighbours are often written as a pair
    parts = ([example for example, own in zip(topics, folds, strict=True) if own != fold] for fold in range(FOLDS + 1))
    *texts, whole = Parallel(n_jobs=2)(delayed(fit)(part, freedom=6) for part in parts)
    strangers = [Model(text) for text in texts]
    judged, divided, asked = list[Example](), list[Example](), list[Example]()
    for (case, clauses), example, fold in zip(lines, topics, folds, strict=True):
        chances = strangers[fold].chances(example.features)
        judged += _for_the_judge(language, case, clauses, chances)
        divided += _for_the_divider(case, clauses, chances, strangers[fold])
        asked += [Example(example.features, act.get("topic")) for act in case.readings[0] if act.get("topic")]
    write("topic.tsv", whole)
    write("judge.tsv", fit(judged, freedom=0.12))
    write("divider.tsv", fit(divided, freedom=0.5))
    write("rules.tsv", fit(asked, freedom=6))


if __name__ == "__main__":
    train(sys.argv[1], [case for path in sorted(sys.argv[2:]) for case in read_cases(Path(path))])
