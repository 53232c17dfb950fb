"""Puts lines whose wishes are labelled to the reader, each at its moment."""

from dataclasses import replace
from functools import cache
from random import Random

from staging import staged
from support import TESTS, UK

from parlour.language.gists import ASIDES, ASKED, FACT, OFFER, gists, serves
from parlour.language.lattice import Lattice
from parlour.language.reader import language_of, read
from parlour.seat.intent import Cost
from parlour.table.conversation import moment_of
from parlour.training.marked import read_marked

SCENES = {"turn": "D", "here": "G", "move": "E", "suggestion": "B", "card": "C", "end": "H", "final": "I", "over": "D"}
GIVING_UP = {"en": ["I give up", "yes", "skip"], "ro": ["renunț", "da", "sari la sfârșit"]}
USUAL = ["turn", "turn", "suggestion", "here"]
TALK = {"greeting", "farewell", *(gist.talk for gist in gists().values() if gist.talk)}


@cache
def moment(name, language, *beside):
    game = staged(SCENES[name], language)
    for line in GIVING_UP[language] * (name == "over"):
        game.say(line)
    found = moment_of(game.table.seats[game.seat])
    return replace(found, awaits_yes_or_no=found.awaits_yes_or_no or OFFER in beside, is_answered=ASKED in beside)


def lines(folder, language):
    """Of `wishes/`, or of `gists/`, whose lines are given a moment that suits them."""
    chance = Random(0)
    for line in read_marked(sorted((TESTS / folder / language).iterdir())):
        suited = [each for each in (*SCENES, OFFER) if all(each in gists()[name].at.split() for name in line.gists)]
        if line.moment:
            yield from [line] * (line.moment[0] in SCENES)
        elif suited:
            at = chance.choice(USUAL if len(suited) > 6 else suited)
            yield line._replace(moment=("turn", OFFER) if at == OFFER else (at,))


def cards_of(line, wish, language):
    lattice, names = Lattice(line.text, language_of(language, UK.deck).speller), line.names
    for name in (each for each in names if each.letters.start in wish.letters):
        plain = (lattice.token_at[at].card for at, word in enumerate(lattice.words) if word.start in name.letters)
        yield from [card for card in [name.label, *plain] if card in UK.deck.cards][:1]


def holding(at, card):
    """With that card among those that may be shown."""
    view = at.context.view
    theory = view.public.pending.theory._replace(**{UK.deck.kind_of[card]: card})
    public = replace(view.public, pending=replace(view.public.pending, theory=theory))
    return replace(at, context=replace(at.context, view=replace(view, public=public, hand=(*view.hand, card))))


def reading_of(line, language):
    at = moment(line.moment[0], language, *line.moment[1:])
    shown = [card for wish in line.wishes if wish.label == "show" for card in cards_of(line, wish, language)]
    return read(line.text, language, moment=holding(at, shown[0]) if shown and at.stage == "card" else at)


def verdict(line, language):
    """A question is judged by its kind, and a change by its cards too."""
    reading = reading_of(line, language)
    wishes = [each for each in line.wishes if each.label not in ASIDES]
    wishes = [each for each in wishes if each.label not in ("no", "agree")] or wishes  # the rest of the line says that
    meant = reading.intents or reading.guess

    def suits(intent, wish):
        return serves(intent, wish.label) or (wish.label == FACT and intent.cost is Cost.FREE)

    def is_met(wish):
        found = [each for each in meant if suits(each, wish)]
        is_of_cards = gists()[wish.label].cost > Cost.FREE and wish.label != "note" and "means='" not in str(found)
        cards = cards_of(line, wish, language) if is_of_cards else ()
        is_named = gists()[wish.label].talk and (reading.words or reading.why_not in TALK)
        return is_named or (found and all(card in str(found) or card == "lounge" for card in cards))

    strays = [each for each in meant if not any(suits(each, wish) for wish in line.wishes)]
    if reading.intents and any(each.cost > Cost.SLIGHT for each in strays):
        return "unwanted"
    if reading.intents:
        is_told = any(map(is_met, wishes)) and (reading.offer or reading.words)
        return "right" if all(map(is_met, wishes)) and not strays else "asked" if is_told and not strays else "wrong"
    if reading.guess:
        return "asked" if wishes and all(map(is_met, wishes)) else "lost"
    return "right" if reading.why_not in TALK and all(map(is_met, wishes)) else "lost"
