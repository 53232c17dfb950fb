"""How chatty lines fare that the tagger has not learned from: `python benchmarks/wishes.py [-v] [--without] en`.

`-v` lists the misses, and `--without` leaves the tagger out.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from chatting import lines, verdict

from parlour.language import reader

if __name__ == "__main__":
    language = sys.argv[-1]
    if "--without" in sys.argv:
        reader.with_wishes = lambda reading, *_: reading
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for folder in ("wishes", "gists"):
            verdicts = Counter()
            for line in lines(folder, language):
                verdicts[judged := verdict(line, language)] += 1
                if "-v" in sys.argv and judged != "right":
                    print(f"{judged} | {'+'.join(line.gists)} | {line.moment[0]} | {line.text}")
            shares = (f"{name} {count / verdicts.total():.1%}" for name, count in verdicts.most_common())
            print(f"{folder}, {verdicts.total()} lines:", ", ".join(shares))
