"""What several test files share."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

from parlour.keyboard import Keyboard
from parlour.referee import Referee
from parlour.rules.actions import Accuse, EndTurn, Move, Passage, Roll, Show, Suggest
from parlour.rules.cards import Theory
from parlour.rules.edition import load_edition
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import Settings, user_folder
from parlour.table.storage import Storage
from parlour.table.table import Table

UK = load_edition()
CARDS, KINDS, (SUSPECTS, WEAPONS, ROOMS) = UK.deck.cards, UK.deck.kinds, UK.deck.kinds.values()
TESTS = Path(__file__).parent
ROOT = TESTS.parent
COMMAND = [sys.executable, "-m", "parlour"]
HINTS = {"en": ("what should I do?", "do that"), "ro": ("ce să fac?", "fă asta")}
FAMILY = """Parlour edition 1
# Christmas
suspects:
  Scarlett = Auntie Jo, Joanna (she)
  Mustard = Grandad, Gramps (he)
weapons:
  rope = fairy lights, tinsel
rooms:
  library = Dad's shed, shed
"""
DEAL = {
    "envelope": ["plum", "rope", "library"],
    "hands": {
        "scarlett": ["green", "candlestick", "kitchen", "hall", "billiard_room"],
        "mustard": ["scarlett", "peacock", "dagger", "lounge", "ballroom"],
        "white": ["mustard", "lead_pipe", "revolver", "study"],
        "green": ["white", "spanner", "conservatory", "dining_room"],
    },
}


def run(*arguments, typed="", **options):
    typed = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=typed, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class Game(Keyboard):
    """A keyboard that lets a test look behind the door."""

    def __init__(self, record, settings=None, storage=None, for_a_program=False):
        storage = storage or Storage(Shelf(user_folder("data")))
        self.table = Table(record, settings or Settings(), storage, for_a_program=for_a_program)
        super().__init__(self.table, handovers=not for_a_program)


def new_game(seed=1, setup=None, autosave=False, for_a_program=False, **settings):
    chosen = Settings(**settings)
    record = Record.dealt(chosen, seed, Setup.from_json(setup or {}, chosen.box))
    return Game(record, chosen, Storage(Shelf(user_folder("data")), autosave), for_a_program)


@cache
def question_rounds(language):
    """Each round's situation, with its cases."""
    folders = sorted((TESTS / "questions" / language).iterdir())
    texts = [[(each / name).read_text("utf-8") for name in ("situation.json", "questions.jsonl")] for each in folders]
    return [(json.loads(situation), json_lines(cases)) for situation, cases in texts]


def game_in(situation, language):
    people = situation["people"]
    game = new_game(
        1, situation["setup"], for_a_program=True, people=people, opponents=0, assist="deduce", lang=language
    )
    for line in situation["said"]:
        game.say(line)
    assert game.to_json()["position"] == situation["position"]
    return game


def verdicts_on(situation, cases, language):
    """Yields each case, with right, declined, wrong or moved."""
    game = game_in(situation, language)
    start = game.to_json()
    for case in cases:
        for line in filter(None, (case.get("before"), case["text"])):
            game.say(line)
        now = game.to_json()
        is_right = _in_any_order(now.get("answer")) == _in_any_order(case.get("answer"))
        is_declined = "answer" in case and not now["understood"]
        has_moved = now["awaiting"] not in (start["awaiting"], "answer") or now["position"] != start["position"]
        has_moved |= now["place"] != start["place"]
        yield case, "moved" if has_moved else "declined" if is_declined else "right" if is_right else "wrong"
        if has_moved or now["awaiting"] == "answer":
            game = game_in(situation, language)


def _in_any_order(value):
    return sorted(value) if isinstance(value, list) else (type(value), value)


def text_of(lines):
    return "\n".join(line.text for line in lines)


def follow_hints(game, lines=("what should I do?", "do that"), limit=400):
    """Plays to the end on the game's own advice, and yields each line typed with its reply."""
    for _ in range(limit):
        awaiting = game.status.awaiting
        if awaiting == "over":
            return
        for typed in [{"en": "yes", "ro": "da"}[game.preferences.lang]] if awaiting == "answer" else lines:
            yield typed, game.say(typed)
    raise AssertionError("the game did not end")


def words_heard(seed, **settings):
    """By ear: up to the first decision, and then in each round. The moves are the hints', which are not counted."""
    game = new_game(seed, screen_reader=True, **settings)
    asking, *doing = HINTS[game.preferences.lang]
    counts = [len(text_of(game.opening).split()), 0]
    for typed, reply in follow_hints(game, (asking, *doing)):
        counts[-1] += len(text_of(reply).split()) * (typed != asking)
        counts += [0] * any(line.cue == "turn" for line in reply)
    return counts[:-1]


def random_action(view, chance):
    """Any action at all, legal or not."""
    theory = Theory(*(chance.choice(cards) for cards in KINDS.values()))
    near = list(view.public.moves(view.public.throw or 6).near) or ["hall"]
    rooms = [place for place in near if isinstance(place, str)]
    actions = [Roll(), Passage(), EndTurn(), Show(chance.choice(view.showable or CARDS)), Suggest(theory)]
    actions += [Move(chance.choice(near)), Move(chance.choice(rooms or near))]
    actions += [Suggest(theory._replace(room=view.room or "hall"))] * 4
    return Accuse(theory) if chance.random() < 0.004 else chance.choice(actions)


def random_referee(seed, level="normal"):
    chance = Random(seed)
    seats = sorted(chance.sample(SUSPECTS, chance.randint(2, 6)), key=SUSPECTS.index)
    options = Options(chance.choice([1, 2]), chance.choice(["scarlett", "highest"]), seed % 3 == 0, seed % 4 == 0)
    return Referee(deal(UK, seats, options, seed, Setup()), dict.fromkeys(seats, level), seed)


def views_during(referee):
    """Plays a game of computers, yielding the view of whoever is about to act."""
    while not referee.public.winner:
        seat = referee.public.awaited
        yield referee.view(seat)
        referee.play_for(seat, referee.levels[seat])
