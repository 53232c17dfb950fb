"""Puts lines that are labelled with their gists to the reader, each at a moment that suits it."""

from functools import cache
from random import Random

from staging import staged
from support import TESTS

from parlour.language.gists import FACT, gists, read_written, serves
from parlour.language.reader import read
from parlour.seat.intent import Cost
from parlour.table.conversation import moment_of

SCENES = {"turn": "D", "here": "G", "move": "E", "suggestion": "B", "card": "C", "end": "H", "final": "I"}
LEADS = {
    "en": {"offer": ["hint"], "over": ["I give up", "yes"]},
    "ro": {"offer": ["dă-mi un indiciu"], "over": ["renunț", "da"]},
}
USUAL = ["turn", "turn", "suggestion", "here"]
TALK = {"greeting", "farewell", *(gist.talk for gist in gists().values() if gist.talk)}


@cache
def moment(name, language):
    game = staged(SCENES.get(name, "D"), language)
    for line in LEADS[language].get(name, ()):
        game.say(line)
    return moment_of(game.table.seats[game.seat])


def lines(language):
    """Each with its moment. A card to show is left out, since the lines name cards that the scene does not hold."""
    chance = Random(0)
    for line in read_written(sorted((TESTS / "gists" / language).iterdir())):
        moments = [*SCENES, *LEADS[language]]
        suited = [each for each in moments if all(each in gists()[name].at.split() for name in line.gists)]
        if suited and "show" not in line.gists:
            yield line.typed, line.gists, chance.choice(USUAL if len(suited) > 6 else suited)


def verdict(text, names, at, language):
    """Judged by the kind of thing that is done, and not by its cards."""
    reading = read(text, language, moment=moment(at, language))

    def suits(intent, name):
        return serves(intent, name) or (name == FACT and intent.cost is Cost.FREE)

    fitting = [each for each in reading.intents or reading.guess if any(suits(each, name) for name in names)]
    if any(each.cost > Cost.FREE and each not in fitting and each.act() != "no" for each in reading.intents):
        return "unwanted"
    if reading.intents:
        is_whole = all(gists()[name].talk or any(suits(each, name) for each in fitting) for name in names)
        return "right" if fitting and is_whole else "wrong"
    if reading.guess:
        return "asked" if fitting else "lost"
    return "right" if reading.why_not in TALK and all(gists()[name].talk for name in names) else "lost"
