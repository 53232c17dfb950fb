"""`python -m parlour.training en`: see docs/languages.md."""

import gc
from argparse import ArgumentParser
from collections.abc import Sequence
from random import Random

import torch

from parlour import data
from parlour.language.arrays import read_arrays, write_arrays
from parlour.language.phrases import folder_of
from parlour.language.reader import language_of
from parlour.language.scoring import Case, read_cases
from parlour.language.tagger import MOST_PIECES, Cutter
from parlour.language.words import split
from parlour.rules.edition import load_edition
from parlour.training import gists
from parlour.training.batches import Vocabulary
from parlour.training.examples import example_of, reworded
from parlour.training.fitting import train
from parlour.training.gists import Example, names_of, one_pass
from parlour.training.manifest import checksum, write_manifest
from parlour.training.marked import read_marked
from parlour.training.tuning import Model, pieces_of, tune
from parlour.training.vectors import word_vectors


def main() -> None:
    parser = ArgumentParser(description="Learns grammar/<language>/learned/ from grammar/<language>/corpus/.")
    parser.add_argument("language", choices=sorted(path.parent.name for path in folder_of("").glob("*/corpus")))
    parser.add_argument("--gists", action="store_true", help="keep the first network, and train only the tagger")
    parser.add_argument("--further", type=int, metavar="PASSES", help="tune the present tagger for so many more passes")
    arguments = parser.parse_args()
    language = arguments.language
    cases = [case for path in sorted(folder_of(language).glob("corpus/*.jsonl")) for case in read_cases(path)]
    if not (arguments.gists or arguments.further):
        _learn_acts(language, cases)
    begun_from = checksum(folder_of(language) / "learned" / "tagger.npy") if arguments.further else ""
    write_manifest(language, len(cases), _learn_gists(language, cases, arguments.further), begun_from)


def _learn_acts(language: str, cases: Sequence[Case]) -> None:
    gc.disable()  # the examples are millions of objects, with no cycles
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
    gc.enable()


def _learn_gists(language: str, cases: Sequence[Case], further: int | None) -> int:
    """Returns how many lines were written for them."""
    folder, deck, chance = folder_of(language), load_edition().deck, Random(language)
    plan, speller = data.read_toml(folder / "training.toml"), language_of(language, deck).speller
    exact, loose = (list(read_marked(sorted(folder.glob(f"corpus/{name}/*.txt")))) for name in ("wishes", "gists"))
    texts = [line.text for line in (*exact, *loose)]
    words = [word for text in texts for word in (*text.lower().split(), *(each.text for each in split(text, language)))]
    torch.manual_seed(0)
    model = Model(plan["encoder"], pieces_of(plan["encoder"], language, words), names_of(deck))
    cutter = Cutter([*model.pieces])

    def examples() -> list[Example]:
        made = (gists.example_of(line, speller, cutter, chance) for line in one_pass(exact, loose, cases, chance))
        return [each for each in made if each.gists and len(each.encoded.pieces) <= MOST_PIECES]

    if further:
        model.take_up(read_arrays(folder / "learned" / "tagger.npy"))
    tune(model, examples, further or plan["gist_passes"], chance)
    write_arrays(folder / "learned" / "tagger.npy", model.arrays())
    return len(texts)


if __name__ == "__main__":
    main()
