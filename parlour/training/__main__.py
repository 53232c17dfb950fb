"""`python -m parlour.training en`: see docs/languages.md."""

import gc
from argparse import ArgumentParser
from collections.abc import Sequence
from random import Random

from parlour import data
from parlour.language.arrays import read_arrays, write_arrays
from parlour.language.gists import read_written
from parlour.language.phrases import folder_of
from parlour.language.scoring import Case, read_cases
from parlour.rules.edition import load_edition
from parlour.training.batches import Vocabulary
from parlour.training.examples import example_of, reworded
from parlour.training.fitting import train
from parlour.training.gists import examples_of
from parlour.training.manifest import write_manifest
from parlour.training.vectors import word_vectors


def main() -> None:
    parser = ArgumentParser(description="Learns grammar/<language>/learned/ from grammar/<language>/corpus/.")
    parser.add_argument("language", choices=sorted(path.parent.name for path in folder_of("").glob("*/corpus")))
    parser.add_argument("--gists", action="store_true", help="keep the first network, and train only the second")
    arguments = parser.parse_args()
    gc.disable()  # the examples are millions of objects, with no cycles
    language = arguments.language
    cases = [case for path in sorted(folder_of(language).glob("corpus/*.jsonl")) for case in read_cases(path)]
    if not arguments.gists:
        _learn_acts(language, cases)
    write_manifest(language, len(cases), _learn_gists(language, cases))


def _learn_acts(language: str, cases: Sequence[Case]) -> None:
    folder, deck = folder_of(language), load_edition().deck
    plan = data.read_toml(folder / "training.toml")
    vectors = word_vectors(language, plan["encoder"], [case.text for case in cases if case.tag != "typo"])
    real, more = (
        [example for case in lines if (example := example_of(case, language, deck)).words]
        for lines in (cases, reworded(cases, plan["joiners"], Random(language)))
    )
    vocabulary = Vocabulary(real, vectors)
    weights = train(vocabulary, [*map(vocabulary.encode, real)], [*map(vocabulary.encode, more)], plan["passes"])
    (folder / "learned").mkdir(exist_ok=True)
    write_arrays(folder / "learned" / "vectors.npy", vectors)
    write_arrays(folder / "learned" / "network.npy", weights)


def _learn_gists(language: str, cases: Sequence[Case]) -> int:
    """Returns how many lines were written for them."""
    folder = folder_of(language)
    written = list(read_written(sorted(folder.glob("corpus/gists/*.txt"))))
    real, more = examples_of(written, cases, language, load_edition().deck)
    first = read_arrays(folder / "learned" / "network.npy")
    vocabulary = Vocabulary(real, read_arrays(folder / "learned" / "vectors.npy"), first["features"])
    passes = data.read_toml(folder / "training.toml")["gist_passes"]
    weights = train(vocabulary, [*map(vocabulary.encode, real)], [*map(vocabulary.encode, more)], passes, first)
    write_arrays(folder / "learned" / "gists.npy", weights)
    return len(written)


if __name__ == "__main__":
    main()
