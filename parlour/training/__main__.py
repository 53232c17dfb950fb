"""`python -m parlour.training en`: see docs/languages.md."""

import gc
from argparse import ArgumentParser
from random import Random

from parlour import data
from parlour.language.arrays import write_arrays
from parlour.language.phrases import folder_of
from parlour.language.scoring import read_cases
from parlour.rules.edition import load_edition
from parlour.training.batches import Vocabulary
from parlour.training.examples import example_of, reworded
from parlour.training.fitting import train
from parlour.training.manifest import write_manifest
from parlour.training.vectors import word_vectors


def main() -> None:
    parser = ArgumentParser(description="Learns grammar/<language>/learned/ from grammar/<language>/corpus/.")
    parser.add_argument("language", choices=sorted(path.parent.name for path in folder_of("").glob("*/corpus")))
    language = parser.parse_args().language
    gc.disable()  # the examples are millions of objects, with no cycles
    folder, deck = folder_of(language), load_edition().deck
    plan = data.read_toml(folder / "training.toml")
    cases = [case for path in sorted(folder.glob("corpus/*.jsonl")) for case in read_cases(path)]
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
    write_manifest(language, len(cases))


if __name__ == "__main__":
    main()
