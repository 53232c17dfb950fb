"""Chatty lines at the moments of a turn. `benchmarks/scenes.py` scores every round."""

from collections import Counter

import pytest
from staging import played, rounds, verdict


@pytest.mark.parametrize("language", ["en", "ro"])
def test_the_answer_to_the_prompt_is_found_among_asides(language):
    _, cases = next(rounds(language))
    verdicts = Counter(verdict(wanted, played(scene, line, language)[0]) for scene, line, wanted in cases[::2])
    assert verdicts["unwanted"] == 0
    assert verdicts["right"] >= 0.9 * verdicts.total()


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("B", "Plum, rope, ballroom? Tosh"),
        ("B", "Nice move, Scarlett"),
        ("B", "I'd rather die than suggest Mrs White with the wrench in the ballroom"),
        ("B", "Plum with the rope. Is that allowed?"),
        ("C", "will green and white see it too"),
        ("C", "He's a bit green, only started the job on Monday"),
        ("D", "I flatly refuse to accuse Green, revolver, conservatory"),
        ("D", "Next turn, go to the hall"),
        ("D", "Go to the hall. Just kidding"),
        ("D", "If Mustard moves off, I'll go to the hall"),
        ("D", "steps to dinning room"),
        ("H", "I'm nowhere near ready to accuse Plum"),
        ("I", "Yes, let me check my notes first"),
        ("I", "Go on like that and you'll wake the baby"),
    ],
)
def test_talk_is_no_answer(scene, line):
    assert played(scene, line, "en")[0] == "ask"


@pytest.mark.parametrize(
    ("scene", "line", "reply"),
    [
        ("B", "ooh a burnt letter, is that a clue? can I read it?", "only evidence"),
        ("B", "can Mustard be the murderer even though he's playing?", "even one who is playing"),
        ("B", "what weapons are there to pick from?", "the candlestick, the dagger"),
        ("C", "Just show him the same one I showed Green", "You show the candlestick"),
        ("C", "Candlestick. What did White ask?", "You show the candlestick"),
        ("D", "Turn off the beginner tips, I've played for thirty years.", "No more tips"),
        ("D", "what's a secret passage?", "Take one instead of throwing"),
        ("D", "what did white ask on her go", "White asked about Plum"),
        ("E", "it's four steps and i got six do i need the exact number", "no exact throw"),
        ("G", "how did I end up in the Ballroom? I was nearly at the Hall", "named you in a suggestion"),
        ("G", "pun și eu exact aceeași întrebare ca el", "Scarlett, cu revolverul"),
    ],
)
def test_what_players_wonder_about(scene, line, reply):
    assert reply in played(scene, line, "ro" if "ș" in line else "en")[1]
