"""Finds what one wish comes to. The grammar has the first word: on the whole line, and then on the wish alone."""

from collections.abc import Sequence

from parlour.intents.consent import No
from parlour.intents.questions import Question
from parlour.intents.replies import Cards
from parlour.intents.theories import Accuse
from parlour.language.boldness import is_second_thought, is_sure, needed_unread
from parlour.language.features import POINTERS
from parlour.language.gists import ASKED, CHAT, FACT, OFFER, REPORT, serves
from parlour.language.hearing import (
    FAINT,
    FEW_WORDS,
    PROBABLE,
    SURE,
    SUREST,
    UNHEARD,
    WORTH_A_WORD,
    Account,
    Hearing,
    cards_of,
    has_all,
    is_fuller,
    is_vague,
)
from parlour.language.questions.pages import PAGES
from parlour.language.wishes import Wish
from parlour.rules.cards import KINDS
from parlour.seat.intent import Cost, Intent, When

COUNTS = ("players", "opponents")
DECLINED, SUMMARIES = ("question", "question_words", "part"), ("about", "holdings", "question", "reach")


def account_of(wish: Wish, heard: Hearing) -> Account:
    if heard.moment.is_final and wish.label == "suggest" and wish.chance >= SURE and len(heard.wishes) == 1:
        is_withdrawn = heard.line.lattice.has("NO", range(wish.words[0]))  # or else it may amend the accusation
        return Account(wish, [*[No()] * is_withdrawn, *(each.but(formal=True) for each in wish.intents)], is_withdrawn)
    if found := _without_the_lead(wish, heard) or _serving(wish, heard.reading.intents, heard):
        return Account(wish, found, not is_second_thought(wish, found, heard))
    is_denied = heard.reading.why_not == "negation" and wish.gist.when is not When.ANY_TIME and wish.chance < PROBABLE
    if wish.gist.talk or wish.label == REPORT or is_denied or _is_narrower(wish, heard) or _is_strange(wish, heard):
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
    """Those that do what the gist asks, with all of its cards. Where they do it less well, the gist's own."""
    own, found = wish.intents, _alike(wish, intents, heard)
    counts = [slot for each in own for slot in each.to_json().items() if slot[0] in COUNTS]
    is_counted = all(any(slot in each.to_json().items() for each in found) for slot in counts)
    cards = [card for card in wish.cards() if has_all(own, [card]) and wish.label != "show_other"]
    if not (found and is_counted and has_all(found, cards)):
        return ()
    is_better = bool(own) and _is_timely(wish, heard) and _is_less(wish, found) and is_sure(wish, own, SURE, heard)
    return own if is_better else found


def _alike(wish: Wish, intents: Sequence[Intent], heard: Hearing) -> list[Intent]:
    """Bare names serve a wish that is alone."""
    if wish.label == "show_other":  # the grammar may have found the card that is left
        return [each for each in intents if each.act() == "show" and cards_of([each]) - {*wish.cards()}]
    is_alone = len(heard.wishes) == 1 or not wish.intents
    if found := [each for each in intents if serves(each, wish.label) and (is_alone or not isinstance(each, Cards))]:
        return found
    if wish.label == FACT:
        return [each for each in intents if each.cost is Cost.FREE and each.act() not in ("help", "examine")]
    is_a_page = wish.gist.act in PAGES and (wish.chance < SUREST or _may_be_a_fact(wish))  # an exact question is better
    return [each for each in intents if is_a_page and isinstance(each, Question) and not is_vague(each)]


def _may_be_a_fact(wish: Wish) -> bool:
    return wish.line.support([FACT], wish.words) >= UNHEARD


def _is_less(wish: Wish, found: Sequence[Intent]) -> bool:
    own, queries = wish.intents, [each.query for each in found if isinstance(each, Question)]
    if wish.label in ("agree", "show_other"):
        return any(getattr(each, "weak", False) for each in found)
    if wish.label == "shorter":  # beside a question, it is of that one answer
        return any(each.gist.cost is Cost.FREE and each.label not in (CHAT, "shorter") for each in wish.line.found)
    if wish.label == "brief":
        return all(getattr(each, "advice", False) for each in found)
    if wish.label == "yes":
        return [*found] == [Accuse()]
    if len(found) == len(own) == 1 and is_fuller(own[0], found[0]):
        return True
    if wish.label == "same_for":  # a bare name may still be a move
        return any(isinstance(each, Cards) and (each.asked or each.instead) for each in found)
    if len(queries) < len(found):
        return wish.chance >= SUREST and not all(_is_as_good(wish, each) for each in found)
    if wish.label == "reach" and wish.line.lattice.has("HERE", wish.words):
        return len(wish.cards()) > 1  # "how far is the hall from here, and the study?"
    if wish.gist.act == "history" or (wish.gist.act == "question" and all(map(is_vague, found))):
        return all(each.form == "whether" for each in queries)
    names = {name for each in queries for term in each.terms for name in term.ids if not name.isdecimal()}
    if wish.gist.act == "help":  # "what's a secret passage?"
        is_of_the_box = wish.label.endswith("_list") and all(each.relation != "exists" for each in queries)
        return (is_of_the_box and wish.chance >= SUREST) or not (names or wish.line.lattice.has("KIND", wish.words))
    said = {token.card for token in wish.line.lattice.token_at} | {each.value for each in wish.names}
    strays = {name for each in queries for name in (*each.named("what"), *each.named("whom"))} - said
    is_pointing = any(each.value == "same" for each in wish.names)
    return (
        wish.chance >= SUREST
        and bool(strays - {wish.line.view.me} or strays & {*queries[0].named("what")})
        and not is_pointing
    )


