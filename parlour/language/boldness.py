"""How sure the tagger must be before a wish changes anything: the surer, the less of it the grammar has found."""

from collections.abc import Sequence

from parlour.intents.replies import Cards
from parlour.language.features import POINTERS
from parlour.language.gists import ASIDES, CHAT
from parlour.language.hearing import DEALS, LIKELY, ONE_CLAUSE, PROBABLE, SURE, SUREST, Hearing, has_all
from parlour.language.policy import NEVER
from parlour.language.reading import Reading
from parlour.language.wishes import Wish
from parlour.rules.events import Rolled
from parlour.seat.intent import Cost, Intent, When

# Each of these either takes nothing from the player, or asks before it does.
GUARDED = (*DEALS, "accuse", "resign", "undo", "no", "save", "stay", "cannot_show", "watch", "quit")
MARKS, WAYS = ("mark", "unmark", "opinion"), ("move", "passage", "roll")
GUARDS = ("quotation", "condition", "negation")
DENYING = ("NOT", "HIDING", "INSTEAD", "RETRACT")


def is_sure(wish: Wish, intents: Sequence[Intent], needed: float, heard: Hearing) -> bool:
    if all(each.cost is Cost.FREE for each in intents):
        return True
    if heard.moment.is_final and wish.label == "no":  # the accusation can be made again
        return True
    if heard.moment.is_final and any(each.act() == "yes" for each in intents):
        is_alone = all(each.label in ("yes", *ASIDES) and each.label != "unsure" for each in heard.line.found)
        return wish.chance >= SUREST and is_alone and _has_a_rule(wish, heard) and not wish.text.endswith("?")
    are_names_sure = all(each.chance >= (LIKELY if each.is_plain else SURE) for each in wish.names)
    is_misspelt = any(heard.line.lattice.token_at[at].doubtful for at in wish.words)
    is_doubtful = is_misspelt or is_dropped(wish, heard) or _is_embedded(wish, heard) or _is_among_some(wish)
    return wish.chance_of(intents) >= needed and are_names_sure and not is_doubtful


def needed_unread(wish: Wish, alone: Reading, heard: Hearing) -> float:
    """For a wish that the grammar has not made out, even `alone`."""
    act, read, view = wish.gist.act, (*alone.intents, *heard.reading.intents), heard.line.view
    if _is_barred(wish, alone):
        return NEVER
    if any(isinstance(each, Cards) and has_all([each], wish.cards()) for each in read):
        return PROBABLE
    if act in MARKS and heard.wishes[1:]:  # it is easy to take one mark for another
        return SUREST
    is_between_games = When.GAME_OVER in heard.moment.times and act in (*DEALS, "option")
    if is_between_games or wish.label == "agree" or (act, heard.moment.stage) == ("accuse", "end"):
        return PROBABLE
    if act in DEALS and not any(isinstance(each, Rolled) and each.seat == view.me for each in view.log):
        return SURE if any(each.act() in DEALS for each in read) or heard.wishes[1:] else NEVER  # nothing would ask
    signs = (act in GUARDED, _has_a_rule(wish, heard))
    is_awaited = wish.gist.is_timed and act != "show"
    return PROBABLE if all(signs) else SURE if any(signs) or is_awaited else SUREST


def _is_barred(wish: Wish, alone: Reading) -> bool:
    """It is put off or quoted, or there is a denial beside a name."""
    lattice, is_described = wish.line.lattice, wish.gist.does.get("way") in ("own", "back")
    words = lattice.clause_around(wish.words[0], wish.words[-1] + 1) if is_described else wish.words
    is_denied = bool(is_described or wish.cards()) and any(lattice.has(each, words) for each in DENYING)
    return is_denied or (alone.why_not in ("unreal", "quotation") and wish.gist.when is not When.ANY_TIME)


def _is_embedded(wish: Wish, heard: Hearing) -> bool:
    """It is part of a clause of talk, which the grammar has not taken for a request: "my brother keeps saying roll"."""
    reading, clause = heard.reading, heard.line.lattice.clause_around(wish.words[0], wish.words[-1] + 1)
    talk = [at for each in heard.line.found if each.label == CHAT for at in each.words if at in clause]
    if reading.why_not == "question" and wish.text.endswith("?") and heard.line.found[-1].label == CHAT:
        return True  # they answer themselves, and perhaps with a no
    is_doubted = reading.why_not in GUARDS or (bool(reading.guess) and len(heard.line.lattice.words) <= ONE_CLAUSE + 2)
    return is_doubted and len(talk) >= 3 and len(heard.wishes) == 1


def _is_among_some(wish: Wish) -> bool:
    """The nearest of the rooms that the line names need not be the nearest of all."""
    has_rooms = any(each.card_class == "ROOM" and each.card not in POINTERS for each in wish.line.lattice.token_at)
    return has_rooms and wish.gist.does.get("way") == "nearest"


def is_dropped(wish: Wish, heard: Hearing) -> bool:
    """The player may have thought again."""
    later = heard.line.lattice.token_at[wish.words[-1] + 1 :]
    ways = [each for each in heard.wishes if each.gist.act in WAYS]
    is_amended = any(token.is_a("AMEND", "RETRACT") and not token.is_a("NOT") for token in later)
    return wish.gist.when is not When.ANY_TIME and (is_amended or (wish in ways[:-1] and wish.label != "roll"))


def _has_a_rule(wish: Wish, heard: Hearing) -> bool:
    rules, words = (wish.gist.act, *wish.gist.like.split()), sum(1 << at for at in wish.words)
    return any(phrase.rule in rules and phrase.read & words for phrase in heard.chart.phrases)
