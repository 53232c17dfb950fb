"""Seeded fuzzers. The tests run a small share; `python tests/fuzzing.py 100000 [NAME …]` runs them in full."""

import base64
import json
import os
import re
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
from support import FAMILY, ROOT, SUSPECTS, UK, Game, follow_hints, game_in, json_lines, new_game, question_rounds
from telling import told_rounds

from parlour import intents
from parlour.companion.companion import Companion
from parlour.companion.saving import read_notebook
from parlour.keyboard import Keyboard
from parlour.language.reader import read
from parlour.language.scoring import read_cases
from parlour.rules.edition import load_edition
from parlour.rules.own_edition import on_one_line
from parlour.saves.format import BadSave, read_save, write_save
from parlour.seat.company import Invitation
from parlour.server.desk import Desk
from parlour.server.limits import Limits, TurnedAway
from parlour.server.party import secret_deal
from parlour.server.room import Client, Room, new_state
from parlour.server.scene import scene_of_a_companion
from parlour.server.store import Store
from parlour.settings import Preferences
from parlour.training.marked import read_marked
from parlour.wire import FROM_A_CLIENT, Hello, encode

NOISE = [*"\0\x1b\t\n\"'*?.,;:-/\\{}%#²½٣İ\u0301\u202e\udcff🎲", "999999999999", "no", "not", "if", "or", "and", "  "]
JUNK = [None, True, -1, 0, 3, 10**30, 1.5, "", "plum", "hall", "rope", "x", [], [[]], {}, {"act": "move"}, [1, 2]]
GAME_LENGTH = 150  # lines


@cache
def sentences(language):
    return [case.text for path in sorted(ROOT.glob(f"grammar/{language}/corpus/*.jsonl")) for case in read_cases(path)]


@cache
def chatty(language):
    return [line.text for line in read_marked(sorted(ROOT.glob(f"grammar/{language}/corpus/wishes/*.txt")))]


def mangled(chance, language, source=sentences, most=3):
    words = " ".join(chance.sample(source(language), chance.randint(1, most))).split()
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
            source = chance.choice([sentences, chatty])
            lines = [chance.choice(helpful), chance.choice(source(language))] * 4 + [mangled(chance, language, source)]
            yield game.say(chance.choice(lines))
            json.dumps(game.status.to_json())
        record = game.table.game  # not a puzzle that has been opened over it
        assert read_save(write_save(record, "", "en")).referee.public == record.referee.public


@cache
def told(language):
    rounds = (json_lines(path.read_text("utf-8")) for path in told_rounds(language))
    return [step["text"] for steps in rounds for step in steps]


@cache
def questions(language):
    return [case["text"] for _, cases in question_rounds(language) for case in cases]


def fuzz_questions(count, seed=0):
    """Yields each reply. No question may change the game."""
    chance = Random(seed)
    for start in range(0, count, GAME_LENGTH):
        language = chance.choice(["en", "ro"])
        game = game_in(chance.choice(question_rounds(language))[0], language)
        for _ in range(min(GAME_LENGTH, count - start)):
            yield game.say(mangled(chance, language, questions, 1))
            json.dumps(game.to_json())


def fuzz_companion(count, seed=0):
    """Yields each reply. After every line the notebook must be one that opens, and can be drawn."""
    chance = Random(seed)
    for start in range(0, count, GAME_LENGTH):
        language = chance.choice(["en", "ro"])
        steps = json_lines(chance.choice(told_rounds(language)).read_text("utf-8"))
        steps = [
            step["text"]
            for step in steps[chance.choice([at for at, each in enumerate(steps) if each["kind"] == "players"]) :]
        ]
        companion = Companion(Preferences(lang=language, assist="deduce"), chance.choice(["uk", "uk", "2016", ""]))
        keyboard, near = Keyboard(companion), steps[:40]
        for at in range(min(GAME_LENGTH, count - start)):
            source = chance.choice([lambda _, near=near: near] * 4 + [sentences, questions, told, chatty])
            yield keyboard.say(steps[at] if at < 4 and start % 4 else mangled(chance, language, source, 1))
            if companion.pad.people:
                assert read_notebook(companion.text)[0].pad == companion.pad
            json.dumps(scene_of_a_companion(companion))


def fuzz_editions(count, seed=0):
    """Yields whether each spoiled file was refused. Now and then, one that is taken is played."""
    chance = Random(seed)
    for number in range(count):
        pieces = re.split(r"(\W)", FAMILY)
        for _ in range(chance.randint(1, 4)):
            pieces[chance.randrange(len(pieces))] = chance.choice([*NOISE, *pieces, "=", "|", "yes", "hall", "the", ""])
        try:
            name = load_edition(on_one_line("".join(pieces)) + " |").name
        except ValueError:
            yield True
            continue
        if number % 50 == 0 and load_edition(name).has_board:
            list(islice(follow_hints(new_game(edition=name), limit=4), 2))
        yield False


def fuzz_messages(count, seed=0):
    """Yields whether each spoiled message was refused. The rest are given to a table, as the socket would."""
    chance, store = Random(seed), Store(Path(tempfile.mkdtemp()) / "tables.sqlite3")
    opening = {
        "friends": 0,
        "settings": {"level": "easy", "edition": "us", "opponents": 2},
        "puzzle": None,
        "companion": False,
    }
    hello = {
        "type": "hello",
        "key": "k" * 16,
        "sit": True,
        "suspect": "plum",
        "after": 0,
        "pending": "1",
        "opening": opening,
    }
    hello |= {"preferences": {"lang": "en", "name": "Ann", "rate": 180, "voice": 1}, "changes": {"speak": False}}
    room = client = None
    for number in range(count):
        said = {
            "type": "say",
            "id": str(number),
            "text": chance.choice(["yes", "hint", "roll"]),
            "after": 0,
            "chat": False,
        }
        text = json.dumps(_spoil(json.loads(json.dumps(chance.choice([hello, said]))), chance))
        try:
            message = FROM_A_CLIENT.decode(text[: chance.choice([None] * 9 + [chance.randrange(len(text))])])
            if isinstance(message, Hello) and message.opening and (not room or number % 20 == 0):
                state, invitation, room = new_state(message.opening), Invitation("", str(number), True), None
                made = (
                    Desk(store, Limits(), invitation, state)
                    if state.notebook is not None
                    else Room(store, Limits(), secret_deal, invitation, state, "k")
                )
                message.sit, client = True, Client("k", chance.random() < 0.5, "en")
                made.greet(client, message, [])
                room = made
            elif room:
                for _, reply in (room.greet if isinstance(message, Hello) else room.say)(client, message, [client]):
                    encode(reply)
            yield False
        except (msgspec.MsgspecError, TurnedAway):
            yield True
    store.close()


FUZZERS = (fuzz_saves, fuzz_editions, fuzz_messages, fuzz_companion, fuzz_questions, fuzz_conversations, fuzz_sentences)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for fuzzer in (each for each in FUZZERS if each.__name__[5:] in (sys.argv[2:] or [each.__name__[5:]])):
            print(fuzzer.__name__, sum(1 for _ in fuzzer(int(sys.argv[1]), seed=1)), "inputs, no crash", flush=True)
