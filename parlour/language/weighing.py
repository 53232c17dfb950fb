"""Weighs the grammar's reading of a line against the gists that the second network hears in it.

A gist may choose an answer, since that changes nothing, and it may strike out a stray reading. Whatever else it hears
is done only if a rule of the grammar has found it in the line too, and is otherwise a guess.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from parlour.intents import catalogue
from parlour.intents.questions import Question
from parlour.language.gists import ALWAYS, FACT, Gist, gists, is_taught, serves
from parlour.language.hearing import FAINT, Heard, heard_in
from parlour.language.lattice import Lattice
from parlour.language.parses import written
from parlour.language.policy import Decision
from parlour.language.questions.context import Context
from parlour.language.ranking import Ranking
from parlour.language.reading import Moment, Reading
from parlour.language.slots import Unsettled, has_free_text, intents_from
from parlour.language.stances import clauses_of
from parlour.seat.intent import Cost, Intent, When

UNHEARD, LIKELY, SURE, SUREST = 0.1, 0.68, 0.82, 0.94
FEWEST_WORDS, ONE_CLAUSE = 3, 12
SETTLED = ("foreign", "violence", "description")  # reasons for reading nothing that no gist outweighs
WAVERING = ("retracted", "choice", "unreal")  # those that leave room only for an answer, or a no
BARS = ("negation", "condition", "quotation")  # and those that leave room for a guess
SUMMARIES = ("question", "odds", "holdings", "about", "reach")
# Answers come first, so that they are of the game as it stood.
ORDER = ("new_game", "move", "passage", "roll", "suggest", "cards", "show", "accuse", "end_turn", "yes", "quit")


def with_gists(reading: Reading, ranking: Ranking, lattice: Lattice, language: str, moment: Moment) -> Reading:
    if not moment.context or moment.is_gathering:
        return reading
    weighing = _Weighing(reading, ranking, lattice, language, moment, moment.context)
    return reading if weighing.is_settled else weighing.result()


@dataclass(frozen=True)
class _Weighing:
    reading: Reading
    ranking: Ranking
    lattice: Lattice
    language: str
    moment: Moment
    context: Context

    @cached_property
    def heard(self) -> dict[str, Heard]:
        return heard_in(self.lattice, self.language, self.moment, self.context)

    @cached_property
    def is_whole(self) -> bool:
        weighty = (word for at, word in enumerate(self.lattice.words) if self.lattice.is_weighty(at))
        return bool(self.reading.intents) and all(word.start in self.reading.read for word in weighty)

    @property
    def is_short(self) -> bool:
        return sum(not token.is_a("PAUSE") for token in self.lattice.token_at) < FEWEST_WORDS

    @property
    def is_one_clause(self) -> bool:
        return len(self.lattice.words) <= ONE_CLAUSE

    @cached_property
    def questions(self) -> list[Question]:
        """One of distance that is not put as a question may be a move: "one more step to the hall"."""
        found = [each for each in self.reading.intents if isinstance(each, Question)]
        return [each for each in found if each.query.relation != "distance" or self._is_put()]

    def _is_put(self) -> bool:
        return any(each.asks or each.is_put for each in clauses_of(self.lattice))

    @property
    def is_settled(self) -> bool:
        """The grammar has read it too well for a gist to know better."""
        intents, has_names = self.reading.intents, any(token.card_class for token in self.lattice.tokens)
        is_exact = any(has_names or each.query.relation.startswith(("may_", "must_")) for each in self.questions)
        is_a_request = self.is_one_clause and any(each.cost > Cost.FREE for each in intents)
        is_its_own = is_exact or is_a_request or not all(map(is_taught, intents))
        is_firm = self.is_short or (is_exact and self.is_one_clause) or (is_its_own and self.is_whole)
        is_held_back = self.reading.why_not == "part" and any(each.cost > Cost.FREE for each in self.reading.guess)
        return has_free_text(intents) or is_held_back or self.reading.why_not in SETTLED or (bool(intents) and is_firm)

    def result(self) -> Reading:
        reading, kept, missed = self.reading, self._kept, self._missed
        if not missed:
            return self._without_strays()
        if FACT in missed or self._is_a_fact():
            return reading
        found: dict[Intent, str] = {}
        guess: list[Intent] = []
        for name in missed:
            tree = "" if gists()[name].cost is Cost.FREE else next(self._trees(name), "")
            decision, intents = self._decide(name, bool(tree)), self._intents(name)
            found |= dict.fromkeys(intents * (decision is Decision.ACT), tree)
            guess += intents * (decision is Decision.ASK)
        if guess and all(each.act() in ("farewell", "quit") for each in kept):  # "one more, and then bed"
            return Reading(guess=_in_order([*found, *guess]))
        if found or guess:
            later = tuple(each for each in guess if each.when is When.ANY_TIME)
            return Reading(_in_order([*kept, *found]), trees=tuple(found.values()) * (not kept), offer=later)
        return self._as_talk(missed[0]) or reading

    @cached_property
    def _kept(self) -> list[Intent]:
        return [each for each in self.reading.intents if not self._is_stray(each)]

    @cached_property
    def _missed(self) -> list[str]:
        """The gists that the reading does not serve, the likeliest first. The better it is, the surer they must be."""
        intents = self.reading.intents
        is_prompted = bool(intents) and self.moment.prompts(intents)
        is_good = is_prompted or self.is_whole or self.is_short or self.questions or self.reading.why_not in WAVERING
        needed = SUREST if is_good else SURE if self._kept or any(each.cost > Cost.FREE for each in intents) else LIKELY
        names = (name for name, gist in gists().items() if self.heard[name].chance >= needed and self._suits(gist))
        missed = (name for name in names if not any(serves(each, name) for each in intents))
        return sorted(missed, key=lambda name: -self.heard[name].chance)

    def _suits(self, gist: Gist) -> bool:
        moment = self.moment
        times = {moment.stage, *["offer"] * (moment.awaits_yes_or_no and not moment.is_final)}
        # At a real board a line that is not followed may be news, which must not be waved away.
        is_fitting = not moment.is_at_a_board or (gist.cost is Cost.FREE and not gist.talk and gist.act != "help")
        return is_fitting and not times.isdisjoint(gist.at.split())

    def _is_stray(self, intent: Intent, least: float = UNHEARD) -> bool:
        likely = (name for name, each in self.heard.items() if each.chance >= least)
        is_a_reply = intent.act() in ("yes", "no") and self.moment.awaits_yes_or_no and not self.moment.is_final
        return is_taught(intent) and not is_a_reply and not any(serves(intent, name) for name in likely)

    def _without_strays(self) -> Reading:
        """A remark beside the request is easily misread as a question of fact, or as a move out of turn."""
        reading, is_chatty = self.reading, not (self.is_whole or self.is_one_clause)
        strays: list[Intent] = [each for each in self.questions if is_chatty and self._is_stray(each, FAINT)]
        is_answered = any(self.moment.prompts([each]) for each in self._kept)
        untimely = (each for each in reading.intents if is_answered and each.when not in self.moment.times)
        strays += (each for each in untimely if each not in self._kept)
        rest = tuple(each for each in reading.intents if each not in strays)
        if strays:
            return Reading(rest, why_not="" if rest else "question")
        is_one_wish = len(rest) == 1 and max(each.chance for each in self.heard.values()) >= SUREST
        is_only_chat = is_one_wish and rest[0].cost is Cost.FREE and self._kept and self.heard[FACT].chance < FAINT
        return replace(reading, words="") if is_only_chat else reading

    def _is_a_fact(self) -> bool:
        """A gist that sums up the play must not answer for a narrower question."""
        is_a_summary, chance = all(gists()[name].act in SUMMARIES for name in self._missed), self.heard[FACT].chance
        if self.questions:
            return chance >= UNHEARD or (is_a_summary and self.is_one_clause)
        is_strange = self.is_one_clause and not self.heard[self._missed[0]].hearing.knows_every_word
        return is_a_summary and (chance >= FAINT or is_strange)

    def _decide(self, name: str, has_a_rule: bool) -> Decision:
        gist, chance, why_not = gists()[name], self.heard[name].chance, self.reading.why_not
        if gist.cost is Cost.FREE or (gist.act == "no" and chance >= SURE):
            return Decision.ACT
        if self._wavers or chance < (SUREST if why_not in BARS else SURE):
            return Decision.DECLINE
        is_guessed = any(serves(each, name) for each in self.reading.guess)
        is_awaited = gist.at != ALWAYS and chance >= SUREST and why_not not in BARS
        is_safe = has_a_rule and not (self.moment.is_final or any(token.doubtful for token in self.lattice.tokens))
        is_disputed = any(each.cost > Cost.FREE and each not in self._kept for each in self.reading.intents)
        return Decision.ACT if is_safe and not is_disputed and (is_guessed or is_awaited) else Decision.ASK

    @cached_property
    def _wavers(self) -> bool:
        """A gist cannot tell which of two wishes stands."""
        later = self.lattice.token_at[FEWEST_WORDS:]
        is_amended = any(token.is_a("AMEND", "RETRACT", "INSTEAD") and not token.is_a("NOT") for token in later)
        acts = (*(gists()[name].act for name in self._missed), *(each.act() for each in self._kept))
        ways = [act for act in acts if act in ("move", "passage", "roll")]
        return self.reading.why_not in WAVERING or is_amended or len(ways) > 1

    def _intents(self, name: str) -> tuple[Intent, ...]:
        """Where the grammar has guessed at the same and more, its guess."""
        gist, guess = gists()[name], self.reading.guess
        intents = self.heard[name].hearing.intents(gist) if gist.does else ()
        if "way" in gist.does and gist.act == "move" and any(each.card_class == "ROOM" for each in self.lattice.tokens):
            return ()  # the nearest of those rooms, and not of all
        is_fuller = sum(len(each.to_json()) for each in guess) > sum(len(each.to_json()) for each in intents)
        is_the_same = gist.cost > Cost.FREE and any(each.act() == gist.act for each in guess)
        return guess if intents and is_fuller and is_the_same else intents

    def _trees(self, name: str) -> Iterator[str]:
        """Of the rules that have found the gist in the line, with nothing to bar it."""
        gist, chart = gists()[name], self.ranking.chart
        for phrase in sorted(chart.phrases, key=lambda phrase: -phrase.score):
            is_of_it = phrase.rule in (gist.act, *gist.like.split())
            if is_of_it and self.ranking.barred(phrase) not in ("negation", "quotation"):
                tree = chart.tree(phrase)
                with suppress(Unsettled):
                    if any(serves(each, name) for each in intents_from(catalogue()[phrase.rule], tree, self.lattice)):
                        yield written(tree, self.lattice)

    def _as_talk(self, name: str) -> Reading | None:
        talk, reading = gists()[name].talk, self.reading
        is_faint = talk == "no_such" and self.heard[name].chance < (SUREST if reading.intents else SURE)
        is_wanted = self._kept or self.is_whole or not all(map(self._is_stray, reading.guess))
        return Reading(why_not=talk) if talk and not (is_faint or is_wanted) else None


def _in_order(intents: Iterable[Intent]) -> tuple[Intent, ...]:
    places = {act: at for at, act in enumerate(ORDER, 1)}
    return tuple(sorted(dict.fromkeys(intents), key=lambda each: places.get(each.act(), 0)))
