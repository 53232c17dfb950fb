"""Joins the phrases of a clause that speak of one thing: "what was the last card", "which is nearer, X or Y"."""

from contextlib import suppress

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import SELF, Context

CARDS = ("card", "suspect", "weapon", "room")
THINGS = (*CARDS, "who", "player", "piece", "place")


def tidy(clause: Clause, context: Context) -> None:
    _settle_loose_ends(clause)
    _drop_repeats(clause, context)
    _hand_to_its_cards(clause)
    _denied_kind(clause)
    for phrase in clause.with_prep("than") if clause.has("MARK", "else") and not clause.has("COMPARE") else ():
        phrase.prep = "except"  # "another room than the hall"
    for phrase in list(clause.phrases):
        head = next((other for other in clause.phrases if _completes(phrase, other, clause, context)), None)
        if head:
            _join(head, phrase)
            clause.drop(phrase)
    _imply_which(clause)
    asked = [phrase for phrase in clause.phrases if phrase.asks]
    if len(asked) > 1:
        raise Unread


def _is_empty(phrase: Phrase) -> bool:
    return not (phrase.ids or phrase.kind or phrase.det or phrase.state or phrase.owner) and phrase.number is None


def _settle_loose_ends(clause: Clause) -> None:
    """A preposition at the end belongs to the question word, and "last" or "both" alone to the verb."""
    asked = next((phrase for phrase in clause.phrases if phrase.is_asked), None)
    for phrase in list(clause.phrases):
        if phrase.owner and phrase.sense == "card" and not (phrase.ids or phrase.det or phrase.order) and _is_own_card(phrase, clause):
            phrase.ids, phrase.kind, phrase.owner = phrase.owner.ids, "", None  # "who has Green's card?"
        if phrase.prep == "than" and phrase.kind and phrase.number is not None and phrase.kind != "time":
            clause.phrases.append(Phrase(phrase.at + 1, kind=phrase.kind))  # "more than one door"
            phrase.kind = ""
        if phrase.prep == "as" and phrase.owner and not (phrase.kind or phrase.ids):
            phrase.owner = None  # "as our murderer"
        if phrase.det == "no" and not phrase.kind and (name := _next_name(phrase, clause)) and len(clause.phrases) > 2:
            name.prep, phrase.det = "except", ""  # "without the library"
        if phrase.is_asked and phrase.number is not None and phrase.kind in CARDS:
            phrase.number = None  # "which three cards"
        if phrase.order:
            is_adverb = phrase.kind not in ("suggestion", "turn", "one", "throw") or (phrase.kind == "turn" and not phrase.owner)
            if is_adverb:
                clause.words.append(("ORDER", str(phrase.order), phrase.at))
                phrase.order, phrase.kind = 0, "" if phrase.kind in ("time", "turn") else phrase.kind
        if phrase.owner and not (phrase.ids or phrase.kind) and (phrase.prep or clause.has("VERB")) and not phrase.det:
            owner, phrase.owner = phrase.owner, None
            phrase.ids, phrase.kind, phrase.det = owner.ids, owner.kind, owner.det  # "with her", "Green's got"
        if phrase.joined == "both" and phrase.det == "" and (counted := _next_noun(phrase, clause)):
            counted.det, counted.prep = "all", phrase.prep  # "both opponents"
            phrase.prep = ""
        if phrase.det == "all" and not (phrase.kind or phrase.ids or phrase.owner or phrase.state):
            phrase.det = ""
        if _is_empty(phrase):
            clause.words += [("MARK", "both", phrase.at)] * bool(phrase.joined)
            if asked and not asked.prep and phrase.prep not in ("among", "dative"):
                asked.prep = phrase.prep
            if phrase.prep == "except":
                raise Unread
            clause.words += [("STRANDED", phrase.prep, phrase.at)] * bool(phrase.prep)
            clause.drop(phrase)


def _is_own_card(phrase: Phrase, clause: Clause) -> bool:
    return clause.has("HAVE") and not clause.has("VERB") and any(each.kind == "who" for each in clause.phrases)


def _next_name(phrase: Phrase, clause: Clause) -> Phrase | None:
    names = (each for each in clause.phrases if each.ids and each.at == phrase.at + 1 and not each.joined)
    return next(names, None) if any(each.is_asked for each in clause.phrases) else None


def _next_noun(phrase: Phrase, clause: Clause) -> Phrase | None:
    nouns = (each for each in clause.phrases if each.kind and not each.det and 0 < each.at - phrase.at <= 2)
    return None if phrase.ids else next(nouns, None)


def _drop_repeats(clause: Clause, context: Context) -> None:
    """Romanian says "I" and "me" twice: "eu am", "mi-a arătat mie"."""
    mine = [phrase for phrase in clause.phrases if phrase.ids == [context.view.me] and phrase.case and not phrase.owner]
    for pronoun in mine[-1:]:  # "I, Reverend Green"
        clause.drop(*(each for each in clause.phrases if each.ids == pronoun.ids and each.at == pronoun.at + 1 and not (each.case or each.sense or each.prep) and not clause.has("HAVE") and pronoun.case == "subject"))
    for index, phrase in enumerate(mine):
        if phrase.prep not in ("except", "than") and any(other.case == phrase.case for other in mine[:index]):
            if phrase.case == "subject" or not phrase.prep or phrase.prep in (mine[0].prep, "on"):
                clause.drop(phrase)
    for card in (each for each in clause.phrases if each.sense == "card" and each.ids):  # "my card, the Green one"
        clause.drop(*(each for each in clause.phrases if each.ids == card.ids and each.at > card.at and not each.case and each.prep in ("", "with") and len(clause.phrases) > 2))
    subject = next((each for each in clause.phrases if each.case == "subject"), None)
    if subject and subject.ids:
        clause.drop(*(each for each in clause.phrases if each is not subject and each.case == "subject" and each.ids == subject.ids))
    for phrase in (each for each in clause.phrases if each.ids == [SELF]):
        with suppress(StopIteration):
            subject = subject or next(each for each in clause.phrases if each is not phrase and context.is_person(each))
        if not (subject and subject.ids):
            raise Unread
        phrase.ids, phrase.sense = subject.ids, "card"


