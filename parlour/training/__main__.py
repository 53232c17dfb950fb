"""`python -m parlour.training en tests/sentences/en/*.jsonl`: see docs/languages.md."""

import gc
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from parlour.language.lexicon import folder_of
from parlour.language.scoring import read_cases
from parlour.language.spelling import speller
from parlour.language.tokens import words_of
from parlour.training.batches import Course
from parlour.training.examples import example_of, reworded
from parlour.training.fitting import write_network


def vocabulary(language: str, texts: Sequence[str]) -> list[str]:
    """The real words that players use, commonest first: slips are mended towards these."""
    counts = Counter(
        word.text for text in texts for word in words_of(text, language, mend=False) if word.text.isalpha()
    )
    return [word for word, times in counts.most_common() if times > 1 and speller(language).is_listed(word)]


def main() -> None:
    parser = ArgumentParser(description="Learns grammar/<language>/learned/ from labelled sentences.")
    parser.add_argument("language")
    parser.add_argument("sentences", nargs="+", type=Path)
    parser.add_argument("--passes", type=int, default=12)
    parser.add_argument("--encoder", help="also write the word vectors, with this sentence encoder")
    arguments = parser.parse_args()
    gc.disable()  # the examples are millions of objects, with no cycles
    language, cases = arguments.language, [case for path in sorted(arguments.sentences) for case in read_cases(path)]
    folder = folder_of(language) / "learned"
    folder.mkdir(exist_ok=True)
    well_spelt = [case.text for case in cases if case.tag != "typo"]
    words = vocabulary(language, well_spelt)
    (folder / "vocabulary.txt").write_text("".join(f"{word}\n" for word in words), encoding="utf-8", newline="\n")
    if arguments.encoder:
        from parlour.training.vectors import write_vectors  # it alone needs transformers

        write_vectors(folder / "vectors.npy", language, arguments.encoder, well_spelt)
    real, more = (
        [example for text, acts in lines if (example := example_of(text, acts, language)).words]
        for lines in (((case.text, case.readings[0]) for case in cases), reworded(cases, language))
    )
    course = Course(real, folder / "vectors.npy")
    write_network(
        folder / "network.npy", course, [*map(course.lesson, real)], [*map(course.lesson, more)], arguments.passes
    )


if __name__ == "__main__":
    main()
