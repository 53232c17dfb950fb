"""Chooses between a line's usual reading and what is said beside the play, which the network has never met."""

from typing import NamedTuple

from parlour.intents import catalogue
from parlour.intents.games import Farewell
from parlour.intents.house import Examine, Speak
from parlour.intents.listening import Letter, NoQuips, Sounds, Voice
from parlour.intents.party import Chat, OfTheParty
from parlour.intents.questions import Question
from parlour.intents.rereading import More
from parlour.language.chart import Phrase
from parlour.language.lattice import Lattice
from parlour.language.parses import written
from parlour.language.ranking import Ranking
from parlour.language.reading import Moment, Reading
from parlour.language.slots import Unsettled, intents_from
from parlour.seat.intent import Cost, Intent, When

TOLERANCE = 1.5  # the words that it may pass over, for each that it reads
OF_THE_VICTIM = ("who", "body", "death")


class Cover(NamedTuple):
    """How much of the line a phrase reads."""

    is_alone: bool  # all but punctuation
    is_exact: bool  # all but fillers and articles
    is_whole: bool  # all the words that carry weight
    is_close: bool
    read: frozenset[int]  # where its words begin


def with_beside(reading: Reading, ranking: Ranking, lattice: Lattice, moment: Moment) -> Reading:
    for phrase in ranking.beside():
        tree, cover = ranking.chart.tree(phrase), _cover(phrase, lattice)
        try:
            (intent,) = intents_from(catalogue()[phrase.rule], tree, lattice)
        except Unsettled:
            continue
        if _wins(intent, cover, reading, moment):
            return Reading((intent,), trees=(written(tree, lattice),), read=cover.read)
    return reading


def _cover(phrase: Phrase, lattice: Lattice) -> Cover:
    line = range(len(lattice.words))
    passed = [at for at in line if not phrase.read >> at & 1]
    weighty = [at for at in passed if lattice.is_weighty(at)]
    return Cover(
        is_alone=all(lattice.token_at[at].is_a("PAUSE") for at in passed),
        is_exact=all(lattice.token_at[at].is_idle or lattice.has("ARTICLE", [at]) for at in passed),
        is_whole=not weighty,
        is_close=len(weighty) <= TOLERANCE * max(phrase.score, 0)
        and not any(lattice.token_at[at].card for at in weighty),
        read=frozenset(lattice.words[at].start for at in line if at not in passed),
    )


def _wins(intent: Intent, cover: Cover, reading: Reading, moment: Moment) -> bool:
    sight = intent.sight if isinstance(intent, Examine) else "none"
    if intent.act() == "rivals" and any(each.act() == "new_game" for each in reading.intents):
        return False
    if isinstance(intent, More):
        return moment.has_pieces and cover.is_exact
    if isinstance(intent, Letter):
        return bool(moment.context) and cover.is_alone
    if isinstance(intent, NoQuips):
        return all(each.act() in ("speech", "detail", "hint", "help") for each in reading.intents)
    if isinstance(intent, Sounds | Voice):
        return cover.is_whole and not any(each.act() in ("note", "save") for each in reading.intents)
    if isinstance(intent, Farewell):
        is_unclaimed = all(each.act() in ("no", "help") for each in reading.intents) and reading.why_not != "negation"
        return is_unclaimed and (When.GAME_OVER in moment.times if moment.context else cover.is_whole)
    if isinstance(intent, OfTheParty) and not _suits(intent, reading, moment):
        return False
    if not moment.context:  # with no game, a clock or a cat is more likely the player's own
        return cover.is_whole and not reading.intents and sight in ("none", *OF_THE_VICTIM)
    is_of_fact = reading.why_not.startswith("question") or any(isinstance(each, Question) for each in reading.intents)
    if is_of_fact and _only_names_cards(intent):
        return cover.is_exact  # "who is in the study?" is not "who is the study?"
    if not reading.intents:
        is_expected = bool(reading.guess) and moment.prompts(reading.guess) and not cover.is_whole
        return cover.is_close and not is_expected and reading.why_not not in ("foreign", "description")
    if sight == "other":
        return False
    if any(each.cost > Cost.SLIGHT or each.act() in ("cards", "pick") for each in reading.intents):
        return cover.is_whole and sight is not None  # "search the library" is a move
    return cover.is_whole or (cover.is_close and len(cover.read) > len(reading.read))


def _suits(intent: OfTheParty, reading: Reading, moment: Moment) -> bool:
    """With nobody else there, the words keep any other meaning. Talk to the table has been looked for already."""
    if isinstance(intent, Chat):
        return not (intent.loosely or reading.intents or reading.guess)
    return moment.is_gathering or (not intent.loosely and (bool(moment.people) or not reading.intents))


def _only_names_cards(intent: Intent) -> bool:
    is_to_a_guest = isinstance(intent, Speak) and (intent.you or intent.to_guest or intent.of_guest or intent.sight)
    return isinstance(intent, Examine | Speak) and not (is_to_a_guest or intent.sight)