def _is_as_good(wish: Wish, intent: Intent) -> bool:
    """Of a request. It may be a lesser act, have a card from an aside, or have cut a name short."""
    own, is_bare = (
        wish.intents[0],
        len(wish.line.lattice.words) <= FEW_WORDS + 1 and all(each.is_plain for each in wish.names),
    )
    if isinstance(intent, Cards):
        return is_bare or wish.gist.act != "move"
    if intent.act() != own.act():
        return intent.cost > Cost.FREE and intent.act() not in ("suggest", "detail")
    if wish.gist.act == "show":
        return cards_of([intent]) <= {*wish.line.view.showable}
    if wish.gist.act == "suggest":
        is_led = any(each.label == "go" for each in wish.line.found)
        return bool(intent.to_json().keys() & {*KINDS, "way"}) and not (is_led and getattr(intent, "room", None))
    return len(str(getattr(intent, "name", ""))) >= len(str(getattr(own, "name", "")))


def _disputed(wish: Wish, heard: Hearing) -> Sequence[Intent]:
    """Where the two differ on a card, the grammar has read why: "keep the rope hidden"."""
    read = [each for each in heard.reading.intents if each.cost > Cost.FREE and serves(each, wish.label)]
    is_possible = cards_of(read) <= {*heard.line.view.showable} if wish.label == "show" else heard.is_whole
    return read if is_possible and len(heard.wishes) == 1 and not has_all(wish.intents, cards_of(read)) else ()


def _without_the_lead(wish: Wish, heard: Hearing) -> Sequence[Intent]:
    """The names in what a player says before asking, or in the grounds for a deduction, are no part of the question."""
    lattice, found = heard.line.lattice, heard.line.found
    lead, *rest = found[::-1] if found[0].label == "check" else found
    if (
        (lead.label, rest) != (CHAT, [wish])
        or wish.label not in (FACT, "check")
        or min(lead.chance, wish.chance) < SUREST
    ):
        return ()
    is_pointing = found[0] is lead and any(lattice.has(each, wish.words) for each in ("PRONOUN", "POINTING"))
    alone = heard.read(wish.text).intents if _names_a_card(lead) and not is_pointing else ()
    return [each for each in alone if isinstance(each, Question)]


def _is_narrower(wish: Wish, heard: Hearing) -> bool:
    """A summary is no answer to a question of fact that the grammar has declined: that may ask for less."""
    lattice, why_not = heard.line.lattice, heard.reading.why_not
    if why_not not in DECLINED or wish.gist.act not in SUMMARIES:
        return False
    clause = lattice.clause_around(wish.words[0], wish.words[-1] + 1, "PAUSE", "AND")
    is_fact = heard.line.support([FACT], clause) >= (FAINT if wish.chance >= SURE else FAINT / 2)
    is_strange = why_not != "question" and heard.is_short and bool(wish.cards()) and wish.chance < SUREST
    return is_fact or is_strange


def _is_strange(wish: Wish, heard: Hearing) -> bool:
    """Beside a word of no list, a question is seldom a move, or an order to go somewhere a question of the rules."""
    is_put = heard.reading.why_not == "question_words" and wish.text.endswith("?")
    is_an_order = wish.gist.act == "help" and heard.line.lattice.has("GO", [0])
    needed = SUREST * is_put if wish.gist.when is When.MY_TURN else SURE * is_an_order
    return heard.is_short and bool(heard.reading.words) and wish.chance < needed


def _names_a_card(wish: Wish) -> bool:
    return any(wish.line.lattice.token_at[at].card not in (None, *POINTERS) for at in wish.words)


def _is_timely(wish: Wish, heard: Hearing) -> bool:
    is_asked = heard.moment.awaits_yes_or_no or (heard.moment.awaits_a_name and wish.label == "no")
    times = {heard.moment.stage, *[OFFER] * is_asked, *[ASKED] * heard.moment.is_answered}
    is_amending = heard.moment.is_final and wish.gist.at != ASKED
    return not (wish.gist.is_timed and times.isdisjoint(wish.gist.at.split())) or is_amending
