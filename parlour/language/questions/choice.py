"""Chooses between a line's reading as questions of fact, as marks, and as other intents."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour.intents.marks import Mark
from parlour.intents.questions import Question
from parlour.intents.theories import Suggest
from parlour.intents.whereabouts import Reach
from parlour.language.questions.context import Context
from parlour.language.questions.lexer import Terminal
from parlour.language.questions.notes import marks_in
from parlour.language.questions.pages import PAGES, are, instead_of_a_page
from parlour.language.questions.reader import read_question
from parlour.language.questions.signs import Asked
from parlour.language.reading import Reading
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE, KINDS
from parlour.rules.state import Phase, View
from parlour.seat.intent import Cost, Intent

SUMMARIES = (*PAGES, "map", "odds")
LIKE_A_FOLLOW_UP = (*SUMMARIES, "cards", "move", "suggest", "repeat", "earlier", "later", "help", "pick")
LONGEST_FOLLOW_UP = 10  # terminals, unless it begins with "and" or the like
STATES = ("holds", "size", "open", "ruled_out", "at", "passage", "doors", "distance", "reach", "turn", "seated")


def with_questions(reading: Reading, text: str, language: str, context: Context) -> Reading:
    asked = read_question(text, language, context)
    marks = () if asked.is_put and not asked.is_polite else marks_in(asked, context)
    if marks and _is_a_note(asked, reading.intents, marks):
        return Reading(marks, read=frozenset(each.at for each in asked.every))
    if several := next(filter(_is_of_every_distance, asked.queries), None):
        return Reading((Reach(among=several.named("place")),), read=frozenset(each.at for each in asked.every))
    if asked.queries and (rivals := _Rivals(asked, reading, context.view)).question_wins():
        read = frozenset(each.at for part in asked.parts for each in part)
        questions = tuple(Question(query=each) for each in asked.queries)
        return Reading(
            questions, read=read, offer=rivals.offer() or marks, follows_up=asked.is_follow_up and asked.is_led
        )
    return instead_of_a_page(asked, reading, context.view) or reading


def _is_of_every_distance(query: Query) -> bool:
    """No one number answers it."""
    return (query.relation, query.form) == ("distance", "measure") and any(
        each.quantifier == "all" for each in query.terms
    )


def _is_a_note(asked: Asked, intents: Sequence[Intent], marks: Sequence[Intent]) -> bool:
    """A plain "Green has the rope" may be a dictated question, so it is answered, and the mark is only offered."""
    if asked.has("MARK", "note"):
        is_as_good = len(intents) == len(marks) and are(intents, "mark") and not (asked.has("NOT") or asked.has("OR"))
        return len(marks) >= len(intents) and not is_as_good
    is_of_the_answer = any(isinstance(mark, Mark) and not mark.suspect for mark in marks)
    is_an_opinion = asked.has("FILLER", "belief") or asked.has("MARK", "surely") or not are(marks, "mark")
    return is_an_opinion and not is_of_the_answer and (are(intents, *SUMMARIES, "mark") or asked.has("HAVE"))


@dataclass(frozen=True)
class _Rivals:
    """Two readings of one line. A request that was read surely gives way only to a plain sign of asking."""

    asked: Asked
    reading: Reading
    view: View

    @property
    def query(self) -> Query:
        return self.asked.queries[0]

    def question_wins(self) -> bool:
        asked, query, intents = self.asked, self.query, self.reading.intents
        if asked.is_follow_up:
            return self._is_a_follow_up()
        if self._is_ones_own_act():
            return False
        if not intents:
            is_all = asked.is_whole or asked.has("CORRECTION") or are(self.reading.guess, *SUMMARIES, "help")
            return (asked.is_put and is_all) or self._is_dictated()
        if are(intents, "look") and query.relation == "showed" and not asked.is_past:
            return False  # "what do I see?"
        if are(intents, *SUMMARIES, "repeat") and not are(intents, "repeat"):
            return len(intents) <= len(asked.queries) or asked.is_whole
        if are(intents, "help"):
            is_leave = query.relation.startswith("may_") and not asked.has("MARK", "if")
            return (asked.is_whole or (is_leave and not asked.drops_a_card)) and asked.is_of_this_game
        if are(intents, "choose") or (are(intents, "repeat") and query.order):
            is_a_reply = are(intents, "choose") and asked.has("FILLER", "article") and not asked.is_put
            is_an_echo = any(each.to_json().get("way") == "said" for each in intents) and not asked.has("PAUSE", "?")
            return (
                asked.is_whole
                and query.form != "whether"
                and query.relation != "doors"
                and not (is_an_echo or is_a_reply)
            )
        if asked.asks_leave:
            return not asked.is_polite and not (query.relation == "may_name" and self._is_suggesting())
        if query.relation == "distance" and query.limit is not None and len(intents) == 1:
            return asked.is_whole  # "with a four I get into the hall" is dictated, and no move
        if self._is_a_theory() and query.relation != "holds" and not self.view.public.may_suggest:
            is_said_of_a_name = asked.stretches[-1][0].is_a_card and not asked.has("FILLER", "belief")
            return asked.is_whole and (asked.is_put or (asked.is_a_statement and is_said_of_a_name))
        if self._is_a_theory():
            is_of_one = len(query.named("what")) == 1 and asked.has("VERB", "guilty")
            return asked.is_put and (is_of_one or not self._is_suggesting())  # "was it Plum with the rope?" suggests
        return asked.is_whole and len(intents) == 1 and self._is_misread()

    def offer(self) -> tuple[Intent, ...]:
        """After "can I …?", a yes does it."""
        intents = self.reading.intents
        is_wished = (
            self.asked.asks_leave or are(intents, "choose") or (self._is_a_theory() and self.view.public.may_suggest)
        )
        return tuple(each for each in intents if each.cost > Cost.SLIGHT and is_wished) or self._wondered()

    def _wondered(self) -> tuple[Intent, ...]:
        """Wondering about a suspect and a weapon, where one could suggest them."""
        public, query = self.view.public, self.query
        named = {public.deck.kind_of.get(card, ""): card for card in query.named("what")}
        is_a_theory = query.named("who") == (ENVELOPE,) and named.keys() == {"suspect", "weapon"}
        may_suggest = public.may_suggest and public.player == self.view.me
        return (Suggest().but(**named),) if is_a_theory and may_suggest else ()

    def _is_ones_own_act(self) -> bool:
        """ "I accuse him" asks nothing, though Romanian needs no other word order to ask."""
        asked, query = self.asked, self.query
        is_mine = query.relation in (*EVENTS, "reach") and query.named("who") == (self.view.me,)
        words = [
            each for stretch in asked.stretches if any(word.type == "VERB" for word in stretch) for each in stretch
        ]
        is_plain = not any(each.type in ("HAVE", "DO", "MODAL", "ORDER") for each in words)
        return (
            is_mine and query.form == "whether" and asked.has("NAME", "i") and is_plain and not asked.has("PAUSE", "?")
        )

    def _is_suggesting(self) -> bool:
        return self.view.public.phase is Phase.SUGGESTION

    def _is_a_theory(self) -> bool:
        query = self.query
        is_of_the_crime = query.relation in ("open", "at") or query.named("who") == (ENVELOPE,)
        return are(self.reading.intents, "suggest") and query.form == "whether" and is_of_the_crime

    def _is_a_follow_up(self) -> bool:
        asked, intents, view = self.asked, self.reading.intents, self.view
        is_a_theory = any(
            sum(getattr(each, kind, None) not in (None, "same") for kind in KINDS) > 1 for each in intents
        )
        if is_a_theory or not are(intents, *LIKE_A_FOLLOW_UP) or (view.showable and not asked.is_worded):
            return False
        is_a_room = asked.has("NAME", *view.public.deck.rooms) and not asked.has("PREP", "from")
        may_be_a_move = self._is_suggesting() or view.showable or is_a_room
        is_plain = not (asked.has_strange_words or asked.is_an_outburst) and (asked.is_put or not may_be_a_move)
        return asked.is_led or (is_plain and len(asked.every) <= LONGEST_FOLLOW_UP)

    def _is_misread(self) -> bool:
        """The request passed over the very words that make the line a question."""
        asked, query = self.asked, self.query
        passed = asked.passed_over_by(self.reading)
        if query.form != "whether" and any(each.type in ("ORDER", "EXTREME") for each in passed):
            return True  # "my first throw"
        signs = (
            are(self.reading.intents, "cards") or query.relation == "holds" or any(map(_is_asking, passed)),
            query.relation == "passage" and not (asked.has("VERB") or asked.has("NAME", "i")),
            query.relation == "showed" and not self.view.showable,
        )
        is_asked = asked.is_put or asked.is_past or (query.form == "measure" and query.relation == "distance")
        return any(signs) and is_asked and not asked.is_polite

    def _is_dictated(self) -> bool:
        """With no sign of a question, it is one only if nothing else is likely."""
        asked, query = self.asked, self.query
        if not asked.is_whole or asked.is_musing or asked.has_strange_words:
            return False
        is_a_state, is_a_heading = query.relation in STATES, query.form == "which" and asked.every[0].type == "KIND"
        if any(each.cost > Cost.SLIGHT and each.act() not in ("mark", "option") for each in self.reading.guess):
            return asked.is_past or (
                is_a_state and (asked.is_a_statement or query.measured == "number" or is_a_heading)
            )
        is_of_another = bool(query.named("who")) and not asked.has("NAME", "i") and len(asked.stretches) == 1
        signs = (
            query.form != "whether" and len(asked.every) > 1 + (query.form == "measure"),
            query.relation == "distance" and query.limit is not None,
            query.relation in EVENTS and ((is_of_another and asked.has("VERB")) or asked.is_past),
            is_a_state and asked.is_specific and asked.is_a_statement,
        )
        return any(signs)


def _is_asking(word: Terminal) -> bool:
    return word.type in ("VERB", "STATE", "HAVE", "WHO") or word.value in ("how_many", "step")
