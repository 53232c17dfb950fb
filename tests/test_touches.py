"""Whatever a touch on the page says is understood, with no question."""

from itertools import product
from random import Random

import pytest
from serving import Client, dealing, server
from support import CARDS, DEAL, SUSPECTS, new_game

from parlour import data
from parlour.narration.phrasebook import phrasebook
from parlour.server.house import house

LANGUAGES = data.languages()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_child_can_play_by_touch(home, language, seed):
    chance, situations = Random(seed), set()
    with server(home, dealer=dealing(seed=seed)) as hall:
        child = Client(hall, "Kit").open(friends=None, lang=language, level="easy")
        for _ in range(250):
            scene = child.latest["scene"]
            game = scene.get("game", {"rooms": {}, "hand": []})
            others = [*game["rooms"].values(), *game["hand"]]
            touched = chance.choice(others if others and chance.random() < 0.3 else scene["offers"])["say"]
            told = child.say(touched)
            assert child.status["understood"], (scene["situation"], touched, told)
            situations.add(scene["situation"])
    assert situations >= {"gathering", "turn", "suggestion", "name", "answer", "over"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_touch_on_the_notebook_makes_just_its_mark(language):
    book, words = phrasebook(language), house(language)["words"]
    game = new_game(lang=language, opponents=5, people=["plum"], setup={"envelope": DEAL["envelope"]})
    notes = game.table.seats["plum"].notes

    def touch(key, card, holder="plum"):
        game.say(words[f"say.{key}"].format(card=book.noun(card, "card"), holder=book.noun(holder, "short")))
        return key, card, holder, dict(notes.marks), [tuple(claim) for claim in notes.claims]

    for card in CARDS:
        for key, marks in (("cross", {card: ""}), ("circle", {card: "envelope"}), ("about", {card: "envelope"})):
            assert touch(key, card) == (key, card, "plum", marks, [])
        assert touch("rub_out", card) == ("rub_out", card, "plum", {}, [])
    for card, holder in product(CARDS, SUSPECTS[:-1]):
        assert touch("tick", card, holder) == ("tick", card, holder, {card: holder}, [])
        assert touch("deny", card, holder) == ("deny", card, holder, {}, [(holder, (card,), False)])
        notes.marks[card] = ""
        assert touch("rub_out_for", card, holder) == ("rub_out_for", card, holder, {card: ""}, [])
        notes.marks.clear()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_buttons_say_what_they_mean(home, language):
    words = house(language)["words"]
    with server(home) as hall:
        host, guest = Client(hall, "Ana").open(friends=1, lang=language), Client(hall, "Bob")
        guest.join(host.code, "plum")
        for key, is_on in (("speak", True), ("hush", False)):
            host.say(words[f"say.{key}"])
            assert host.latest["preferences"]["speak"] is is_on
        assert host.code in host.say(words["say.invite"])
        host.say(words["say.remove"].format(holder="Plum"))
        host.say(host.latest["scene"]["offers"][0]["say"])
        assert len(host.latest["scene"]["people"]) == 1
        for other, sentence in house(language)["asking_for"].items():
            host.say(sentence)
            assert host.latest["preferences"]["lang"] == other
