"""Finds what the grammar has misread: talk looks like a question or a move, and so does a wish that no rule foresaw."""

from collections.abc import Sequence

from parlour.intents.questions import Question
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
        return bool(put) and not moment.awaits_a_name
    if intent.when not in moment.times and any(each.when is not When.ANY_TIME for each in put):
        return True
    rules = {name for name in labels if gists()[name].act == "help"}
    own = {FACT, *rules} if isinstance(intent, Question) else {*labels} - {FACT}
    if any(each.wish.label in own for each in settled):
        return has_all(put, cards_of([intent]))  # that wish has been put more fully
    if any(is_fuller(each, intent) for each in put):
        return True
    is_judged = bool(labels) or intent.cost is Cost.FREE
    return is_judged and heard.line.support(labels) < _least_support(intent, accounts, heard)


def _least_support(intent: Intent, accounts: Sequence[Account], heard: Hearing) -> float:
    """The more the grammar has read, and the less else there is that its words could be, the less is needed."""
    rivals = (each for each in accounts if not heard.is_served(each) and each.wish.label not in ASIDES)
    best = max((each.wish.chance for each in rivals if each.intents or each.wish.label == "no_such"), default=0)
    is_told = isinstance(intent, Question) and all(each.gist.cost > Cost.FREE for each in heard.wishes)
    if heard.is_whole and len(heard.reading.intents) > len(heard.wishes) > 0:
        return UNHEARD * (is_told and "?" not in heard.line.lattice.text)  # "I haven't got the room, so carry on"
    if is_vague(intent) and not heard.is_whole and best >= PROBABLE:
        return UNHEARD
    if intent.cost > Cost.FREE:
        return UNHEARD * (best >= LIKELY or not heard.is_whole or intent.when in heard.moment.times)
    wanted = {name: gist for name, gist in gists().items() if name not in ASIDES}
    if isinstance(intent, Question) and heard.is_whole:
        return UNHEARD * (best >= SUREST or heard.line.support([*wanted]) < UNHEARD)
    if best >= (SURE if isinstance(intent, Question) else PROBABLE):
        return FAINT
    is_asked = heard.line.support([name for name, gist in wanted.items() if gist.cost is Cost.FREE]) >= FAINT
    return UNHEARD * (not (is_asked or heard.is_whole or intent.act() == "help"))  # a rule may answer a grumble
