"""Scores the reader on labelled sentences, and lists the misses.

    uv run python benchmarks/understanding.py [--grammar-only] FILE...

The language is the name of the file's folder. Only a file that nothing has been mended on gives a fair score.
"""

import sys
from collections import Counter
from pathlib import Path

from parlour.language.reader import read
from parlour.language.scoring import read_cases

for path in (Path(argument) for argument in sys.argv[1:] if argument != "--grammar-only"):
    verdicts, stray = Counter(), []
    for case in read_cases(path):
        reading = read(case.text, path.parent.name, grammar_only="--grammar-only" in sys.argv).to_json()
        verdicts[verdict := case.verdict(reading)] += 1
        if case.readings == [[]]:
            stray.append(bool(reading["acts"] or reading.get("guess")))
        if verdict != "understood":
            print(f"{verdict}: {case.text}\n  right: {case.readings[0]}\n  read:  {reading}")
    understood, guessed = (verdicts[name] / verdicts.total() for name in ("understood", "guessed"))
    print(
        f"{path}: understood {understood:.1%}, with a guess {understood + guessed:.1%}, harmful {verdicts['harmful']};"
        f" of {len(stray)} lines that ask for nothing, {sum(stray)} got an act or a guess"
    )
