"""Plays one-word recordings to an accusation's read-back: `python benchmarks/answers.py WHISPER_FOLDER CLIPS_FOLDER`.

Each clip is named for its word, as in yes-01.wav. It goes through the loudness gate, between two silences.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import chain, repeat
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from recording import samples_of
from support import new_game

from parlour.speech.listener import BLOCK, SAMPLE_RATE, Listener, until_a_pause


def outcome(ears, path):
    size, clip = int(SAMPLE_RATE * BLOCK), samples_of(path)
    silence = np.zeros(size, np.float32)
    blocks = chain([silence] * 4, (clip[at : at + size] for at in range(0, len(clip), size)), repeat(silence))
    heard = until_a_pause(lambda: next(blocks), lambda sound: ears.transcribe(sound, "en", is_asked=True), bool)
    game = new_game(1)
    game.say("I accuse Plum with the rope in the hall")
    before, _ = game.status.view.log, game.say(heard)
    if game.status.view.log != before:
        return "accused" if game.status.view.envelope else "moved", heard
    return "still open" if game.status.awaiting == "answer" else "withdrawn", heard


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        ears, tallies = Listener(sys.argv[1]), defaultdict(Counter)
        for path in sorted(Path(sys.argv[2]).glob("*.wav")):
            word, (result, heard) = path.stem.partition("-")[0], outcome(ears, path)
            tallies[word if word in ("yes", "no") else "other words"][result] += 1
            if result != {"yes": "accused", "no": "withdrawn"}.get(word, "still open"):
                print(f"  {path.stem}: {result}, heard as {heard!r}")
        for word, tally in tallies.items():
            print(word, dict(tally))
