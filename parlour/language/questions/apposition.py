"""Joins the phrases of a clause that speak of one thing: "what was the last card", "which is nearer, X or Y"."""

from parlour.language.questions.clauses import CARDS, THINGS, Clause, Phrase
from parlour.language.questions.context import Context


def join_phrases(clause: Clause, context: Context) -> None:
    for phrase in list(clause.phrases):
        if head := next((other for other in clause.phrases if _completes(phrase, other, clause, context)), None):
            if head.ids and phrase.kind in CARDS[1:] and _is_an_equation(clause, head, phrase):
                clause.mark("it")  # "is the weapon the rope?" is "is it the rope?"
            _join(head, phrase)
            clause.drop(phrase)


def _is_an_equation(clause: Clause, *sides: Phrase) -> bool:
    is_bare = not any(each.state or each.owner or each.sense or each.det for each in sides)
    return is_bare and len(clause.phrases) == 2 and {word[0] for word in clause.words} == {"BE"}


def _completes(phrase: Phrase, head: Phrase, clause: Clause, context: Context) -> bool:
    if head is phrase or {head.prep, phrase.prep} & {"except", "than"}:
        return False
    if phrase.ids and head.is_asked:
        return not head.ids and _are_choices(phrase, head, clause, context)
    if phrase.ids:  # "one of these two, the rope or the hall"
        is_vague = head.det == "any" and not (head.ids or head.prep or head.kind or head.state)
        return is_vague and head.at < phrase.at and len(phrase.ids) > 1 and not phrase.prep
    if phrase.is_asked:
        return head.is_asked and head.at < phrase.at and (not (head.kind and phrase.kind) or _are_alike(head, phrase))
    return _is_its_noun(phrase, head, clause, context)


def _are_alike(one: Phrase, other: Phrase) -> bool:
    """ "Where, in which room?" asks one thing."""
    return one.kind == other.kind or {one.kind, other.kind} == {"place", "room"}


def _is_its_noun(phrase: Phrase, head: Phrase, clause: Clause, context: Context) -> bool:
    is_twice = phrase.det == head.det == "all" or (
        clause.has("VERB", "guilty") and not (phrase.det or head.det or head.ids)
    )
    if is_twice and phrase.kind == head.kind:
        return head.at < phrase.at
    if phrase.det == "any" and phrase.owner and head.ids and clause.has("BE") and len(clause.phrases) == 2:
        return True  # "is the rope one of her cards?"
    if phrase.kind in ("who", "player") and head.kind not in ("", "who", "player"):
        return False
    is_a_range = phrase.prep == "from" and head.kind in ("", "who") and phrase.kind in CARDS  # "din arme, care…"
    if phrase.det == "any" and head.is_asked and head.kind == "card" and clause.has("BE") and not clause.has("VERB"):
        return phrase.kind in CARDS and not phrase.prep  # "which of my cards is a weapon?"
    if phrase.det in ("any", "no") or not (phrase.prep in ("", "among", "of", head.prep) or is_a_range):
        return False
    if head.is_asked:
        return bool(phrase.kind) and _says_what_is_asked(phrase, head, clause)
    return bool(head.ids) and _says_what_is_named(phrase, head, clause, context)


def _says_what_is_named(phrase: Phrase, name: Phrase, clause: Clause, context: Context) -> bool:
    """ "Was the card that he showed the rope?", but not "suspects Plum named"."""
    kinds = {"card", *map(context.deck.kind_of.get, name.ids)}
    is_a_card = not context.is_person(name) or phrase.kind == "suspect" or clause.has("VERB", "guilty")
    is_a_subject = phrase.at <= name.at and clause.values("VERB") not in ([], ["guilty"])
    return (
        phrase.kind in kinds and is_a_card and not (is_a_subject or name.prep or phrase.det) and phrase.number is None
    )


def _says_what_is_asked(phrase: Phrase, asked: Phrase, clause: Clause) -> bool:
    if not asked.kind:
        is_one = phrase.order or (phrase.kind == "throw" and phrase.owner)  # "how much was his last throw?"
        return (asked.det == "how_many" and not is_one) or phrase.kind in THINGS
    if asked.kind in ("who", "player"):
        is_said_of = clause.has("VERB", "guilty") or not clause.has("HAVE") or phrase.prep in ("among", "from")
        return phrase.kind in ("who", "player") or (phrase.kind == "suspect" and is_said_of)
    is_counted, kinds = phrase.number is not None or clause.has("COMPARE"), {asked.kind, phrase.kind}
    return not is_counted and kinds <= {*CARDS} and len(kinds - {"card"}) <= 1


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
    if phrase.ids and not head.is_asked:
        head.kind, head.owner, head.number = "", None, None
    for name in ("ids", "owner", "state", "sense", "order"):
        setattr(head, name, getattr(head, name) or getattr(phrase, name))
