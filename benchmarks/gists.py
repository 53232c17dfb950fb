"""How chatty lines fare that the networks have not learned from: `python benchmarks/gists.py [-v] [--without] en`.

`-v` lists the misses, and `--without` leaves the second network out.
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
    language, verdicts = sys.argv[-1], Counter()
    if "--without" in sys.argv:
        reader.with_gists = lambda reading, *_: reading
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for text, names, at in lines(language):
            verdicts[judged := verdict(text, names, at, language)] += 1
            if "-v" in sys.argv and judged != "right":
                print(f"{judged} | {'+'.join(names)} | {at} | {text}")
    shares = (f"{name} {count / verdicts.total():.1%}" for name, count in verdicts.most_common())
    print(f"{verdicts.total()} lines:", ", ".join(shares))
