"""The second network: what it may choose, and what it may not do. `benchmarks/gists.py` scores every line."""

from collections import Counter

import pytest
from chatting import lines, moment, verdict
from staging import played

from parlour.language.gists import gists, read_written
from parlour.language.network import network
from parlour.language.reader import read


@pytest.mark.parametrize("language", ["en", "ro"])
def test_chatty_lines_that_were_not_learned_from(language):
    verdicts = Counter(verdict(*line, language) for line in list(lines(language))[::5])
    assert verdicts["right"] >= 0.68 * verdicts.total()
    assert verdicts["wrong"] <= 0.12 * verdicts.total()
    assert verdicts["unwanted"] <= 0.025 * verdicts.total()


@pytest.mark.parametrize("language", ["en", "ro"])
def test_every_gist_has_been_learned(language):
    assert set(network(language, "gists").labels) == gists().keys()


def test_a_line_under_no_gist_is_named(tmp_path):
    (tmp_path / "lines.txt").write_text("## goo\nto the [hall]\n")
    with pytest.raises(ValueError, match="to the"):
        list(read_written([tmp_path / "lines.txt"]))


def test_a_change_that_no_rule_has_read_is_only_a_guess():
    reading = read("I'd like them to put up more of a fight", moment=moment("turn", "en"))
    assert (reading.intents, [each.to_json() for each in reading.guess]) == ((), [{"act": "option", "setting": "hard"}])


@pytest.mark.parametrize(
    ("scene", "line", "reply"),
    [
        ("D", "who's the dead guy, anyway? I missed the start", "Sir Ambrose"),
        ("D", "what do those little ticks and dashes in the grid stand for", "holds the card"),
        ("D", "what are the chances that it was the rope please", "the rope is in the envelope"),
        ("D", "what are the odds that Mustard has the dagger", "Mustard holds the dagger is"),
        ("D", "which is the better bet for me, the hall or the dining room?", "I would go to"),
        ("D", "am I getting anywhere with this, how close am I?", "you are down to"),
        ("D", "are the computer players cheating?", "Nobody cheats"),
        ("D", "order me a pizza", "no such thing"),
        ("D", "read me the distance to every room", "Nearest first"),
        ("D", "Pencil Mustard in as probably holding Plum.", "Plum down as held by Colonel Mustard"),
        ("G", "same room again, this time Scarlett and the rope", "with the rope, in the Ballroom"),
        ("D", "mi se pare aranjat, prea le iese tot și tot", "Nimeni nu trișează"),
        ("D", "ce șanse sunt să fie frânghia în plic?", "să fie în plic"),
    ],
)
def test_what_is_heard_is_answered(scene, line, reply):
    assert reply in played(scene, line, "ro" if "ș" in line else "en")[1]


@pytest.mark.parametrize(
    "line",
    [
        "I visited the lounge right at the start",
        "I'll wander over to the billiard room in due course",
        "If this theory flops I'm resigning",
        "throw axe at dwarf",
        "🎲",
        "Back down the passage and test Green with the lead pipe. Actually no, roll instead, I need new rooms.",
        "I'd like to make mustard from scratch",
    ],
)
def test_a_gist_makes_no_move_of_talk(line):
    assert not read(line, moment=moment("turn", "en")).intents


def test_sounds_good_is_a_yes_and_no_wish_for_sounds():
    assert [each.act() for each in read("sure, sounds good", moment=moment("offer", "en")).intents] == ["yes"]


def test_one_more_game_before_bed_does_not_quit():
    reading = read("Ultima și mă duc la culcare. Amestecă și împarte!", "ro", moment=moment("over", "ro"))
    assert (reading.intents, [each.act() for each in reading.guess]) == ((), ["new_game"])


def test_the_closest_of_some_rooms_is_not_the_closest_of_all():
    line = "Only the library, the hall and the study remain. I make for whichever is closest."
    assert played("D", line, "en")[0] != "move dining_room"


def test_a_remark_before_a_card_is_shown_is_no_suggestion():
    line = "Good heavens, I think I may be the murderer. With a trembling hand I pass her the candlestick."
    assert played("C", line, "en")[0] == "show candlestick"
