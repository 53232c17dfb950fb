"""Finds what one wish comes to. The grammar has the first word: on the whole line, and then on the wish alone."""

from collections.abc import Sequence

from parlour.intents.questions import Question
from parlour.intents.replies import Cards
from parlour.language.boldness import is_sure, needed_unread
from parlour.language.features import POINTERS
from parlour.language.gists import CHAT, FACT, OFFER, REPORT, serves
from parlour.language.hearing import (
    FAINT,
    ONE_CLAUSE,
    PROBABLE,
    SURE,
    SUREST,
    WORTH_A_WORD,
    Account,
    Hearing,
    cards_of,
    has_all,
    is_fuller,
)
from parlour.language.wishes import Wish
from parlour.seat.intent import Cost, Intent

COUNTS = ("players", "opponents")
DECLINED, SUMMARIES = ("question", "question_words", "part"), ("about", "holdings", "question", "reach")


def account_of(wish: Wish, heard: Hearing) -> Account:
    if heard.moment.is_final and wish.label == "suggest" and wish.chance >= SURE and len(heard.wishes) == 1:
        return Account(wish, [each.but(formal=True) for each in wish.intents], is_sure=False)  # or else it amends
    if found := _without_the_lead(wish, heard) or _serving(wish, heard.reading.intents, heard):
        return Account(wish, found)
    if wish.gist.talk or wish.label == REPORT or _is_narrower(wish, heard):
        return Account(wish)
    if found := _disputed(wish, heard):
        return Account(wish, found)
    return _read_alone(wish, heard)


def _read_alone(wish: Wish, heard: Hearing) -> Account:
    is_a_part = len(heard.line.found) > 1
    is_cut_short = wish.label == FACT and not wish.ends_a_clause  # what follows may narrow the question
    alone = heard.read(wish.text) if is_a_part and not is_cut_short else heard.reading
    if found := _serving(wish, alone.intents, heard):
        return Account(wish, found, is_sure(wish, found, PROBABLE, heard))
    if wish.label == FACT:
        return Account(wish)
    if found := _serving(wish, alone.guess, heard) or _serving(wish, heard.reading.guess, heard):
        return Account(wish, found, is_sure(wish, found, PROBABLE if is_a_part else SURE, heard))
    if wish.gist.act == "show" and not has_all(wish.intents, wish.cards()):  # "any but the rope"
        return Account(wish, [each for each in heard.reading.guess if each.act() == "show"], is_sure=False)
    if not (wish.intents and _is_timely(wish, heard)) or wish.chance_of(wish.intents) < WORTH_A_WORD:
        return Account(wish)
    return Account(wish, wish.intents, is_sure(wish, wish.intents, needed_unread(wish, alone, heard), heard))


def _serving(wish: Wish, intents: Sequence[Intent], heard: Hearing) -> Sequence[Intent]:
    """Those that do what the gist asks, with all of its cards. Bare names serve a wish that is alone."""
    own, found = wish.intents, [each for each in intents if serves(each, wish.label)]
    found = [each for each in found if not isinstance(each, Cards) or len(heard.wishes) == 1 or not own]
    if wish.label == FACT and not found:
        found = [each for each in intents if each.cost is Cost.FREE and each.act() not in ("help", "examine")]
    counts = [slot for each in own for slot in each.to_json().items() if slot[0] in COUNTS]
    is_counted = all(any(slot in each.to_json().items() for each in found) for slot in counts)
    if not (found and is_counted and has_all(found, (card for card in wish.cards() if has_all(own, [card])))):
        return ()
    is_vaguer = len(found) == len(own) == 1 and is_fuller(own[0], found[0]) and wish.label != "agree"
    is_weak = any(getattr(each, "weak", False) for each in found) or _is_less(wish, found)
    return own if own and (is_weak or is_vaguer) and is_sure(wish, own, SURE, heard) else found


def _is_less(wish: Wish, found: Sequence[Intent]) -> bool:
    """A suggestion for an accusation, a yes or no for a history, or a fact for a rule: "what's a secret passage?"."""
    if wish.label == "accuse":
        return wish.chance >= SUREST and all(each.act() == "suggest" for each in found)
    queries = [each.query for each in found if isinstance(each, Question)]
    if wish.gist.act == "history":
        return len(queries) == len(found) and all(each.form == "whether" for each in queries)
    has_names = any(term.ids for each in queries for term in each.terms)
    is_bare = not (has_names or wish.line.lattice.has("KIND", wish.words))
    return is_bare and wish.gist.act == "help" and len(queries) == len(found)


def _disputed(wish: Wish, heard: Hearing) -> Sequence[Intent]:
    """Where the two differ on a card, the grammar has read why: "keep the rope hidden"."""
    read = [each for each in heard.reading.intents if each.cost > Cost.FREE and serves(each, wish.label)]
    is_possible = wish.label != "show" or cards_of(read) <= {*heard.line.view.showable}
    return read if is_possible and len(heard.wishes) == 1 and not has_all(wish.intents, cards_of(read)) else ()


def _without_the_lead(wish: Wish, heard: Hearing) -> Sequence[Intent]:
    """The names in what a player says before asking are no part of the question."""
    lattice, (lead, *rest) = heard.line.lattice, heard.line.found
    if (lead.label, wish.label, rest) != (CHAT, FACT, [wish]) or min(lead.chance, wish.chance) < SUREST:
        return ()
    is_pointing = any(lattice.has(each, wish.words) for each in ("PRONOUN", "POINTING"))
    alone = heard.read(wish.text).intents if _names_a_card(lead) and not is_pointing else ()
    return [each for each in alone if isinstance(each, Question)]


def _is_narrower(wish: Wish, heard: Hearing) -> bool:
    """A summary is no answer to a question of fact that the grammar has declined: that may ask for less."""
    lattice, why_not = heard.line.lattice, heard.reading.why_not
    if why_not not in DECLINED or wish.gist.act not in SUMMARIES:
        return False
    clause = lattice.clause_around(wish.words[0], wish.words[-1] + 1, "PAUSE", "AND")
    is_fact = heard.line.support([FACT], clause) >= (FAINT if wish.chance >= SURE else FAINT / 2)
    is_strange = why_not != "question" and len(lattice.words) <= ONE_CLAUSE and wish.gist.act != "reach"
    supposed = (each for each in heard.line.found if any(lattice.has(mark, each.words) for mark in ("IF", "THINK")))
    is_supposed = any(each != wish and _names_a_card(each) for each in supposed)
    return is_fact or is_supposed or (is_strange and bool(wish.cards()))


def _names_a_card(wish: Wish) -> bool:
    return any(wish.line.lattice.token_at[at].card not in (None, *POINTERS) for at in wish.words)


def _is_timely(wish: Wish, heard: Hearing) -> bool:
    is_asked = heard.moment.awaits_yes_or_no or (heard.moment.awaits_a_name and wish.label == "no")
    times = {heard.moment.stage, *[OFFER] * is_asked}
    return not (wish.gist.is_timed and times.isdisjoint(wish.gist.at.split())) or heard.moment.is_final
