"""Makes each wish of a chatty line account for itself: it is done, answered, asked about, or named as left."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from parlour.intents.advice import Help
from parlour.intents.questions import Question
from parlour.intents.replies import Cards
from parlour.language.accounts import account_of
from parlour.language.boldness import is_dropped
from parlour.language.chart import Chart
from parlour.language.features import POINTERS
from parlour.language.gists import ASIDES, CHAT, FACT, REPORT, gists, served_by
from parlour.language.hearing import (
    DEALS,
    FAINT,
    FEW_WORDS,
    LIKELY,
    PROBABLE,
    SURE,
    SUREST,
    TERSE,
    Account,
    Hearing,
    cards_of,
    has_all,
    is_fuller,
    is_whole,
    size_of,
    unread,
    wishes_in,
)
from parlour.language.lattice import Lattice
from parlour.language.ordering import in_order, is_overruled
from parlour.language.reading import Moment, Reading
from parlour.language.slots import has_free_text
from parlour.language.stances import clauses_of
from parlour.language.strays import is_doubted, is_stray
from parlour.language.wishes import Wish
from parlour.seat.intent import Cost, Intent, When

SETTLED = ("foreign", "violence")  # reasons for reading nothing that no gist outweighs
MOST_UNREAD = 4  # words, however slight: more may hold another wish


def with_wishes(
    reading: Reading, lattice: Lattice, chart: Chart, moment: Moment, read: Callable[[str], Reading]
) -> Reading:
    if moment.is_gathering or _is_settled(reading, lattice, moment) or not (line := wishes_in(lattice, moment)):
        return reading
    is_rivalled = lattice.text.endswith("?") or any(
        each.chance >= PROBABLE and each.label != CHAT for each in line.found
    )
    rivalled = FAINT * (is_rivalled and len(lattice.words) > FEW_WORDS + 1)
    dictated = [each for each in reading.intents if has_free_text([each]) and each.act() != "call_me"]
    is_dictated = any(line.support(served_by(each)) >= rivalled for each in dictated)
    is_unclear = any(each.label not in ASIDES and each.chance < PROBABLE for each in line.found)
    heard = Hearing(reading, line, chart, moment, read)
    is_kept = is_dictated or (reading.why_not == "part" and is_unclear) or _is_agreed(heard)
    return reading if is_kept else _weighed(heard)


def _is_agreed(heard: Hearing) -> bool:
    """The grammar has read all of it as changes, each of which the tagger hears too."""
    reading, size = heard.reading, len(heard.line.lattice.words)
    are_heard = all(
        each.cost > Cost.SLIGHT and heard.line.support(served_by(each)) >= LIKELY for each in reading.intents
    )
    are_named = all(has_all(reading.intents, wish.cards()) for wish in heard.wishes if wish.label in ("suggest", "go"))
    are_named &= not any(
        is_fuller(own, each) for wish in heard.wishes for own in wish.intents for each in reading.intents
    )
    is_timely = all(each.when in heard.moment.times for each in reading.intents) and not heard.moment.awaits_yes_or_no
    return heard.is_whole and are_heard and are_named and is_timely and size - len(reading.read) <= MOST_UNREAD


def _is_settled(reading: Reading, lattice: Lattice, moment: Moment) -> bool:
    """It is a plain answer to the prompt, or something that the tagger was never taught."""
    size = size_of(lattice)
    is_plain = size == 1 or (size <= FEW_WORDS and moment.prompts(reading.intents) and not moment.is_answered)
    is_plain |= size <= FEW_WORDS and all(isinstance(each, Cards) and each.instead for each in reading.intents)
    is_untaught = not any(map(served_by, reading.intents))
    is_plain |= reading.follows_up  # the grammar has the question before to go by, and the tagger has not
    is_a_series = len(reading.intents) > 1 and all(each.cost > Cost.FREE for each in reading.intents)
    is_named = len(reading.intents) > 1 and has_free_text(reading.intents)  # the name may run on
    may_be_a_card = moment.situation == "card" and any(each.act() != "option" for each in reading.intents)  # "her own"
    is_terse = size <= TERSE and not may_be_a_card and _is_exact(reading, lattice)
    is_plain |= (is_terse or (is_a_series and not moment.prompts(reading.intents[:1]))) and not is_named
    return reading.why_not in SETTLED or (is_whole(reading, lattice) and (is_plain or is_untaught))


def _is_exact(reading: Reading, lattice: Lattice) -> bool:
    """A request, every word of which is in its rule. Bare names, and questions of fact, have no rule to speak of."""
    is_loose = any(isinstance(each, Question | Cards) or each == Help() for each in reading.intents)
    is_loose |= any("vague" in tree for tree in reading.trees)
    return not is_loose and all(
        lattice.token_at[at].is_a("PAUSE") or lattice.has("ARTICLE", [at]) for at in unread(reading, lattice)
    )


def _weighed(heard: Hearing) -> Reading:
    reading, accounts = heard.reading, [account_of(each, heard) for each in heard.wishes]
    kept = [each for each in reading.intents if each not in _meant(accounts) and not is_stray(each, accounts, heard)]
    accounts = _without_idle_replies(_beside(accounts, kept, heard), kept, heard)
    doubted = [each for each in kept if is_doubted(each, heard)]
    sure = [*(each for each in kept if each not in doubted), *_meant([each for each in accounts if each.is_sure])]
    guess = [*doubted, *_meant([each for each in accounts if not each.is_sure])]
    guess = [each for each in guess if not is_overruled(each, sure)]
    left = [each.wish for each in accounts if not each.intents and _is_worth_naming(each.wish)]
    if not (sure or guess):
        return _as_nothing(heard)
    if not (guess or left) and {*sure} == {*reading.intents}:
        return replace(reading, words=reading.words * bool(kept))
    words = " ".join(each.text for each in left).strip(",.!? ")
    ordered = partial(in_order, may_suggest=heard.line.view.public.may_suggest)
    if not sure or _hangs_on(left, accounts) or _is_one_plan(sure, guess):
        return Reading(guess=ordered([*kept, *_meant(accounts)]), words=words, why_not="part" * bool(words))
    why_not = left[0].gist.talk if len(left) == 1 and left[0].label != "other" else ""
    return Reading(ordered(sure), why_not=why_not, words=words, offer=ordered(guess))


def _meant(accounts: Sequence[Account]) -> list[Intent]:
    return [intent for each in accounts for intent in each.intents]


def _beside(accounts: Sequence[Account], kept: Sequence[Intent], heard: Hearing) -> list[Account]:
    """What the grammar has read, and is kept, is of some wish. That wish needs no second answer."""
    read = [each for each in heard.reading.intents if each in (*kept, *_meant(accounts))]
    changes = [each for each in read if each.cost > Cost.FREE]
    questions = [each for each in read if isinstance(each, Question)]

    def is_taken(wish: Wish) -> bool:
        """Its cards have been put to another use: "he wants to be Plum"."""
        is_elsewhere = any({*wish.cards()} & {*each.cards()} for each in heard.line.found if each is not wish)
        uses = changes if is_elsewhere else [*changes, *questions]
        return wish.gist.cost > Cost.FREE and bool(wish.cards()) and has_all(uses, wish.cards())

    def may_be(wish: Wish, intent: Intent) -> bool:
        return (wish.gist.cost is Cost.FREE) == (intent.cost is Cost.FREE) and (
            intent.cost is Cost.FREE or wish.gist.when is intent.when
        )

    def is_replaced(wish: Wish) -> bool:
        """By one that follows it: "roll, no, take the passage"."""
        later = (each for each in accounts if each.wish.words[0] > wish.words[0] and heard.is_served(each))
        return is_dropped(wish, heard) and any(each.wish.gist.when is wish.gist.when for each in later)

    def is_half(wish: Wish) -> bool:
        """Of a question that the grammar has read: "which cards in my hand | have I not shown?"."""
        clause = heard.line.lattice.clause_around(wish.words[0], wish.words[-1] + 1, "PAUSE", "AND")
        halves = (each for each in accounts if heard.is_served(each) and each.wish.words[0] in clause)
        return wish.gist.act == "question" and any(not {*each.intents}.isdisjoint(questions) for each in halves)

    idle = [each for each in accounts if is_taken(each.wish) or is_replaced(each.wish) or is_half(each.wish)]
    standing = [each for each in accounts if heard.is_served(each) or each not in idle]
    faint = {each.label for each in heard.line.found if each not in heard.wishes}
    for intent in (each for each in kept if faint.isdisjoint(served_by(each))):
        alike = [each for each in standing if not heard.is_served(each) and may_be(each.wish, intent)]
        if alike:
            standing.remove(min(alike, key=lambda each: each.wish.chance))
    return standing


def _without_idle_replies(accounts: Sequence[Account], kept: Sequence[Intent], heard: Hearing) -> list[Account]:
    """A move is itself the reply to an offer."""
    meant, is_beside = [*kept, *_meant(accounts)], bool(kept or accounts[1:])
    moves = [each for each in meant if each.when is When.MY_TURN or isinstance(each, Cards)]
    is_for_later = not heard.line.view.public.may_suggest and all(each.act() == "suggest" for each in moves)
    plays = bool(moves) and not (heard.moment.is_final or is_for_later)
    deals = any(each.act() in (*DEALS, "option") for each in meant)
    looks_back = any(each.when is When.GAME_OVER for each in meant)  # a yes would deal the next game

    def is_idle(account: Account) -> bool:
        is_a_reply = account.wish.label in ("agree", "no") and not heard.is_served(account)
        is_grunted = heard.moment.stage == "over" and any(getattr(each, "weak", False) for each in account.intents)
        if account.wish.label == "agree" and (looks_back or (is_grunted and not deals)):
            return True
        return account.wish.label in ASIDES or (is_a_reply and (plays or not account.is_sure))

    return [each for each in accounts if not (is_beside and is_idle(each))]


def _is_worth_naming(left: Wish) -> bool:
    """A faint question that lacks its names is likelier a flourish on its neighbour."""
    is_unread = left.gist.talk or left.label == FACT or left.gist.cost > Cost.FREE
    return left.label not in (*ASIDES, REPORT) and left.chance >= (PROBABLE if is_unread else SUREST)


def _hangs_on(left: Sequence[Wish], accounts: Sequence[Account]) -> bool:
    """A move that follows a change which was not understood may depend on it."""
    moves = [each.wish.words[0] for each in accounts if each.intents and each.wish.gist.when is not When.ANY_TIME]
    return any(each.gist.cost > Cost.FREE and each.words[0] < max(moves, default=0) for each in left)


def _is_one_plan(sure: Sequence[Intent], guess: Sequence[Intent]) -> bool:
    """The parts of a turn stand or fall together, and so do the terms of a deal."""
    changes = [each for each in sure if each.cost > Cost.FREE]
    is_a_deal = any(each.act() in DEALS for each in (*changes, *guess))
    return bool(changes and guess) and (is_a_deal or any(each.when is not When.ANY_TIME for each in guess))


def _as_nothing(heard: Hearing) -> Reading:
    reading, line, wish = heard.reading, heard.line, next(iter(heard.wishes), None)
    guessed = [served_by(each) for each in reading.guess]
    if reading.why_not == "pleasantry" or (guessed and all(line.support(each) >= FAINT for each in guessed if each)):
        return reading
    is_fitting = heard.is_whole or (heard.is_short and not wish) or (len(cards_of(reading.intents)) > 1 and not wish)
    if reading.intents and is_fitting and heard.moment.prompts(reading.intents) and not heard.moment.awaits_yes_or_no:
        return Reading(guess=reading.intents, trees=reading.trees)
    if wish and wish.gist.talk and wish.chance >= PROBABLE:
        return Reading(why_not=wish.gist.talk)
    is_put = any(each.asks for each in clauses_of(line.lattice))
    needed = SURE if is_put or line.lattice.has("GO", [0]) else PROBABLE
    if not heard.moment.is_final and line.chance(ASIDES, range(len(line.lattice.words))) >= needed:
        return Reading(why_not=gists()[CHAT].talk)
    if wish and wish.label == FACT and wish.chance >= PROBABLE:
        named = (line.lattice.token_at[at].card for at in wish.words)
        return Reading(
            why_not="question" + "_words" * bool(reading.words),
            words=reading.words,
            names=tuple(each for each in named if each and each not in POINTERS),
        )
    return Reading(why_not=reading.why_not, words=reading.words or line.lattice.strange_words())
