"""Puts names in the place of pronouns."""

from collections.abc import Iterator, Sequence

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import SELF, Context

FIRST_PERSON = {"i": "subject", "me": "object", "myself": ""}
THIRD_PERSON = {"he": ("he", "subject"), "she": ("she", "subject"), "him": ("he", "object"), "her": ("she", "object")}
GENDERS = {"man": "he", "lady": "she"}


def resolve(clauses: Sequence[Clause], context: Context) -> None:
    named: list[str] = []
    for clause in clauses:
        for phrase in list(clause.phrases):
            _romanian_things(phrase, clause, context)
            _things(phrase, clause, context)
            _reflexives(phrase, clause, context)
            if phrase.kind in GENDERS:
                phrase.ids, phrase.kind = phrase.ids or context.called(GENDERS[phrase.kind]), "suspect"
            if phrase.ids == ["there"]:
                clause.mark("there")
            if THIRD_PERSON.keys() & phrase.ids:
                clause.mark("pronoun")
            is_topic = clause.has("MARK", "follows") and any(each.case for each in clause.phrases)  # "and Plum, …him?"
            repeats = phrase.ids[:1] in (["he"], ["she"]) or (is_topic and phrase.ids[:1] in (["him"], ["her"]))
            for each in filter(None, (phrase.owner, phrase)):
                each.ids = list(_referents(each, named, context, each is not phrase, is_topic))
                named += each.ids
            if repeats and any(other is not phrase and other.ids == phrase.ids for other in clause.phrases):
                clause.drop(phrase)  # "The colonel, has he got it?"


def _romanian_things(phrase: Phrase, clause: Clause, context: Context) -> None:
    """A suggestion, a room and a card are each "she"."""
    if phrase.ids == ["she"] and (last := context.last):
        if phrase.prep in ("at", "on") and last.relation == "suggested":
            phrase.ids = ["it"]
        elif clause.of_kind("door"):
            phrase.ids = ["there"]
        elif phrase.prep == "except" and last.named("what"):
            phrase.ids = list(last.named("what"))


def _things(phrase: Phrase, clause: Clause, context: Context) -> None:
    """ "It" is most often empty, as in "how far is it", so it is only marked, for a role that nothing else fills."""
    if phrase.ids == ["them"] and phrase.is_asked and context.found and (clause.has("VERB") or clause.has("HAVE")):
        clause.mark("of_them")
        is_people = context.last and context.last.asked and context.last.asked.role in ("who", "whom")
        phrase.ids, phrase.kind = list(context.found), phrase.kind or ("who" if is_people else "")
    elif phrase.ids == ["them"] and context.view.showable and not context.last:
        phrase.ids = list(context.view.showable)
    elif phrase.ids == ["them"] and phrase.det and clause.has("HAVE") and context.theory and not context.last:
        phrase.ids = list(context.theory)  # "do I have any of those?", after a suggestion
    elif phrase.ids in (["it"], ["them"]):
        clause.mark(phrase.ids.pop())
        if not (phrase.det or phrase.kind or phrase.owner):
            clause.drop(phrase)
            clause.words += [("STRANDED", "except", phrase.at)] * (phrase.prep == "except")
            if phrase.prep not in ("", "except") and not (
                clause.has("VERB") or clause.has("HAVE") or _leans(clause, context)
            ):
                raise Unread  # "I am no good at this"


def _leans(clause: Clause, context: Context) -> bool:
    """ "And how far to it?" leans on the question before. "While we are at it" does not."""
    return bool(context.last) and not (clause.link or any(each.case == "subject" for each in clause.phrases))


def _reflexives(phrase: Phrase, clause: Clause, context: Context) -> None:
    """ "Did I name myself?" is of my card. "Do I myself hold it?" and "did he show it himself?" only stress."""
    if phrase.ids == ["myself"] and _is_an_object(phrase, clause):
        phrase.ids = [SELF]
    elif (phrase.ids == ["myself"] and any(other.ids == [context.view.me] for other in clause.phrases)) or (
        phrase.ids == [SELF] and phrase.sense != "card" and clause.has("MARK", "it") and clause.has("VERB")
    ):
        clause.drop(phrase)


def _is_an_object(phrase: Phrase, clause: Clause) -> bool:
    others = [each for each in clause.phrases if each is not phrase and not (each.case or each.prep)]
    has_another = any(each.ids or (each.is_asked and each.kind not in ("", "who")) for each in others)
    follows_a_verb = any(at < phrase.at for at in clause.places("VERB") + clause.places("HAVE")[1:])
    return follows_a_verb and not (has_another or clause.has("VERB", "guilty"))


def _referents(phrase: Phrase, named: Sequence[str], context: Context, is_owner: bool, is_topic: bool) -> Iterator[str]:
    for word in phrase.ids:
        if word in FIRST_PERSON:
            phrase.case = FIRST_PERSON[word]
            yield context.view.me
        elif word in THIRD_PERSON:
            pronoun, phrase.case = THIRD_PERSON[word]
            suspects = context.called(pronoun)
            earlier = [each for each in named if each in suspects and each != context.view.me]
            if earlier and (is_owner or phrase.case == "subject" or is_topic):
                yield earlier[0]
            else:
                yield context.latest([each for each in suspects if each not in (*earlier, context.view.me)])
        elif word in ("it", "them"):
            raise Unread
        else:
            yield _there(context) if word == "there" else word


def _there(context: Context) -> str:
    """After a distance or a passage, its far end."""
    last = context.last
    ends = (last.named("place") or context.found) if last and last.relation in ("distance", "passage") else ()
    return ends[0] if len(ends) == 1 else context.latest(context.deck.rooms)
