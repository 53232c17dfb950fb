"""Brings a clause to its plain form: each thing in one phrase, and each word with the phrase that it belongs to."""

from parlour.language.questions.apposition import join_phrases
from parlour.language.questions.clauses import CARDS, THINGS, Clause, Phrase, Unread
from parlour.language.questions.context import SELF, Context


def tidy(clause: Clause, context: Context) -> None:
    _state_to_its_noun(clause)
    _all_as_which(clause)
    _than_the_rest(clause)
    asked = next((phrase for phrase in clause.phrases if phrase.is_asked), None)
    for phrase in list(clause.phrases):
        _settle_owner(phrase, clause)
        _settle_number(phrase, clause)
        _settle_determiner(phrase, clause)
        _settle_order(phrase, clause)
        if phrase.is_empty:
            _drop_stranded(phrase, asked, clause)
    _drop_repeats(clause, context)
    _name_own_cards(clause, context)
    _hand_to_its_cards(clause)
    _denied_kind(clause)
    for phrase in clause.with_prep("than") if clause.has("MARK", "else") and not clause.has("COMPARE") else ():
        phrase.prep = "except"  # "another room than the hall"
    for phrase in clause.with_prep("as") if clause.has("COMPARE") and len(clause.phrases) > 2 else ():
        phrase.prep = "than"  # "as many as me"
    join_phrases(clause, context)
    for phrase in clause.phrases if clause.has("MARK", "it", "cleft") and clause.has("HAVE") else ():
        if phrase.joined == "or" and phrase is clause.phrases[0] and context.is_person(phrase):
            phrase.det, phrase.kind = "which", "who"  # "is it Plum or Green who has it?"
    _imply_which(clause)
    if sum(phrase.asks for phrase in clause.phrases) > 1:
        raise Unread


def _state_to_its_noun(clause: Clause) -> None:
    """In "which rooms still open has Green named", the state describes the rooms."""
    for phrase in clause.phrases[1:]:
        before = clause.phrases[clause.phrases.index(phrase) - 1]
        is_bare = phrase.state and not (phrase.kind or phrase.ids or phrase.det or phrase.prep)
        if is_bare and before.kind in CARDS and before.state in ("", phrase.state):
            before.state = phrase.state
            clause.drop(phrase)


def _all_as_which(clause: Clause) -> None:
    """ "Remind me of all the cards that I have seen" asks which they are."""
    first = clause.phrases[0] if clause.phrases and not any(each.asks for each in clause.phrases) else None
    is_of_the_known = first and first.det == "any" and clause.has("MODAL", "known")  # "any rooms I know she has?"
    if first and first.at == 0 and (first.prep == "among" or is_of_the_known) and first.kind in CARDS and not first.ids:
        first.prep, first.det = "", "which"


def _than_the_rest(clause: Clause) -> None:
    """ "More than any other" is the most."""
    for rest in clause.with_prep("than") if clause.has("COMPARE", "more", "less") else ():
        if rest.det in ("any", "all") and not rest.ids and any(each.is_asked for each in clause.phrases):
            clause.drop(rest, *(each for each in clause.phrases if each.at == rest.at + 3 and not each.ids))
            clause.unmark("else")


def _settle_owner(phrase: Phrase, clause: Clause) -> None:
    owner = phrase.owner
    if not owner or phrase.ids:
        return
    is_held = clause.has("HAVE") and not clause.has("VERB") and clause.of_kind("who")
    if phrase.sense == "card" and is_held and not (phrase.det or phrase.order):  # "who has Green's card?"
        phrase.ids, phrase.kind, phrase.owner = owner.ids, "", None
    elif phrase.prep == "as" and not phrase.kind:  # "as our murderer"
        phrase.owner = None
    elif not (phrase.kind or phrase.det) and (phrase.prep or clause.has("VERB")):  # "with her", "Green's got"
        phrase.ids, phrase.kind, phrase.det, phrase.owner = owner.ids, owner.kind, owner.det, None


def _settle_number(phrase: Phrase, clause: Clause) -> None:
    if phrase.number is not None and phrase.prep == "than" and phrase.kind not in ("", "time"):  # "than one door"
        clause.phrases.append(Phrase(phrase.at + 1, kind=phrase.kind))
        phrase.kind = ""
    elif phrase.is_asked and phrase.kind in CARDS:  # "which three cards"
        phrase.number = None


