"""Joins the phrases of a clause that speak of one thing: "what was the last card", "which is nearer, X or Y"."""

from contextlib import suppress

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import SELF, Context

CARDS = ("card", "suspect", "weapon", "room")
THINGS = (*CARDS, "who", "player", "piece", "place")


def tidy(clause: Clause, context: Context) -> None:
    _settle_loose_ends(clause)
    _drop_repeats(clause, context)
    for phrase in list(clause.phrases):
        head = next((other for other in clause.phrases if _completes(phrase, other, clause, context)), None)
        if head:
            _join(head, phrase)
            clause.drop(phrase)
    _imply_which(clause)
    asked = [phrase for phrase in clause.phrases if phrase.is_asked or (phrase.owner and phrase.owner.is_asked)]
    if len(asked) > 1:
        raise Unread


def _is_empty(phrase: Phrase) -> bool:
    return not (phrase.ids or phrase.kind or phrase.det or phrase.state or phrase.owner) and phrase.number is None


def _settle_loose_ends(clause: Clause) -> None:
    """A preposition at the end belongs to the question word, and "last" or "both" alone to the verb."""
    asked = next((phrase for phrase in clause.phrases if phrase.is_asked), None)
    for phrase in list(clause.phrases):
        if phrase.order:
            is_adverb = phrase.kind not in ("suggestion", "turn", "one") or (phrase.kind == "turn" and not phrase.owner)
            if is_adverb:
                clause.words.append(("ORDER", str(phrase.order), phrase.at))
                phrase.order, phrase.kind = 0, "" if phrase.kind in ("time", "turn") else phrase.kind
        if phrase.owner and not (phrase.ids or phrase.kind) and (phrase.prep or clause.has("VERB")) and not phrase.det:
            owner, phrase.owner = phrase.owner, None
            phrase.ids, phrase.kind, phrase.det = owner.ids, owner.kind, owner.det  # "with her", "Green's got"
        if phrase.det == "all" and not (phrase.kind or phrase.ids or phrase.owner or phrase.state):
            phrase.det = ""
        if _is_empty(phrase):
            clause.words += [("MARK", "both", phrase.at)] * bool(phrase.joined)
            if asked and not asked.prep and phrase.prep not in ("among", "dative"):
                asked.prep = phrase.prep
            clause.words += [("STRANDED", phrase.prep, phrase.at)] * bool(phrase.prep)
            clause.drop(phrase)


def _drop_repeats(clause: Clause, context: Context) -> None:
    """Romanian says "I" and "me" twice: "eu am", "mi-a arătat mie"."""
    mine = [phrase for phrase in clause.phrases if phrase.ids == [context.view.me] and phrase.case and not phrase.owner]
    for index, phrase in enumerate(mine):
        if phrase.prep not in ("except", "than") and any(other.case == phrase.case for other in mine[:index]):
            if phrase.case == "subject" or not phrase.prep or phrase.prep in (mine[0].prep, "on"):
                clause.drop(phrase)
    subject = next((each for each in clause.phrases if each.case == "subject"), None)
    for phrase in (each for each in clause.phrases if each.ids == [SELF]):
        with suppress(StopIteration):
            subject = subject or next(each for each in clause.phrases if each is not phrase and context.is_person(each))
        if not (subject and subject.ids):
            raise Unread
        phrase.ids, phrase.sense = subject.ids, "card"


def _completes(phrase: Phrase, head: Phrase, clause: Clause, context: Context) -> bool:
    if head is phrase or head.prep in ("except", "than") or phrase.prep in ("except", "than"):
        return False
    if phrase.ids:
        return head.is_asked and not head.ids and _are_choices(phrase, head, clause, context)
    if phrase.is_asked:
        return head.is_asked and head.at < phrase.at and (not (head.kind and phrase.kind) or head.kind == phrase.kind)
    if phrase.det in ("any", "no") or phrase.prep not in ("", "among", "of", head.prep):
        return False
    if head.ids and not head.is_asked:  # "was the card that he showed the rope?"
        kinds = {"card", *map(context.deck.kind_of.get, head.ids)}
        is_a_name = not context.is_person(head) or phrase.kind == "suspect" or clause.has("VERB", "guilty")
        return phrase.kind in kinds and is_a_name and not head.prep and phrase.number is None and not phrase.det
    if not head.is_asked or not phrase.kind:
        return False
    if not head.kind:
        return head.det == "how_many" or phrase.kind in THINGS
    if head.kind in ("who", "player"):
        is_said_of = clause.has("VERB", "guilty") or not clause.has("HAVE") or phrase.prep == "among"
        return phrase.kind in ("who", "player") or (phrase.kind == "suspect" and is_said_of)
    is_counted = phrase.number is not None or clause.has("COMPARE")
    return not is_counted and {head.kind, phrase.kind} <= {*CARDS} and (len({head.kind, phrase.kind, "card"}) <= 2)


def _are_choices(phrase: Phrase, asked: Phrase, clause: Clause, context: Context) -> bool:
    if phrase.prep == "among":
        return asked.kind in ("", *THINGS)
    if phrase.joined != "or":
        return False
    if asked.kind in ("who", "player"):
        return context.is_person(phrase) and (len(clause.phrases) > 2 or not clause.has("HAVE"))
    return all(asked.kind in ("", "card", context.deck.kind_of.get(each)) for each in phrase.ids)


def _join(head: Phrase, phrase: Phrase) -> None:
    if not (head.ids and not head.is_asked) and (head.kind in ("", "card") or phrase.kind == "suspect"):
        head.kind = phrase.kind or head.kind
    for name in ("ids", "owner", "state", "sense", "order"):
        setattr(head, name, getattr(head, name) or getattr(phrase, name))


def _imply_which(clause: Clause) -> None:
    """ "Weapons left?" and "every card that I was shown" ask which."""
    places = [at for name, _, at in clause.words if name in ("HAVE", "BE", "DO", "MODAL")]
    first = min((phrase.at for phrase in clause.phrases), default=0)
    is_polar = any(at < first for at in places) or clause.has("MARK", "polar")
    if is_polar or any(each.is_asked or (each.owner and each.owner.is_asked) for each in clause.phrases):
        return
    bare = (each for each in clause.of_kind(*THINGS) if not each.ids and each.det in ("", "all") and not each.prep)
    if (phrase := next(bare, None)) and (phrase.number is None or phrase.owner or phrase.at == first):
        phrase.det = "which"
