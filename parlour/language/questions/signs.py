"""The signs that a line is asking, and how narrowly."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from parlour.language.questions.lexer import PAUSE, UNKNOWN, Terminal
from parlour.language.questions.stretches import Stretch, asks, is_a_question, is_of_the_game, leads_on, names_a_card
from parlour.language.reading import Reading
from parlour.queries.facts import EVENTS
from parlour.queries.query import Query

AUXILIARIES = ("BE", "HAVE", "DO")


@dataclass(frozen=True)
class Asked:
    every: Sequence[Terminal]
    stretches: Sequence[Stretch]
    parts: Sequence[Stretch] = ()  # those that were read
    queries: tuple[Query, ...] = ()
    is_follow_up: bool = False

    def has(self, word_class: str, *values: str) -> bool:
        return any(each.is_a(word_class, *values) for each in self.every)

    @property
    def is_worded(self) -> bool:
        """As a question: with a question word, the verb first, or a tag."""
        is_indirect = any(
            before.type == "FILLER" and " " in before.typed and word.is_a("MARK", "if")
            for before, word in pairwise(self.every)
        )
        is_first = any(map(is_a_question, (*self.stretches, *self.parts))) and not self.has("FILLER", "belief")
        return is_first or self.has("FILLER", "tag", "doubt", "knowing") or is_indirect

    @property
    def is_put(self) -> bool:
        return self.is_worded or self.has(PAUSE, "?")

    @property
    def is_whole(self) -> bool:
        """No card and no verb was set aside as chat."""
        read = {each.at for part in self.parts for each in part}
        left = [each for stretch in self.stretches for each in stretch if each.at not in read]
        return not (self.drops_a_card or any(each.type == "VERB" for each in left))

    @property
    def drops_a_card(self) -> bool:
        named = {each.value for part in self.parts for each in part}
        return any(each.is_a_card and each.value not in named for stretch in self.stretches for each in stretch)

    @property
    def has_strange_words(self) -> bool:
        return self.has(UNKNOWN)

    @property
    def is_an_outburst(self) -> bool:
        """ "Seriously, Mustard again?" is mostly padding."""
        padding = [each for each in self.every if each.is_a("FILLER", "")]
        return len(padding) > 1 and not any(asks(each) for each in self.every)

    @property
    def is_polite(self) -> bool:
        return self.has("FILLER", "polite")

    @property
    def is_led(self) -> bool:
        """By "and", "what about" or "sorry"."""
        return any(leads_on(stretch[0]) or stretch[0].type == "CORRECTION" for stretch in self.stretches)

    @property
    def is_a_statement(self) -> bool:
        return any(each.type in (*AUXILIARIES, "MODAL", "STATE") or each.value == "holds" for each in self.every)

    @property
    def is_past(self) -> bool:
        """It says what somebody else has done."""
        query = self.queries[0]
        is_mine = any(each.is_a("NAME", "i") or each.is_a("OWNER", "me") for each in self.every)
        is_done = (self.has("DO", "") and bool(query.named("who"))) or self.has("MARK", "passive")
        return query.relation in EVENTS and self.has("VERB") and is_done and not (is_mine or self.has("NOT"))

    @property
    def asks_leave(self) -> bool:
        """ "Can I cross it off?" is a question, though the next thing may be to do it."""
        is_modal = self.has("MODAL", "possible", "allowed", "must") and self.is_put
        return (
            is_modal and self.queries[0].form == "whether" and (self.has("NAME", "i") or self.has("MODAL", "allowed"))
        )

    @property
    def is_musing(self) -> bool:
        """Denied, wished or supposed."""
        is_supposed = self.has("MARK", "if") or self.has("LINK", "if", "when") or self.has("MODAL", "will")
        is_denied = self.has("NOT") or self.has("DET", "no")
        return (
            (is_supposed and self.queries[0].limit is None)
            or self.has("MODAL", "will")
            or (is_denied and self.queries[0].relation in EVENTS)
        )

    @property
    def is_specific(self) -> bool:
        return any(each.is_a_card or each.value == "here" for each in self.every)

    @property
    def is_of_this_game(self) -> bool:
        """And not of games, as "how many accusations does each player get?" is."""
        query = self.queries[0]
        if query.form != "whether" and (query.order or query.relation not in (*EVENTS, "holds")):
            return True
        if self.has("LINK", "if") or self.has("MARK", "if") or (self.has("DET", "all") and query.relation in EVENTS):
            return self.asks_leave and query.relation not in EVENTS
        is_counted = (
            query.form in ("measure", "how_many")
            or query.relation in ("unanswered", "open")
            or self.has("VERB", "guilty")
        )
        return (
            self.is_specific
            or self.asks_leave
            or is_counted
            or (self.has("NAME", "i") and query.relation not in (*EVENTS, "holds"))
        )

    @property
    def is_of_the_game(self) -> bool:
        return any(map(is_of_the_game, self.stretches))

    @property
    def wants_one_fact(self) -> bool:
        """A number, or a yes or no about a card."""
        asking = [stretch for stretch in self.stretches if is_a_question(stretch)]
        is_polar = any(names_a_card(each) and not any(map(asks, each)) for each in asking) and not self.is_polite
        return is_polar or any(word.is_a("DET", "how_many") for each in asking for word in each)

    @property
    def is_narrow(self) -> bool:
        return self.narrows([each for each in self.every if not each.is_a_card])

    @staticmethod
    def counts(words: Sequence[Terminal]) -> bool:
        counted = any(each.type == "EXTREME" or each.is_a("DET", "how_many") for each in words)
        return counted and any(
            each.is_a("KIND", "suggestion", "throw", "time") or each.value in EVENTS for each in words
        )

    @staticmethod
    def narrows(words: Sequence[Terminal]) -> bool:
        """Whether these words ask for less than a page."""
        return any(
            each.is_a_card
            or each.type in ("EXTREME", "COMPARE", "STATE")
            or (each.type == "NUMBER" and each.value != "1")
            or each.is_a("KIND", "suspect", "weapon", "passage", "door", "time")
            or each.is_a("PREP", "except")
            or each.is_a("VERB", "suggested", "passed", "answered", "showed", "threw", "accused")
            for each in words
        )

    def passed_over_by(self, reading: Reading) -> list[Terminal]:
        return [each for each in self.every if each.at not in reading.read]

    def bears_on_it(self, passed: Sequence[Terminal]) -> bool:
        """Whether these words, which a page passed over, are a part of the question and not chat beside it."""
        asking = {each.at for stretch in self.stretches if is_a_question(stretch) for each in stretch}
        telling = (
            each
            for each in passed
            if each.type in (UNKNOWN, "VERB", "KIND", "MODAL") or each.value in ("how_many", "before", "after")
        )
        return any(each.at in asking for each in telling)

    @property
    def words(self) -> str:
        """Those that were not followed."""
        telling = (stretch for stretch in self.stretches if is_of_the_game(stretch))
        return " ".join(each.typed for stretch in telling for each in stretch if each.type == UNKNOWN)
