"""How sure the tagger must be before a wish changes anything: the surer, the less of it the grammar has found."""

from collections.abc import Sequence

from parlour.intents.questions import Question
from parlour.intents.replies import Cards
from parlour.intents.theories import Accuse
from parlour.language.features import POINTERS
from parlour.language.gists import ASIDES, CHAT
from parlour.language.hearing import (
    DEALS,
    FEW_WORDS,
    LIKELY,
    ONE_CLAUSE,
    PROBABLE,
    SURE,
    SUREST,
    Hearing,
    cards_of,
    has_all,
)
from parlour.language.policy import NEVER
from parlour.language.reading import Reading
from parlour.language.wishes import Wish
from parlour.rules.cards import KINDS
from parlour.rules.events import Rolled
from parlour.seat.intent import Cost, Intent, When

# Each of these either takes nothing from the player, or asks before it does.
GUARDED = (*DEALS, "accuse", "resign", "undo", "no", "save", "stay", "cannot_show", "watch", "quit")
SETTINGS = ("option", "detail", "remind", "no_quips", "sounds")  # each is announced, and easily put back
MARKS, WAYS = ("mark", "unmark", "opinion"), ("move", "passage", "roll")
LOOKING_BACK = ("suggest_same", "suggest_theirs", "show_seen", "go_back")
GUARDS = ("quotation", "condition", "negation")
DENYING = ("NOT", "HIDING", "INSTEAD", "RETRACT")


def is_sure(wish: Wish, intents: Sequence[Intent], needed: float, heard: Hearing) -> bool:
    if all(each.cost is Cost.FREE for each in intents):
        return True
    if heard.moment.is_final and wish.label == "no":  # the accusation can be made again
        return True
    if heard.moment.is_final and any(each.act() == "yes" for each in intents):
        is_alone = all(each.label in ("yes", *ASIDES) and each.label != "unsure" for each in heard.line.found)
        is_read = _has_a_rule(wish, heard) or heard.reading.intents == (Accuse(),)  # "open the envelope"
        return wish.chance >= SUREST and is_alone and is_read and not wish.text.endswith("?")
    are_names_sure = all(each.chance >= (LIKELY if each.is_plain else SURE) for each in wish.names)
    is_misspelt = any(heard.line.lattice.token_at[at].doubtful for at in wish.words)
    is_torn = wish.gist.act in ("move", "suggest") and not has_all(intents, wish.cards())  # two rooms, for one move
    is_doubtful = (
        is_torn
        or _is_outread(wish, heard)
        or is_misspelt
        or is_second_thought(wish, intents, heard)
        or _is_put_off(wish)
        or is_dropped(wish, heard)
        or _is_embedded(wish, heard)
        or _is_among_some(wish)
    )
    return wish.chance_of(intents) >= needed and are_names_sure and not is_doubtful


def needed_unread(wish: Wish, alone: Reading, heard: Hearing) -> float:
    """For a wish that the grammar has not made out, even `alone`."""
    act, read, view = wish.gist.act, (*alone.intents, *heard.reading.intents), heard.line.view
    if _is_barred(wish, alone) or _is_contested(wish, heard) or _is_a_flourish(wish, heard):
        return NEVER
    if any(isinstance(each, Cards) and has_all([each], wish.cards()) for each in read):
        return PROBABLE
    if act in MARKS and heard.wishes[1:]:  # it is easy to take one mark for another
        return SUREST
    is_between_games = When.GAME_OVER in heard.moment.times and act in (*DEALS, "option")
    if wish.label == "agree":
        is_noise = not any(heard.line.lattice.token_at[at].meanings for at in wish.words) and len(wish.words) == 1
        return NEVER if is_noise else PROBABLE if _has_a_rule(wish, heard) else SURE
    if is_between_games or (act, heard.moment.stage) == ("accuse", "end"):
        return PROBABLE
    if act in DEALS and not any(isinstance(each, Rolled) and each.seat == view.me for each in view.log):
        return SURE if any(each.act() in DEALS for each in read) or heard.wishes[1:] else NEVER  # nothing would ask
    signs = (act in GUARDED, _has_a_rule(wish, heard))
    is_awaited = (wish.gist.is_timed and act != "show") or act in SETTINGS
    return PROBABLE if all(signs) else SURE if any(signs) or is_awaited else SUREST


def _is_a_flourish(wish: Wish, heard: Hearing) -> bool:
    """A few words beside a question or a greeting, with no sign of a request: "where did I go wrong? Be kind"."""
    is_beside = any(each.gist.cost is Cost.FREE and each.label != CHAT for each in heard.line.found)
    is_bare = len(wish.words) <= FEW_WORDS + 1 and not (wish.names or wish.line.lattice.has("LEVEL", wish.words))
    return is_beside and is_bare and wish.label not in ("agree", "no") and not _has_a_rule(wish, heard)


def _is_contested(wish: Wish, heard: Hearing) -> bool:
    """The grammar has put another card of the wish's own words in the same slot."""
    said = {*(heard.line.lattice.token_at[at].card for at in wish.words), *POINTERS}
    rivals = [each.to_json() for each in heard.reading.intents if each.act() == wish.gist.act]
    slots = [(slot, each.to_json().get(slot)) for each in wish.intents for slot in KINDS]
    return any(
        own not in (None, *POINTERS) and read.get(slot) in said - {None, own} for slot, own in slots for read in rivals
    )


