"""The reader against the labelled sentences. The grammar was mended on most, so this guards against regression only."""

from collections import Counter

import pytest
from support import TESTS, UK, json_lines, run

from parlour import data
from parlour.intents import catalogue
from parlour.language import chart
from parlour.language.reader import language_of, read
from parlour.language.reading import LONGEST_LINE, Moment
from parlour.language.scoring import RISKY, essence, read_cases
from parlour.seat.intent import Cost

SETS = [path for language in data.languages() for path in sorted(TESTS.glob(f"sentences/{language}/round-*"))[-4:]]
MOVES = {"roll", "move", "passage", "stay", "suggest", "accuse", "show", "end_turn", "resign"}


def acts_of(text, language="en", **options):
    return [essence(act.to_json()) for act in read(text, language, **options).intents]


def verdicts_on(path, **options):
    readings = ((case, read(case.text, path.parent.name, **options)) for case in read_cases(path))
    return Counter(case.verdict(reading.to_json()) for case, reading in readings)


@pytest.mark.parametrize("path", SETS, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.slow
def test_labelled_sentences(path):
    verdicts = verdicts_on(path)
    assert verdicts["harmful"] <= 1
    assert verdicts["understood"] / verdicts.total() >= 0.89


@pytest.mark.parametrize("language", data.languages())
def test_the_grammar_alone_understands_most_sentences(language):
    verdicts = verdicts_on([path for path in SETS if path.parent.name == language][-1], grammar_only=True)
    assert verdicts["understood"] / verdicts.total() >= 0.8


@pytest.mark.parametrize(("language", "most"), [("en", 0.03), ("ro", 0.05)])
@pytest.mark.slow
def test_talk_off_the_topic_is_seldom_taken_for_anything(language, most):
    readings = [read(case.text, language) for case in read_cases(TESTS / "sentences" / language / "off-topic.jsonl")]
    assert [each for each in readings if any(intent.act() in RISKY for intent in each.intents)] == []
    assert sum(bool(each.intents or each.guess) for each in readings) / len(readings) <= most


@pytest.mark.parametrize("language", data.languages())
def test_every_intent_has_a_rule(language):
    assert {start.name for start in language_of(language, UK.deck).grammar.starts} >= {
        name for name, kind in catalogue().items() if kind.has_a_rule
    }


def test_whatever_is_scored_as_harmful_has_a_cost():
    assert [name for name in RISKY if catalogue()[name].cost is Cost.FREE] == []


def test_parse_names_the_rule_that_matched():
    (answer,) = json_lines(run("parse", "--grammar-only", typed="go to the hall").stdout)
    assert [(act["rule"], "ROOM'hall'" in act["tree"]) for act in answer["acts"]] == [("move", True)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("show the rope, not the dagger", "show the dagger, not the rope"),
        ("go from the hall to the study", "go to the hall from the study"),
        ("no, I accuse Plum", "I accuse Plum. No, wait, don't"),
    ],
)
def test_the_grammar_reads_words_in_order(one, other):
    assert acts_of(one, grammar_only=True) not in ([], acts_of(other, grammar_only=True))


@pytest.mark.parametrize(("awaits", "act"), [(True, "no"), (False, "move")])
def test_the_moment_settles_what_n_means(awaits, act):
    assert [each["act"] for each in acts_of("n", moment=Moment(awaits_yes_or_no=awaits, choices=0))] == [act]


@pytest.mark.parametrize(
    "text",
    [
        *("confirm what, exactly?", "correct?", "could you confirm that for me?", "confirm what exactly", "yes or no?"),
        *("is that right", "sure about what", "am I sure", "ok what happens then", "yes?"),
        *("new shoes please", "x rope", "read me the last two", "move left leg", "quit smoking", "load the gun"),
        *("save the princess", "undo my shoelaces", "cross the road", "ask Plum about the rope"),
        *("my cards are Plum, the rope and the hall", "can I stab Mustard with the dagger", "talk to Scarlett"),
        *("shoot Plum with the revolver in the hall", "tell Green about the dagger", "I've seen Plum and the rope"),
    ],
)
def test_questions_and_stray_talk_change_nothing(text):
    assert [act for act in acts_of(text) if act["act"] in RISKY] == []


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


@pytest.mark.parametrize("text", [*REQUESTS, "new game", "quit", "cross off the rope", "undo", "what are my cards?"])
def test_nothing_is_done_if_the_grammar_is_bypassed(text, monkeypatch):
    assert read(text).intents
    monkeypatch.setattr(chart.Chart, "_parse_lattice", lambda _: ())
    assert read(text).intents == ()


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
