"""Makes each wish of a chatty line account for itself: it is done, answered, asked about, or named as left."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from parlour.intents.questions import Question
from parlour.intents.replies import Cards
from parlour.language.accounts import account_of
from parlour.language.boldness import is_dropped
from parlour.language.chart import Chart
from parlour.language.gists import ASIDES, CHAT, FACT, REPORT, gists, served_by
from parlour.language.hearing import (
    DEALS,
    FAINT,
    LIKELY,
    ONE_CLAUSE,
    PROBABLE,
    SUREST,
    UNHEARD,
    Account,
    Hearing,
    has_all,
    is_vague,
    is_whole,
    wishes_in,
)
from parlour.language.lattice import Lattice
from parlour.language.ordering import in_order, is_overruled
from parlour.language.reading import Moment, Reading
from parlour.language.slots import has_free_text
from parlour.language.stances import clauses_of
from parlour.language.strays import is_stray
from parlour.language.wishes import Wish, Wishes
from parlour.seat.intent import Cost, Intent, When

SETTLED = ("foreign", "violence")  # reasons for reading nothing that no gist outweighs
MOST_UNREAD = 6  # words, however slight: more may hold another wish


def with_wishes(
    reading: Reading, lattice: Lattice, chart: Chart, moment: Moment, read: Callable[[str], Reading]
) -> Reading:
    if moment.is_gathering or _is_settled(reading, lattice, moment) or not (line := wishes_in(lattice, moment)):
        return reading
    is_dictated = any(has_free_text([each]) and line.support(served_by(each)) >= UNHEARD for each in reading.intents)
    is_unclear = any(each.label not in ASIDES and each.chance < LIKELY for each in line.found)
    if is_dictated or (reading.why_not == "part" and is_unclear) or _is_a_plain_fact(reading, line):
        return reading
    return _weighed(Hearing(reading, line, chart, moment, read))


def _is_a_plain_fact(reading: Reading, line: Wishes) -> bool:
    """A short question that its grammar has read gives way only to another question, and a very sure one."""
    is_short = sum(not token.is_a("PAUSE") for token in line.lattice.token_at) <= ONE_CLAUSE
    is_read = [isinstance(each, Question) and not is_vague(each) for each in reading.intents] == [True]
    rivals = (each for each in line.found if each.label not in ASIDES and each.gist.cost is Cost.FREE)
    return is_short and is_read and not any(each.chance >= SUREST for each in rivals)


def _is_settled(reading: Reading, lattice: Lattice, moment: Moment) -> bool:
    """The grammar has read it too well for the tagger to know better."""
    intents, size = reading.intents, sum(not token.is_a("PAUSE") for token in lattice.token_at)
    is_short = size <= ONE_CLAUSE
    if reading.why_not in SETTLED or (is_short and (reading.offer or has_free_text(intents[:1]))):
        return True
    doubted = ["yes", "end_turn", "cards"] if moment.awaits_yes_or_no else ["yes"]  # "that's it" may be either
    doubted += ["mark", "opinion"] * (moment.situation == "card")  # "the lady, not the room"
    is_odd = any(each.when not in moment.times or is_vague(each) for each in intents)
    is_doubted = is_odd or (any(each.act() in doubted for each in intents) and not moment.is_final)
    is_most_read = size - len(reading.read) <= MOST_UNREAD
    is_firm = is_short or all((each.cost > Cost.SLIGHT and is_most_read) or not served_by(each) for each in intents)
    return is_whole(reading, lattice) and (size <= 2 if is_doubted else is_firm)


def _weighed(heard: Hearing) -> Reading:
    reading, accounts = heard.reading, [account_of(each, heard) for each in heard.wishes]
    kept = [each for each in reading.intents if each not in _meant(accounts) and not is_stray(each, accounts, heard)]
    accounts = _without_idle_replies(_beside(accounts, kept, heard), kept, heard)
    sure = [*kept, *_meant([each for each in accounts if each.is_sure])]
    guess = [each for each in _meant([each for each in accounts if not each.is_sure]) if not is_overruled(each, sure)]
    left = [each.wish for each in accounts if not each.intents and _is_worth_naming(each.wish)]
    if not (sure or guess):
        return _as_nothing(heard)
    if not (guess or left) and {*sure} == {*reading.intents}:
        return replace(reading, words=reading.words * bool(kept))
    words = " ".join(each.text for each in left).strip(",.!? ")
    if not sure or _hangs_on(left, accounts) or _is_one_plan(sure, guess):
        return Reading(guess=in_order([*kept, *_meant(accounts)]), words=words, why_not="part" * bool(words))
    why_not = left[0].gist.talk if len(left) == 1 and left[0].label != "other" else ""
    return Reading(in_order(sure), why_not=why_not, words=words, offer=in_order(guess))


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
    for intent in kept:
        alike = [each for each in standing if not heard.is_served(each) and may_be(each.wish, intent)]
        if alike:
            standing.remove(min(alike, key=lambda each: each.wish.chance))
    return standing


def _without_idle_replies(accounts: Sequence[Account], kept: Sequence[Intent], heard: Hearing) -> list[Account]:
    """A move is itself the reply to an offer."""
    meant, is_beside = [*kept, *_meant(accounts)], bool(kept or accounts[1:])
    plays = any(each.when is When.MY_TURN or isinstance(each, Cards) for each in meant) and not heard.moment.is_final

    def is_idle(account: Account) -> bool:
        is_a_reply = account.wish.label in ("agree", "no") and not heard.is_served(account)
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
    if heard.is_whole and heard.moment.prompts(reading.intents) and not heard.moment.awaits_yes_or_no:
        return Reading(guess=reading.intents, trees=reading.trees)
    if wish and wish.gist.talk and wish.chance >= PROBABLE:
        return Reading(why_not=wish.gist.talk)
    is_put = heard.moment.is_final or any(each.asks for each in clauses_of(line.lattice))
    if not is_put and line.chance(ASIDES, range(len(line.lattice.words))) >= PROBABLE:
        return Reading(why_not=gists()[CHAT].talk)
    return Reading(why_not=reading.why_not, words=reading.words or line.lattice.strange_words())