def _is_barred(wish: Wish, alone: Reading) -> bool:
    """It is put off or quoted, or there is a denial beside a name."""
    lattice, is_described = wish.line.lattice, wish.gist.does.get("way") in ("own", "back")
    words = lattice.clause_around(wish.words[0], wish.words[-1] + 1) if is_described else wish.words
    is_denied = bool(is_described or wish.cards()) and any(lattice.has(each, words) for each in DENYING)
    is_denied &= wish.label != "show_other"
    looks_back = wish.label in LOOKING_BACK and alone.why_not == "unreal"  # "as I asked last time"
    is_put_off = alone.why_not in ("unreal", "quotation") and wish.gist.when is not When.ANY_TIME and not looks_back
    return is_denied or is_put_off


def _is_outread(wish: Wish, heard: Hearing) -> bool:
    """The grammar has read the whole line as a question, or has found a condition that no earlier move can meet."""
    reading = heard.reading
    is_read = bool(reading.offer) or (heard.is_whole and len(heard.wishes) == 1)
    is_asked = is_read and all(isinstance(each, Question) for each in reading.intents)
    is_led = any(each.gist.act in WAYS for each in heard.wishes if each is not wish)
    is_conditional = reading.why_not == "condition" and wish.gist.when is When.MY_TURN and wish.chance < SUREST
    return (is_asked and (heard.is_short or wish.chance < SUREST)) or (
        is_conditional and not is_led and wish is not heard.line.found[0]
    )


def _is_embedded(wish: Wish, heard: Hearing) -> bool:
    """It is part of a clause of talk, which the grammar has not taken for a request: "my brother keeps saying roll"."""
    reading, clause = heard.reading, heard.line.lattice.clause_around(wish.words[0], wish.words[-1] + 1)
    talk = [at for each in heard.line.found if each.label == CHAT for at in each.words if at in clause]
    if reading.why_not == "question" and wish.text.endswith("?") and heard.line.found[-1] is not wish:
        return True  # they answer themselves, perhaps with a no, or it is only the head of a question
    is_doubted = reading.why_not in GUARDS or (bool(reading.guess) and len(heard.line.lattice.words) <= ONE_CLAUSE + 2)
    is_last = max(talk, default=0) < wish.words[0] and reading.why_not != "quotation"
    is_distinct = is_last and wish.chance >= SUREST and len(wish.words) >= 3
    return is_doubted and len(talk) >= 3 and len(heard.wishes) == 1 and not is_distinct


def _is_among_some(wish: Wish) -> bool:
    """The nearest of the rooms that the line names need not be the nearest of all."""
    has_rooms = any(each.card_class == "ROOM" and each.card not in POINTERS for each in wish.line.lattice.token_at)
    return has_rooms and wish.gist.does.get("way") == "nearest"


def is_dropped(wish: Wish, heard: Hearing) -> bool:
    """The player may have thought again."""
    later = heard.line.lattice.token_at[wish.words[-1] + 1 :]
    ways = [each for each in heard.wishes if each.gist.act in WAYS]
    is_amended = any(token.is_a("AMEND", "RETRACT") and not token.is_a("NOT") for token in later)
    is_retold = any(each.label == wish.label and each.words > wish.words for each in heard.line.found)
    is_replaceable = wish.gist.when is not When.ANY_TIME or (is_retold and wish.gist.cost > Cost.FREE)
    return is_replaceable and (is_amended or (wish in ways[:-1] and wish.label != "roll"))


def _has_a_rule(wish: Wish, heard: Hearing) -> bool:
    rules, words = (wish.gist.act, *wish.gist.like.split()), sum(1 << at for at in wish.words)
    return any(phrase.rule in rules and phrase.read & words for phrase in heard.chart.phrases)


def _is_put_off(wish: Wish) -> bool:
    """By the end of its clause: "in due course"."""
    lattice, end = wish.line.lattice, wish.words[-1] + 1
    rest = range(end - 1, lattice.clause_around(end - 1, end, "PAUSE", "AND").stop)
    return wish.gist.act in WAYS and end < rest.stop and lattice.has("UNREAL", rest)


def is_second_thought(wish: Wish, intents: Sequence[Intent], heard: Hearing) -> bool:
    """It may be taken back, or be a bare room that only corrects what is on offer."""
    is_bare = wish.label == "go" and wish.chance < SURE and not wish.line.lattice.has("GO", wish.words)
    is_after_a_no = heard.moment.awaits_yes_or_no and heard.line.found[0].label == "no"
    return (is_bare and is_after_a_no) or any(is_thought_better_of(each, heard) for each in intents)


def is_thought_better_of(intent: Intent, heard: Hearing) -> bool:
    """After the last of its cards comes a correction, and then at once a rival for one of them."""
    if intent.act() not in ("suggest", "move"):
        return False
    tokens, cards = heard.line.lattice.tokens, cards_of([intent])
    kinds = {each.card_class for each in tokens if each.card in cards}
    later = tokens[max((at for at, each in enumerate(tokens) if each.card in cards), default=len(tokens)) + 1 :]
    said = [each for each in later if not each.is_a("PAUSE")]
    return any(
        each.is_a("NO") and rival.card_class in kinds and rival.card not in POINTERS
        for at, each in enumerate(said)
        for rival in said[at + 2 : at + 4]
    )
