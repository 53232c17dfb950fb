"""Every language says all that English does, with the same facts in it."""

import re
from collections import Counter
from copy import copy
from string import Formatter

import pytest
from support import CARDS, DEAL, HINTS, ROOMS, ROOT, SUSPECTS, follow_hints, new_game, text_of

from parlour import data
from parlour.intents import catalogue
from parlour.language.phrases import folder_of
from parlour.language.reader import read
from parlour.language.reading import Moment
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording, phrasebook
from parlour.narration.story import Story
from parlour.rules.events import Won
from parlour.speech.script import speakers

LANGUAGES = data.languages()


def slots(variants):
    return {frozenset(slot for _, slot, _, _ in Formatter().parse(variant) if slot) for variant in variants}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_slot_noun_or_voice_is_missing(language):
    book, english = phrasebook(language), phrasebook("en")
    assert {key: slots(lines) for key, lines in book.lines.items()} == {
        key: slots(lines) for key, lines in english.lines.items()
    }
    assert book.nouns.keys() == english.nouns.keys()
    assert speakers(language) == ["narrator", *SUSPECTS, "orchid"]
    assert all(f"act.{name}" in book.lines for name in catalogue())
    topics = data.read_toml(folder_of(language) / "words.toml")["cues"]["TOPIC"]
    assert [topic for topic in topics if f"rules.{topic}" not in book.lines] == []


def test_every_key_in_the_code_has_a_line():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "parlour").rglob("*.py"))
    keys = set(re.findall(r'(?:say|message)\(\s*"([a-z_]+\.[a-z_.]+)"', source))
    keys |= {f"ask.{key}" for key in re.findall(r'(?:Ask|\.confirm)\(\s*"(\w+)"', source)}
    # These guard against programs and damaged saves: no sentence can bring them about.
    unsayable = {"impossible_throw", "malformed_theory", "throw_first"}
    keys |= {f"refused.{key}" for key in set(re.findall(r'(?:Refused|refuse)\(\s*"(\w+)"', source)) - unsayable}
    assert len(keys) > 100
    assert keys - phrasebook("en").lines.keys() == set()


def at_each_moment(language):
    """Games that wait for each kind of thing, with a hint on offer."""
    lines = {
        "en": [[], ["roll"], ["go to the lounge"], ["go to the lounge", "I accuse Plum with the rope in the hall"]],
        "ro": [[], ["dă cu zarul"], ["mergi în salon"], ["mergi în salon", "acuz pe Plum cu frânghia în hol"]],
    }[language]
    for said in lines:
        game = new_game(setup={**DEAL, "throws": [9]}, lang=language)
        for line in [*said, HINTS[language][0]]:
            game.say(line)
        yield game
    game = new_game(setup={**DEAL, "throws": [9]}, lang=language, people=["scarlett", "mustard"], for_a_program=True)
    for line in {"en": ["go to the lounge", "Peacock, dagger"], "ro": ["mergi în salon", "Peacock, pumnal"]}[language]:
        game.say(line)
    assert game.status.awaiting == "card"
    yield game


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_game_tells_players_to_say_works_unquestioned(language):
    """Every quotation in every variant of every line, but for speech and the player's own words."""
    book, cards = phrasebook(language), {"suspect": "plum", "weapon": "rope", "room": "hall", "card": "rope"}
    advised = set(book.language["openings"][-4:])
    for key, variants in book.lines.items():
        quoted = [each for variant in variants for each in re.findall("[“„]([^”]+)”", variant)]
        for template in quoted if not key.startswith((*SUSPECTS, "event.")) else ():
            if slots([template]).pop() <= cards.keys():
                word = Wording(language)
                word.book = copy(book)
                word.book.lines = {"quoted": [template]}
                advised.add(word(message("quoted", **cards)))
    games = list(at_each_moment(language))
    readings = {phrase: [game.table.read(game.seat, phrase) for game in games] for phrase in sorted(advised)}
    assert len(advised) > 50
    assert [
        phrase
        for phrase in readings
        if not (read(phrase, language).intents or all(each.intents for each in readings[phrase]))
        and not read(phrase, language, moment=Moment(has_pieces=True)).intents
    ] == []
    assert [phrase for phrase in readings if any(each.guess for each in readings[phrase])] == []


@pytest.mark.parametrize(
    ("steps", "words"), [(1, "un pas"), (2, "2 pași"), (19, "19 pași"), (20, "20 de pași"), (101, "101 pași")]
)
def test_romanian_numbers(steps, words):
    assert Wording("ro")(message("part.room_at", room="hall", steps=steps)) == f"Holul, la {words}"


def test_romanian_uses_commas_below():
    written = "".join(path.read_text("utf-8") for path in (ROOT / "voices" / "ro").glob("*.toml"))
    assert "ș" in written
    assert not set("şţŞŢ") & set(written)


@pytest.mark.parametrize("language", LANGUAGES)
def test_colour_never_names_a_card(language):
    book = phrasebook(language)
    keys = [f"{suspect}.{occasion}" for suspect in SUSPECTS for occasion in ("suggests", "shows")]
    colour = " ".join(line for key in keys + [f"room.{room}" for room in ROOMS] for line in book.lines[key]).casefold()
    assert [card for card in CARDS if re.search(rf"\b{book.noun(card, 'short').casefold()}\b", colour)] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_repeats_no_colour_and_keeps_turns_short(language, seed):
    game = new_game(seed, lang=language, opponents=2 + seed, level="easy")
    told = "\n".join(text_of(reply) for _, reply in follow_hints(game, HINTS[language]))
    book = phrasebook(language)
    colour = Counter({line: told.count(line) for room in ROOMS for line in book.lines[f"room.{room}"]})
    assert max(colour.values()) == 1
    assert not re.search(r"[{}\0]|_|None|\b(the|you|and)\b" if language != "en" else r"[{}\0]|_|None", told)
    assert not any(line[0].islower() for line in told.splitlines())
    view = game.status.view
    for turn in range(1, view.public.turn + 1):
        events = [event for event in view.log if event.turn == turn and not isinstance(event, Won)]
        assert not events or events[0].seat == view.me or len(Story(view, Wording(language), False).tell(events)) <= 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("picture", ["map", "notebook", "odds"])
def test_pictures_fit_the_window(language, picture):
    game = new_game(2, lang=language, opponents=5, setup={"places": dict.fromkeys(SUSPECTS, "study")})
    asked = {"en": picture, "ro": {"map": "harta", "notebook": "carnetul", "odds": "care sunt șansele?"}[picture]}
    rows = ["".join(text for _, text in row) for row in game.say(asked[language])[0].picture]
    assert 0 < len(rows) <= 22
    assert max(map(len, rows)) <= 80
    assert picture != "map" or "@@MuWhGrPePl" in "".join(rows)


def test_a_choice_keeps_the_space_that_it_begins_with():
    tied = message("odds.weapon", cards=["rope", "dagger"], chance=message("part.percent", percent=21), tied=True)
    assert Wording("en")(tied) == "Likeliest weapon: rope or dagger, 21% each."
