"""Scores the reader on labelled sentences, and lists the misses: `uv run python benchmarks/understanding.py FILE...`.

The language is the name of the file's folder. Only a file that has not been learned from gives a fair score.
"""

import sys
from collections import Counter
from pathlib import Path

from parlour.language.reader import read
from parlour.language.scoring import read_cases

for path in map(Path, sys.argv[1:]):
    verdicts = Counter()
    for case in read_cases(path):
        reading = read(case.text, path.parent.name)
        verdicts[verdict := case.verdict(reading)] += 1
        if verdict != "understood":
            right = [act.to_json() for act in case.readings[0]]
            print(f"{verdict}: {case.text}\n  right: {right}\n  read:  {reading.to_json()}")
    understood, guessed = (verdicts[name] / verdicts.total() for name in ("understood", "guessed"))
    print(
        f"{path}: understood {understood:.1%}, with a guess {understood + guessed:.1%}, harmful {verdicts['harmful']}"
    )
