"""What a question may point at, and how its pronouns are resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.queries.query import CORRIDOR, Query
from parlour.rules.cards import Deck
from parlour.rules.state import View

FIRST_PERSON = {"i": "subject", "me": "object", "myself": ""}
THIRD_PERSON = {"he": ("he", "subject"), "she": ("she", "subject"), "him": ("he", "object"), "her": ("she", "object")}
HERE, SELF = "here", "self"
GENDERS = {"man": "he", "lady": "she"}


@dataclass(frozen=True)
class Context:
    view: View
    mentioned: Sequence[str] = ()  # cards, the latest first
    last: Query | None = None  # if the line before was a question
    found: Sequence[str] = ()  # its answer
    turns: Sequence[int] = ()  # and the turns that this rested on

    @property
    def deck(self) -> Deck:
        return self.view.public.deck

    def place_of(self, named: str) -> str:
        """Of a room, a piece or "here"."""
        piece = self.view.me if named == HERE else named
        return (self.view.public.room_of(piece) or CORRIDOR) if piece in self.view.public.places else named

    def latest(self, among: Sequence[str]) -> str:
        for card in self.mentioned:
            if card in among:
                return card
        raise Unread

    def called(self, pronoun: str) -> list[str]:
        return [name for name, suspect in self.view.public.edition.cast.items() if suspect.pronoun == pronoun]

    def is_person(self, phrase: Phrase) -> bool:
        if phrase.sense or phrase.state or (phrase.owner and not phrase.owner.is_asked and phrase.kind != "who"):
            return False
        if phrase.ids:
            return all(each in (*self.deck.suspects, SELF) for each in phrase.ids)
        return phrase.kind in ("who", "player")

    def is_place(self, phrase: Phrase) -> bool:
        if phrase.ids:
            return not phrase.sense and all(each in (*self.deck.rooms, HERE, CORRIDOR) for each in phrase.ids)
        return phrase.kind in ("room", "place") and not phrase.sense


def resolve(clauses: Sequence[Clause], context: Context) -> None:
    """ "It" is most often empty, as in "how far is it", so it is only marked, for a role that nothing else fills."""
    named: list[str] = []
    for clause in clauses:
        for phrase in list(clause.phrases):
            if phrase.ids == ["them"] and phrase.is_asked and context.found and (clause.has("VERB") or clause.has("HAVE")):  # "which of them?"
                clause.words.append(("MARK", "of_them", phrase.at))
                is_people = context.last and context.last.asked and context.last.asked.role in ("who", "whom")
                phrase.ids, phrase.kind = list(context.found), phrase.kind or ("who" if is_people else "")
            elif phrase.ids == ["it"] or phrase.ids == ["them"]:
                clause.words.append(("MARK", phrase.ids[0], phrase.at))
                phrase.ids = []
                if not (phrase.det or phrase.kind or phrase.owner):
                    clause.drop(phrase)
                    clause.words += [("STRANDED", "except", phrase.at)] * (phrase.prep == "except")
            if "myself" in phrase.ids and _is_reflexive(phrase, clause):
                phrase.ids = [SELF]
            elif phrase.ids == ["myself"] and any(other.ids == [context.view.me] for other in clause.phrases):
                clause.drop(phrase)  # "do I myself hold it?"
            elif phrase.ids == [SELF] and phrase.sense != "card" and clause.has("MARK", "it") and clause.has("VERB"):
                clause.drop(phrase)  # "did he show it himself?"
            if phrase.kind in GENDERS:
                phrase.ids, phrase.kind = phrase.ids or context.called(GENDERS[phrase.kind]), "suspect"
            if phrase.ids == ["she"] and phrase.prep in ("at", "on") and context.last and context.last.relation == "suggested":
                clause.words.append(("MARK", "it", phrase.at))  # in Romanian a suggestion is "she"
                clause.drop(phrase)
                continue
            clause.words += [("MARK", "there", phrase.at)] * (phrase.ids == ["there"])
            if phrase.ids == ["she"] and phrase.prep == "except" and context.last and context.last.named("what"):
                phrase.ids = list(context.last.named("what"))  # in Romanian a card is "she"
            clause.words += [("MARK", "pronoun", phrase.at) for each in phrase.ids if each in THIRD_PERSON]
            repeats = bool(phrase.ids) and phrase.ids[0] in ("he", "she")
            for each in filter(None, (phrase.owner, phrase)):
                each.ids = list(_referents(each, named, context, is_owner=each is not phrase))
                named += each.ids
            if repeats and any(other is not phrase and other.ids == phrase.ids for other in clause.phrases):
                clause.drop(phrase)  # "The colonel, has he got it?"


def _is_reflexive(phrase: Phrase, clause: Clause) -> bool:
    objects = [each for each in clause.phrases if each is not phrase and not each.case and not each.prep]
    is_emphatic = any(each.ids or (each.is_asked and each.kind not in ("", "who")) for each in objects)
    return len(phrase.ids) == 1 and not (is_emphatic or clause.has("VERB", "guilty")) and any(at < phrase.at for at in clause.places("VERB") + clause.places("HAVE")[1:])


def _referents(phrase: Phrase, named: Sequence[str], context: Context, is_owner: bool) -> Iterator[str]:
    for word in phrase.ids:
        if word in FIRST_PERSON:
            phrase.case = FIRST_PERSON[word]
            yield context.view.me
        elif word in THIRD_PERSON:
            pronoun, phrase.case = THIRD_PERSON[word]
            suspects = context.called(pronoun)
            earlier = [each for each in named if each in suspects and each != context.view.me]
            if earlier and (is_owner or phrase.case == "subject"):
                yield earlier[0]
            else:
                yield context.latest([each for each in suspects if each not in (*earlier, context.view.me)])
        elif word in ("it", "them"):
            raise Unread
        else:
            yield context.latest(context.deck.rooms) if word == "there" else word
