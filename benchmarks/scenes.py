"""How chatty lines fare at the moments of a turn: `python benchmarks/scenes.py [-v] [-a] LANGUAGE [ROUND ...]`.

`-v` lists the misses, and `-a` the replies to the lines that only ask, which no program can judge.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from staging import played, rounds, verdict

if __name__ == "__main__":
    language, *chosen = (each for each in sys.argv[1:] if each[0] != "-")
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for name, cases in rounds(language):
            if chosen and name.rpartition("-")[2] not in chosen:
                continue
            verdicts = Counter()
            for scene, line, wanted in cases:
                done, reply = played(scene, line, language)
                judged, only_asks = verdict(wanted, done), wanted.startswith("ask")
                verdicts["left alone" if only_asks and judged == "right" else judged] += 1
                if ("-v" in sys.argv and judged != "right") or ("-a" in sys.argv and only_asks):
                    print(f"{judged} {scene} | {line} | {wanted} | {done} | {' '.join(reply.split())[:130]}")
            print(name, dict(verdicts.most_common()))
