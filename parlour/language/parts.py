"""Reads a line a sentence at a time, where it cannot be read whole, so that no part of it is dropped in silence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from parlour.intents.questions import Question
from parlour.intents.slots import OnTheory
from parlour.language.lattice import Lattice
from parlour.language.reading import Moment, Reading
from parlour.language.slots import has_free_text
from parlour.language.tokens import Token
from parlour.seat.intent import Cost, Intent

MOST_PARTS = 4
GUARDS = ("NOT", "IF", "REPORT", "UNREAL", "RETRACT", "AMEND", "OR")
ORDERS = (
    "ROLL",
    "SUGGEST",
    "ACCUSE",
    "PASSAGE",
    "MARK",
    "CIRCLE",
    "UNMARK",
    "WIPE",
    "LOAD",
    "SAVE",
)  # seldom said as chat
AMENDING = ("cards", "suggest", "accuse")  # after a yes, these say more of what was asked about
Read = Callable[[str], Reading]


@dataclass(frozen=True)
class Part:
    lattice: Lattice
    words: range

    @property
    def text(self) -> str:
        return self.lattice.typed(self.words.start, self.words.stop)

    @property
    def tokens(self) -> Sequence[Token]:
        return self.lattice.token_at[self.words.start : self.words.stop]

    @property
    def first(self) -> Token:
        return next((token for token in self.tokens if not token.is_idle), self.tokens[0])

    def has(self, *classes: str) -> bool:
        return any(self.lattice.has(name, self.words) for name in classes)

    @property
    def is_guarded(self) -> bool:
        return any(token.is_a(*GUARDS) and not token.is_a("FILLER") for token in self.tokens)

    @property
    def names_a_card(self) -> bool:
        return any(token.card for token in self.tokens)

    @property
    def is_an_order(self) -> bool:
        """It begins with a verb of the game."""
        return any(self.lattice.has(name, [self.first.start]) for name in ORDERS) and not self.is_guarded

    @property
    def is_a_question(self) -> bool:
        return self.has("OPENS_QUESTION", "RELATIVE") and (self.names_a_card or self.has("CARDS", "KIND", "ASKED"))

    @property
    def is_put(self) -> bool:
        return self.has("OPENS_QUESTION", "RELATIVE", "OPENS_TELLING", "QUESTION")

    def is_in(self, reading: Reading) -> bool:
        telling = (index for index in self.words if not self.lattice.token_at[index].is_idle)
        return any(self.lattice.words[index].start in reading.read for index in telling)


def by_parts(whole: Reading, lattice: Lattice, moment: Moment, read: Read) -> Reading:
    """The reading of the whole line stands, unless its parts make more of it."""
    if settled := _consent(whole, lattice, moment, read) or _note_and_question(whole, lattice, read):
        return settled
    parts = list(_parts(lattice))
    if not 1 < len(parts) <= MOST_PARTS or whole.why_not in ("foreign", "retracted", "condition", "choice"):
        return whole
    if has_free_text(whole.intents):
        return _without_the_tail(whole, parts, moment, read)
    if _concludes(lattice, parts[-1].tokens[0]) and _are_questions(whole.intents or whole.guess):
        conclusion = read(parts[-1].text)  # what leads up to "so" is only its grounds
        return conclusion if conclusion.intents and _are_questions(conclusion.intents) else whole
    if any(isinstance(each, Question) for each in whole.intents) and (asking := _beside_remarks(parts)):
        alone = read(asking.text)
        return alone if any(isinstance(each, Question) for each in alone.intents) else whole
    if whole.intents and all(part.is_in(whole) for part in parts):
        return whole
    return _together(whole, [(part, read(part.text)) for part in parts], moment)


def _are_questions(intents: Sequence[Intent]) -> bool:
    return all(intent.cost is Cost.FREE for intent in intents)


def _parts(lattice: Lattice) -> Iterator[Part]:
    """A sentence ends at a stop or a question mark, and a clause at "so", or at "and" or "then" after a comma."""
    cuts = [
        after.start
        for token, after in pairwise(lattice.tokens)
        if (token.is_a("STOP", "QUESTION") and not after.is_a("STOP", "QUESTION"))
        or (token.is_a("BREAK") and after.is_a("AND", "BUT"))
        or (_concludes(lattice, after) and not token.is_idle)
    ]
    parts = (Part(lattice, range(start, end)) for start, end in pairwise([0, *cuts, len(lattice.words)]))
    return (part for part in parts if not all(token.is_idle for token in part.tokens))


def _concludes(lattice: Lattice, token: Token) -> bool:
    """ "So", but not "so far"."""
    return any(edge.end >= token.end for edge in lattice.edges[token.start].get("THEREFORE", ()))


def _beside_remarks(parts: Sequence[Part]) -> Part | None:
    """The one question of a line whose other sentences cannot bear on it: "Am I the killer? Mustard says so"."""
    asking = [part for part in parts if part.is_put]
    others = [part for part in parts if part not in asking]
    if len(asking) != 1 or any(
        part.is_an_order or part.has("KIND", "ASKED", "GO", "WAY", "ONWARD", "STAY") for part in others
    ):
        return None
    leads, tails = (
        [part for part in others if (part.words.start > asking[0].words.start) is late] for late in (False, True)
    )
    are_remarks = all(part.first.card or part.first.is_a("PRONOUN") for part in tails) and all(
        len(part.words) > 2 for part in tails
    )
    return asking[0] if are_remarks and not any(part.names_a_card for part in leads) else None


def _together(whole: Reading, readings: Sequence[tuple[Part, Reading]], moment: Moment) -> Reading:
    sure = [(part, reading) for part, reading in readings if _is_a_request(part, reading, moment)]
    intents = tuple(dict.fromkeys(intent for _, reading in sure for intent in reading.intents))
    unread = [part for part, reading in readings if (part, reading) not in sure]
    lost = [part for part in unread if (part.is_an_order or part.is_a_question) and not part.is_in(whole)]
    words = " ".join(part.text for part in lost).strip(",.!? ")
    if whole.intents and not {each.act() for each in whole.intents} <= {each.act() for each in intents}:
        return _in_spite_of(
            whole, words, is_late=not lost or not any(part.is_in(whole) for part in _after(lost, readings))
        )
    added = [part for part, each in sure if not part.is_in(whole) and not _are_questions(each.intents)]
    if whole.intents and not all(part.is_an_order or part.names_a_card or part.has("WAY") for part in added):
        return whole
    if len(intents) <= len(whole.intents) and not lost:
        return whole
    if whole.intents and sum(isinstance(each, OnTheory) for each in intents) > 1:  # one theory, told in two breaths
        return whole
    if any(intent.cost > Cost.FREE for intent in intents) and not _is_safe(whole, intents, unread, moment):
        return whole
    reading = Reading(intents, trees=tuple(tree for _, each in sure for tree in each.trees))
    is_late = not lost or not any(part in dict(sure) for part in _after(lost, readings))
    return _in_spite_of(reading, words, is_late) if intents else whole


def _after(lost: Sequence[Part], readings: Sequence[tuple[Part, Reading]]) -> list[Part]:
    return [part for part, _ in readings if part.words.start > lost[0].words.start]


def _in_spite_of(reading: Reading, words: str, is_late: bool) -> Reading:
    """What follows a request that was lost may depend on it, so that is only offered."""
    if not words:
        return reading
    if is_late or all(intent.cost is Cost.FREE for intent in reading.intents):
        return replace(reading, words=words)
    return Reading(guess=reading.intents, why_not="part", words=words, trees=reading.trees)


def _is_a_request(part: Part, reading: Reading, moment: Moment) -> bool:
    """Alone, "the vicar!" or "one more" would be a reply. Beside other talk it is chat."""
    is_a_reply = any(intent.act() in ("cards", "pick", "no", "repeat") for intent in reading.intents)
    is_a_yes = any(intent.act() == "yes" for intent in reading.intents)
    is_idle_yes = is_a_yes and (not moment.awaits_yes_or_no or moment.is_final)
    is_a_statement = not part.is_put and any(isinstance(intent, Question) for intent in reading.intents)
    return bool(reading.intents) and not (is_a_reply or is_idle_yes or is_a_statement)


def _is_safe(whole: Reading, intents: Sequence[Intent], unread: Sequence[Part], moment: Moment) -> bool:
    """Something else must speak for a request that stands among other words: the whole line, or the moment."""
    costly = [intent for intent in intents if intent.cost > Cost.FREE]
    is_expected = moment.prompts(costly)
    is_agreed = any(each.act() == costly[0].act() for each in (*whole.intents, *whole.guess)) or not unread
    return (is_agreed or is_expected) and not any(part.is_guarded or part.names_a_card for part in unread)


def _without_the_tail(whole: Reading, parts: Sequence[Part], moment: Moment, read: Read) -> Reading:
    """In "note that she is bluffing, then carry on", the note ends before the move."""
    lattice, last = parts[-1].lattice, parts[-1]
    tail = read(last.text) if last.tokens[0].is_a("AND") and moment.awaited else Reading()
    head = read(lattice.typed(0, last.words.start).rstrip(", ")) if tail.intents else Reading()
    is_a_move = moment.awaits(tail.intents) and all(each.cost is Cost.UNDOABLE for each in tail.intents)
    return Reading(head.intents + tail.intents) if head.intents and is_a_move else whole


def _note_and_question(whole: Reading, lattice: Lattice, read: Read) -> Reading | None:
    """A question in a sentence of its own is no part of the note before it."""
    end = len(lattice.words)
    if not (has_free_text(whole.intents) and lattice.has("QUESTION", [end - 1])):
        return None
    start = lattice.clause_around(end - 1, end, "STOP").start
    note, asked = (read(lattice.typed(*part)).intents if start else () for part in ((0, start), (start, end)))
    is_parted = has_free_text(note) and asked and all(each.cost is Cost.FREE for each in asked)
    return Reading((*note, *asked)) if is_parted else None


def _consent(whole: Reading, lattice: Lattice, moment: Moment, read: Read) -> Reading | None:
    """ "Yes, open the envelope" is a yes. Before an accusation, nothing else that follows a yes may be chat."""
    first = lattice.clause_around(0, 0)
    if moment.awaited is None or not moment.awaits_yes_or_no or first.stop + 1 >= len(lattice.words):
        return None
    head, rest = Part(lattice, first), Part(lattice, range(first.stop + 1, len(lattice.words)))
    if not (first and head.has("YES")) or lattice.token_at[first.stop].is_a("QUESTION", "BUT") or rest.is_guarded:
        return None
    yes, more = read(head.text).intents, read(rest.text)
    if [each.to_json() for each in yes] != [{"act": "yes"}] or rest.has("BUT"):
        return None
    if all(each.act() in ("yes", "accuse") and len(each.to_json()) == 1 for each in more.intents) and more.intents:
        return None if rest.has("QUESTION") else Reading(yes)
    if any(each.act() in AMENDING for each in more.intents or more.guess) and rest.names_a_card:
        return whole if whole.intents else Reading(more.intents or more.guess)
    if moment.is_final or yes[0] in whole.intents:
        return None
    is_lost = not more.intents and (rest.is_a_question or rest.is_an_order or rest.has("LEVEL") or rest.names_a_card)
    return Reading(yes + more.intents, words=rest.text * bool(is_lost))
