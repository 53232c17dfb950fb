"""Seeded fuzzers. The tests run a small share; `python tests/fuzzing.py 100000` runs them in full."""

import base64
import json
import os
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random

from support import ROOT, SUSPECTS, UK, Game, follow_hints, new_game

from parlour import intents
from parlour.language.reader import read
from parlour.language.scoring import read_cases
from parlour.saves.format import BadSave, read_save, write_save

NOISE = [*"\0\x1b\t\n\"'*?.,;:-/\\{}%#²½٣İ\u0301\u202e\udcff🎲", "999999999999", "no", "not", "if", "or", "and", "  "]
JUNK = [None, True, -1, 0, 3, 10**30, 1.5, "", "plum", "hall", "rope", "x", [], [[]], {}, {"act": "move"}, [1, 2]]
GAME_LENGTH = 150  # lines


@cache
def sentences(language):
    return [case.text for path in sorted(ROOT.glob(f"grammar/{language}/corpus/*.jsonl")) for case in read_cases(path)]


def mangled(chance, language):
    words = " ".join(chance.sample(sentences(language), chance.randint(1, 3))).split()
    for _ in range(chance.randint(0, 4)):
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randint(0, 2)] = chance.choice([[], [chance.choice(NOISE)], words[:at][-3:] * 2])
    return " ".join(words)


def fuzz_sentences(count, seed=0):
    chance = Random(seed)
    for _ in range(count):
        language = chance.choice(["en", "ro"])
        reading = read(mangled(chance, language), language)
        for intent in reading.intents + reading.guess:
            assert intents.from_json(json.loads(json.dumps(intent.to_json())), UK.deck) == intent
        yield reading


def _spoil(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _spoil(value[key], chance)
        return value
    return json.loads(json.dumps(chance.choice(JUNK)))


def fuzz_saves(count, seed=0):
    """Yields whether each spoiled save was refused. One that opens must give its recap."""
    chance, game = Random(seed), new_game(seed)
    list(islice(follow_hints(game), 6))
    game.say("I accuse Plum")
    save = write_save(game.table.record, "x", "en")
    label, _, body = save.partition("\n")
    record = zlib.decompress(base64.b64decode(body))
    for _ in range(count):
        at = chance.randrange(len(save))
        text = save[:at] + chance.choice(NOISE) + save[at + chance.choice([0, 1, 9, 9999]) :]
        if chance.random() < 0.6:
            text = (
                label
                + base64.b64encode(zlib.compress(json.dumps(_spoil(json.loads(record), chance)).encode())).decode()
            )
        opened = None
        with suppress(BadSave):
            opened = Game(read_save(text))
            opened.say(chance.choice(["yes", "the rope", "notebook", "undo", "hint"]))
        yield opened is None


def fuzz_conversations(count, seed=0):
    """Yields each reply. Every so often the game must survive being saved and opened."""
    chance = Random(seed)
    for start in range(0, count, GAME_LENGTH):
        people = chance.sample(SUSPECTS, chance.choice([1, 1, 2, 3]))
        rules = {
            "allow_stay": chance.random() < 0.3,
            "accuse_after_any": chance.random() < 0.3,
            "dice": chance.choice([1, 2, 2]),
        }
        game = new_game(
            seed + start, people=people, lang=chance.choice(["en", "ro"]), for_a_program=chance.random() < 0.5, **rules
        )
        for _ in range(min(GAME_LENGTH, count - start)):
            language = game.preferences.lang
            helpful = {"en": ["hint", "yes", "yes", ""], "ro": ["ce să fac?", "da", "da", ""]}[language]
            yield game.say(
                chance.choice(
                    [chance.choice(helpful), chance.choice(sentences(language))] * 4 + [mangled(chance, language)]
                )
            )
            json.dumps(game.status.to_json())
        saved = read_save(write_save(game.table.record, "", "en"))
        assert saved.referee.public == game.table.referee.public


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for fuzzer in (fuzz_saves, fuzz_conversations, fuzz_sentences):
            print(fuzzer.__name__, sum(1 for _ in fuzzer(int(sys.argv[1]), seed=1)), "inputs, no crash", flush=True)
