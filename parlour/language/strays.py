"""Finds what the grammar has misread: talk looks like a question or a move, and so does a wish that no rule foresaw."""

from collections.abc import Sequence

from parlour.intents.questions import Question
from parlour.language.boldness import is_thought_better_of
from parlour.language.gists import ASIDES, FACT, gists, served_by
from parlour.language.hearing import (
    FAINT,
    LIKELY,
    PROBABLE,
    SURE,
    SUREST,
    UNHEARD,
    Account,
    Hearing,
    cards_of,
    has_all,
    is_fuller,
    is_vague,
)
from parlour.seat.intent import Cost, Intent, When


def is_stray(intent: Intent, accounts: Sequence[Account], heard: Hearing) -> bool:
    """Of an intent of the whole line's reading that no wish has claimed."""
    labels, moment = served_by(intent), heard.moment
    settled = [each for each in accounts if each.intents and each.is_sure]
    put = [meant for each in settled for meant in each.intents]
    if intent.act() in ("yes", "no") and not moment.awaits_yes_or_no:
        return any(each.intents for each in accounts) and not (moment.awaits_a_name and intent.act() == "no")
    hidden = (card for wish in heard.wishes if wish.label == "show_other" for card in wish.cards())
    if intent.cost > Cost.FREE and not cards_of([intent]).isdisjoint(hidden):
        return True
    if isinstance(intent, Question) and heard.reading.offer and not settled:  # "may I roll?"
        return False
    if is_thought_better_of(intent, heard):
        return True
    if intent.act() == "pick":  # the tagger knows nothing of what is on offer
        return any(each.wish.chance >= SUREST for each in settled)
    if intent.when not in moment.times and any(each.when is not When.ANY_TIME for each in put):
        return True
    rules = {name for name in labels if gists()[name].act == "help"}
    own = {FACT, *rules} if isinstance(intent, Question) else {*labels} - {FACT}
    if any(each.wish.label in own for each in settled):
        slots = intent.to_json().keys() - {"pronoun", "again"}  # that wish has been put more fully, or with other cards
        is_refilled = intent.cost > Cost.FREE and any(
            slots <= each.to_json().keys() for each in put if each.act() == intent.act()
        )
        return is_refilled or has_all(put, cards_of([intent]))
    is_passed_over = isinstance(intent, Question) and any(  # by the very wish that it would have served
        each.wish.label in labels and each.wish.chance >= SUREST and not heard.is_served(each) for each in settled
    )
    if is_passed_over or any(is_fuller(each, intent) for each in put):
        return True
    is_judged = bool(labels) or intent.cost is Cost.FREE
    return is_judged and heard.line.support(labels) < _least_support(intent, accounts, heard)


def _least_support(intent: Intent, accounts: Sequence[Account], heard: Hearing) -> float:
    """The more the grammar has read, and the less else there is that its words could be, the less is needed."""
    rivals = [each for each in accounts if not heard.is_served(each) and (each.intents or each.wish.label == "no_such")]
    if isinstance(intent, Question) and heard.is_whole and not is_vague(intent):
        rivals = [each for each in rivals if each.is_sure and each.wish.label not in ASIDES]
        if (best := max((each.wish.chance for each in rivals), default=0)) >= SURE:
            return UNHEARD if heard.is_short and best < SUREST else FAINT
        return UNHEARD * (not heard.is_short and (not accounts or any(each.intents for each in accounts)))
    best = max((each.wish.chance for each in rivals), default=0)
    if best >= (SURE if heard.is_whole else PROBABLE):
        return FAINT
    if best >= (PROBABLE if heard.is_whole else LIKELY):
        return UNHEARD
    if heard.is_whole and heard.is_short:
        return 0
    return UNHEARD * (intent.act() != "help" or bool(heard.wishes))  # a rule may answer a grumble


def is_doubted(intent: Intent, heard: Hearing) -> bool:
    """A change that the grammar has read, and the tagger has hardly heard, is only offered."""
    labels, is_plain = served_by(intent), heard.is_whole and heard.is_short
    if intent.cost is not Cost.UNDOABLE or not labels:
        return False
    is_asked_again = heard.moment.is_answered and heard.line.support(["same_for"]) >= FAINT
    return is_asked_again or not (
        is_plain or any(each.label in labels for each in heard.line.found) or heard.line.support(labels) >= PROBABLE
    )