def _denied_kind(clause: Clause) -> None:
    """ "Which of my cards are not rooms?" asks for my cards other than rooms."""
    denials = clause.places("NOT")
    kinds = [each for each in clause.of_kind("suspect", "weapon", "room") if not (each.det or each.prep or each.ids)]
    if denials and kinds and kinds[-1].at == denials[-1] + 1 and clause.has("BE") and not clause.has("VERB"):
        kinds[-1].prep = "except"
        clause.words = [word for word in clause.words if word[0] != "NOT"]


def _hand_to_its_cards(clause: Clause) -> None:
    """ "The cards in my hand" are my cards, and "has she got it in her hand" says no more than "has she got it"."""
    for phrase in clause.with_prep("in", "among", "on"):
        is_all_of_them = phrase.kind == "card" and not (phrase.ids or phrase.det or phrase.state or phrase.order)
        if is_all_of_them and clause.has("HAVE") and not clause.has("VERB") and len(clause.phrases) > 2:
            phrase.kind, phrase.prep = "hand", "in"  # "have I the rope among my cards?"
    for hand in clause.of_kind("hand"):
        cards = next((each for each in clause.phrases if each.kind in CARDS and each.at < hand.at), None)
        owners = hand.owner.ids if hand.owner else []
        is_subject = any(each.ids == owners and each is not hand and not each.prep for each in clause.phrases)
        if owners and cards and not cards.owner and any(verb != "holds" for verb in clause.values("VERB")):
            cards.owner = hand.owner
            clause.drop(hand)
        elif owners and is_subject and hand.prep and clause.has("HAVE"):
            clause.drop(hand)


def _completes(phrase: Phrase, head: Phrase, clause: Clause, context: Context) -> bool:
    if head is phrase or head.prep in ("except", "than") or phrase.prep in ("except", "than"):
        return False
    if phrase.ids and not head.is_asked:  # "one of these two, the rope or the hall"
        is_vague = not head.ids and not head.prep and head.kind in ("", "card") and not head.state and head.at < phrase.at
        is_listed = len(phrase.ids) > 1 and head.det == "any" and not head.kind
        return is_vague and is_listed and not phrase.prep
    if phrase.ids:
        return head.is_asked and not head.ids and _are_choices(phrase, head, clause, context)
    if phrase.is_asked:
        return head.is_asked and head.at < phrase.at and (not (head.kind and phrase.kind) or head.kind == phrase.kind)
    is_a_range = phrase.prep == "from" and head.kind in ("", "who") and phrase.kind in CARDS  # "din armele rămase, pe care…"
    if phrase.det == head.det == "all" and phrase.kind == head.kind:
        return head.at < phrase.at
    if phrase.det == "any" and phrase.owner and head.ids and clause.has("BE") and len(clause.phrases) == 2:
        return True  # "is the rope one of her cards?"
    if phrase.det in ("any", "no") or (phrase.prep not in ("", "among", "of", head.prep) and not is_a_range):
        return False
    if head.ids and not head.is_asked:  # "was the card that he showed the rope?"
        kinds = {"card", *map(context.deck.kind_of.get, head.ids)}
        is_a_name = not context.is_person(head) or phrase.kind == "suspect" or clause.has("VERB", "guilty")
        is_a_name &= phrase.at > head.at or clause.values("VERB") in ([], ["guilty"])  # "suspects Plum named"
        return phrase.kind in kinds and is_a_name and not head.prep and phrase.number is None and not phrase.det
    if not head.is_asked or not phrase.kind:
        return False
    if not head.kind:
        is_one = phrase.order or phrase.kind == "throw" and phrase.owner  # "how much was his last throw?"
        return (head.det == "how_many" and not is_one) or phrase.kind in THINGS
    if head.kind in ("who", "player"):
        is_said_of = clause.has("VERB", "guilty") or not clause.has("HAVE") or phrase.prep in ("among", "from")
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
    if phrase.ids and not head.is_asked:
        head.kind, head.owner, head.number = "", None, None
    for name in ("ids", "owner", "state", "sense", "order"):
        setattr(head, name, getattr(head, name) or getattr(phrase, name))


def _imply_which(clause: Clause) -> None:
    """ "Weapons left?" and "every card that I was shown" ask which."""
    places = [at for name, value, at in clause.words if name in ("HAVE", "BE", "DO", "MODAL") and value != "known"]
    first = min((phrase.at for phrase in clause.phrases), default=0)
    is_polar = any(at < first for at in places) or clause.has("MARK", "polar", "if")
    if is_polar or clause.with_prep("than") and any(each.ids and not each.prep for each in clause.phrases):
        return
    if any(each.asks for each in clause.phrases):
        return
    is_plural = any(each.ids or each.owner for each in clause.phrases)
    if clause.has("MARK", "same") or (clause.has("MODAL", "known") and not is_plural):  # "do I know the room?"
        return
    bare = (each for each in clause.of_kind(*THINGS) if not each.ids and each.det in ("", "all") and not each.prep)
    if (phrase := next(bare, None)) and (phrase.number is None or phrase.owner or phrase.at == first):
        phrase.det = "which"
