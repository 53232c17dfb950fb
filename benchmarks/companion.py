"""Scores the rounds of tests/told/, and times each reply: `python benchmarks/companion.py [-v] en 1 2`."""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from telling import told_rounds, verdicts_on

if __name__ == "__main__":
    language, *numbers = (each for each in sys.argv[1:] if each != "-v")
    for path in told_rounds(language):
        if numbers and str(int(path.stem[-2:])) not in numbers:
            continue
        verdicts, times, start = Counter(), [], time.perf_counter()
        for step, verdict, reply in verdicts_on(path, language):
            times.append(time.perf_counter() - start)
            verdicts[verdict] += 1
            if "-v" in sys.argv and verdict != "right":
                print(f"{verdict} [{step['kind']}] {step['text']}\n    {reply[:170]}")
            start = time.perf_counter()
        shares = ", ".join(f"{verdicts[each] / len(times):.1%} {each}" for each in ("right", "missed", "wrong"))
        median, p99 = np.percentile(times[1:], [50, 99]) * 1000
        print(f"{path.stem}: {len(times)} lines, {shares}; {median:.0f} ms median, {p99:.0f} ms p99")
