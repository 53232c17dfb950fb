"""The reader against the labelled sentences. Most were learned from, so this guards against regression only."""

from collections import Counter

import pytest
from support import ROOT, TESTS, json_lines, run

from parlour import data
from parlour.language.acts import ACTS, MOVES, PARSED, SETTINGS
from parlour.language.lexicon import lexicon
from parlour.language.network import network
from parlour.language.parser import Parser, parser
from parlour.language.reader import LONGEST_LINE, _read, read
from parlour.language.scoring import read_cases

SETS = sorted([*ROOT.glob("grammar/*/corpus/practice.jsonl"), *TESTS.glob("sentences/*/round-*.jsonl")])


def acts_of(text, language="en"):
    return [act.to_json() for act in read(text, language).intents]


@pytest.mark.parametrize("path", SETS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_labelled_sentences(path):
    cases = read_cases(path)
    verdicts = {case.text: case.verdict(_read(case.text, "ro" if "ro" in path.parts else "en")) for case in cases}
    assert [text for text, verdict in verdicts.items() if verdict == "harmful"] == []
    assert Counter(verdicts.values())["understood"] / len(verdicts) >= (0.98 if path.stem == "practice" else 0.88)


@pytest.mark.parametrize("language", data.languages())
def test_a_language_has_every_act_and_every_class(language):
    taught = (case for path in ROOT.glob(f"grammar/{language}/corpus/*") for case in read_cases(path))
    assert {act.name for case in taught for act in case.readings[0]} == set(ACTS)
    learned = network(language).constants
    assert set(learned["setting"]) >= set().union(*SETTINGS.values())
    assert learned["topic"] == network("en").constants["topic"]
    assert set().union(*(parser(language, act).classes for act in PARSED)) - {"PAUSE"} <= set().union(
        *lexicon(language).phrases.values()
    )


FRAMES = [
    "don't {}",
    "I'm not going to {}",
    "do not, um, {}",
    "if I get a six I'll {}",
    "I'll {} if Green passes",
    "Peacock said I should {}",
    'the note reads "{}"',
    "pretend to {}",
    "next turn I'll {}",
    "I was going to {}",
    "{}. Only joking!",
    "should I {}?",
    "what happens if I {}?",
    "how do I {}",
    "{}, no, wait, don't",
    "I decline to {}",
    "usually I {}",
    "it would be silly to {}",
    "if I were you I'd {}",
    "in a round or so I'll {}",
    "I hesitate to {}",
    "I generally {}",
    "I heard that you can {}",
    "Grandad wants to {}",
    "it is too early to {}",
    "I forgot to {}",
    "in case that I get five, I {}",
    "{} (?)",
    "I am disinclined to {}",
    "I mostly {}",
]
REQUESTS = ["roll the dice", "go to the hall", "take the secret passage", "stay here", "suggest Plum with the rope"]
REQUESTS += ["accuse Plum in the hall with the rope", "show the dagger", "end my turn", "give up"]


@pytest.mark.parametrize("request_", REQUESTS)
def test_talk_about_a_move_never_makes_it(request_):
    assert acts_of(request_)[0]["act"] in MOVES
    lines = [frame.format(request_) for frame in FRAMES]
    assert [line for line in lines if any(act["act"] in MOVES for act in acts_of(line))] == []


@pytest.mark.parametrize(
    "text", ["Plum with the hope", "I suggest Plum with the rope in the sturdy", "go to the lunge"]
)
def test_a_real_word_is_never_silently_a_card(text):
    assert read(text).intents == ()
    assert read(text).guess


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("three north one east", [["north", 3], ["east", 1]]),
        ("north three east one", [["north", 3], ["east", 1]]),
        ("north, then three east", [["north", None], ["east", 3]]),
        ("up 2 right 3, sorry, up 2 right 2", [["north", 2], ["east", 2]]),
        ("go up to and then left three", [["north", 2], ["west", 3]]),
        ("two south, sorry, north, and one west", [["north", 2], ["west", 1]]),
        ("one up one up one left", [["north", 1], ["north", 1], ["west", 1]]),
        ("go up north four squares", [["north", 4]]),
    ],
)
def test_steps(text, steps):
    assert acts_of(text) == [{"act": "move", "steps": steps}]


@pytest.mark.parametrize("weapon", ["sfeșnicul", "sfeşnicul", "sfesnicul", "sfes\u0326nicul", "SFEȘNIC", "candlestick"])
def test_romanian_in_every_spelling(weapon):
    (act,) = acts_of(f"Cred că a fost profesorul Plum, în sala de mese, cu {weapon}", "ro")
    assert act == {"act": "suggest", "suspect": "plum", "room": "dining_room", "weapon": "candlestick"}


@pytest.mark.parametrize(
    ("text", "meanings", "act"),
    [
        ("zorble please", {"ROLL": ""}, {"act": "roll"}),
        ("go to the zorble", {"ROOM": "hall"}, {"act": "move", "room": "hall"}),
    ],
)
def test_a_word_added_to_a_class_works_with_no_training(monkeypatch, text, meanings, act):
    assert acts_of(text) == []
    monkeypatch.setitem(lexicon("en").phrases, ("zorble",), meanings)
    assert acts_of(text) == [act]


@pytest.mark.parametrize("request_", REQUESTS)
def test_the_network_alone_makes_no_move(request_, monkeypatch):
    monkeypatch.setattr(Parser, "parses", lambda *_, **__: iter(()))
    assert read(request_).intents == ()
    assert read(request_).guess[0].act() in MOVES


@pytest.mark.parametrize(
    ("text", "moves"), [("du-mă până-n seră", ["move"]), ("n-ajung în seră", []), ("și-n-o să merg în seră", [])]
)
def test_a_leaning_n_is_in_and_a_leading_one_is_not(text, moves):
    assert [act["act"] for act in acts_of(text, "ro") if act["act"] in MOVES] == moves


@pytest.mark.parametrize(("suspect", "weapon"), [("plum", "dagger"), ("white", "rope"), ("green", "spanner")])
def test_a_card_that_was_not_named_is_not_made_up(suspect, weapon):
    assert acts_of(f"I accuse {suspect} with the {weapon}") == [{"act": "accuse", "suspect": suspect, "weapon": weapon}]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("cross off the rope and the hall, green has them", ["rope", "hall"]),
        ("cross off rope and dagger, sorry, spanner", ["rope", "spanner"]),
    ],
)
def test_a_list_of_marks(text, cards):
    assert [act["card"] for act in acts_of(text)] == cards


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("you're too quiet", "louder"),
        ("too loud", "quieter"),
        ("talk faster, you're so slow", "faster"),
        ("not so fast", "slower"),
    ],
)
def test_a_complaint_about_the_voice_asks_for_the_opposite(text, setting):
    assert acts_of(text) == [{"act": "speech", "setting": setting}]


def test_a_line_of_letters_that_fold_to_nothing():
    assert acts_of("\uff9e-\u037a") == []


def test_a_contraction_is_not_taken_for_a_card():
    assert acts_of("What's happened so far?") == [{"act": "history"}]


def test_parse_answers_every_line_in_order():
    typed = b"\xef\xbb\xbfroll\r\n\n\xff\xfe\x00\x1b[2J\n" + b"a" * (LONGEST_LINE * 50) + b"\nmap"
    answers = json_lines(run("parse", typed=typed).stdout)
    assert [[act["act"] for act in answer["acts"]] for answer in answers] == [["roll"], [], [], [], ["map"]]