def _settle_determiner(phrase: Phrase, clause: Clause) -> None:
    if phrase.kind or phrase.ids:
        return
    following = [each for each in clause.phrases if 0 < each.at - phrase.at <= 2]
    names = [each for each in following if each.ids and each.at == phrase.at + 1 and not each.joined]
    nouns = [each for each in following if each.kind and not each.det]
    if phrase.det == "no" and names and len(clause.phrases) > 2 and any(each.is_asked for each in clause.phrases):
        names[0].prep, phrase.det = "except", ""  # "without the library"
    elif phrase.joined == "both" and not phrase.det and nouns:  # "both opponents"
        nouns[0].det, nouns[0].prep, phrase.prep = "all", phrase.prep, ""
    elif phrase.det == "all" and not (phrase.owner or phrase.state):  # "who all"
        phrase.det = ""


def _settle_order(phrase: Phrase, clause: Clause) -> None:
    """ "Last" belongs to the verb, unless it picks one of somebody's events."""
    is_an_event = phrase.kind in ("suggestion", "one", "throw") or (phrase.kind == "turn" and phrase.owner)
    if phrase.order and not is_an_event:
        clause.words.append(("ORDER", str(phrase.order), phrase.at))
        phrase.order, phrase.kind = 0, "" if phrase.kind in ("time", "turn") else phrase.kind
        _settle_owner(phrase, clause)


def _drop_stranded(phrase: Phrase, asked: Phrase | None, clause: Clause) -> None:
    """A preposition at the end belongs to the question word."""
    if phrase.prep == "except":
        raise Unread
    if asked and not asked.prep and phrase.prep not in ("among", "dative"):
        asked.prep = phrase.prep
    clause.words += [("STRANDED", phrase.prep, phrase.at)] * bool(phrase.prep)
    clause.drop(phrase)


def _drop_repeats(clause: Clause, context: Context) -> None:
    said = list(clause.phrases)
    for phrase in said:
        earlier = [each for each in said if each.at < phrase.at and each.ids == phrase.ids != []]
        if any(_repeats(phrase, first, clause, context) for first in earlier):
            clause.drop(phrase)


def _repeats(phrase: Phrase, first: Phrase, clause: Clause, context: Context) -> bool:
    if phrase.case:  # Romanian says "I" and "me" twice: "eu am", "mi-a arătat mie"
        is_me_again = phrase.ids == [context.view.me] and phrase.prep in ("", "on", first.prep)
        return (
            phrase.case == first.case
            and phrase.prep not in ("except", "than")
            and (phrase.case == "subject" or is_me_again)
        )
    if first.sense == "card":  # "my card, the Green one"
        return phrase.prep in ("", "with") and len(clause.phrases) > 2
    is_adjacent = first.case == "subject" and phrase.at - first.at <= 2  # "I, Reverend Green"
    return is_adjacent and first.ids == [context.view.me] and not (phrase.sense or phrase.prep or clause.has("HAVE"))


def _name_own_cards(clause: Clause, context: Context) -> None:
    """ "His own card" is that of the subject."""
    for phrase in (each for each in clause.phrases if each.ids == [SELF]):
        people = [each for each in clause.phrases if each is not phrase and context.is_person(each)]
        subject = min(people, key=lambda each: each.case != "subject", default=None)
        if not (subject and subject.ids):
            raise Unread
        phrase.ids, phrase.sense = subject.ids, "card"


def _denied_kind(clause: Clause) -> None:
    """ "Which of my cards are not rooms?" asks for my cards other than rooms."""
    denials = clause.places("NOT")
    kinds = [each for each in clause.of_kind("suspect", "weapon", "room") if not (each.det or each.prep or each.ids)]
    is_next = denials and kinds and kinds[-1].at - denials[-1] in (1, 2) and len(clause.phrases) == 2
    if is_next and clause.has("BE") and not clause.has("VERB"):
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
        is_said_of = any(verb != "holds" for verb in clause.values("VERB")) or len(clause.of_kind(*CARDS)) > 1
        if owners and cards and not cards.owner and is_said_of:
            cards.owner = hand.owner
            clause.drop(hand)
        elif owners and is_subject and hand.prep and clause.has("HAVE"):
            clause.drop(hand)


def _imply_which(clause: Clause) -> None:
    """ "Weapons left?" and "every card that I was shown" ask which. "Do I know the room?" does not."""
    phrases = clause.phrases
    verbs = [at for name, value, at in clause.words if name in ("HAVE", "BE", "DO", "MODAL") and value != "known"]
    first = min((phrase.at for phrase in phrases), default=0)
    signs = (
        any(at < first for at in verbs) or clause.has("MARK", "polar", "if", "same"),
        clause.with_prep("than") and any(each.ids and not each.prep for each in phrases),
        clause.has("MODAL", "known") and not any(each.ids or each.owner for each in phrases),
        any(each.asks for each in phrases),
    )
    bare = (each for each in clause.of_kind(*THINGS) if not each.ids and each.det in ("", "all") and not each.prep)
    if (
        not any(signs)
        and (phrase := next(bare, None))
        and (phrase.number is None or phrase.owner or phrase.at == first)
    ):
        phrase.det = "which"
