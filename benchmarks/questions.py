"""Scores rounds of questions, and lists the misses.

    uv run python benchmarks/questions.py tests/questions/en/round-01 ...

Only a round that nothing has been mended on gives a fair score.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support import json_lines, verdicts_on

with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
    for folder in map(Path, sys.argv[1:]):
        situation = json.loads((folder / "situation.json").read_text("utf-8"))
        cases, verdicts = json_lines((folder / "questions.jsonl").read_text("utf-8")), Counter()
        for case, verdict in verdicts_on(situation, cases, folder.parent.name):
            verdicts[verdict] += 1
            if verdict != "right":
                print(f"{verdict}: {case}")
        shares = ", ".join(f"{name} {verdicts[name] / len(cases):.1%}" for name in ("right", "declined", "wrong"))
        print(f"{folder}: {shares}, moved {verdicts['moved']}")
