"""Cuts a chatty line into clauses, and tells of each whether it wishes, denies, tells, supposes or asks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from parlour.language.lattice import Lattice
from parlour.language.tokens import Token

# A clause of nothing but names and these is as good as a wish.
SMALL = ("NUMBER", "YES", "NO", "CORRECTION", "WITH", "IN", "TO", "THINK", "DEED", "ME", "HERE", "ORDINAL", "PRONOUN")
SMALL_CUES = ("PLEASANTRY", "SLOT_NAME", "A_KIND", "BESIDE_A_NAME", "AS_BEFORE", "SQUARES")
DOING = ("GO", "ONWARD", "ROLL", "STAY", "SUGGEST", "ACCUSE", "SHOW", "HAND_OVER", "END_TURN", "THINK", "DEED")
OF_PLAY = (*SMALL, *DOING, "PASSAGE", "DICE", "DONE", "FINISH", "TURN", "SEE", "THERE", "INSTEAD", "FROM", "SAME_AGAIN")
WISHES = ("WISHING", "CHOOSING", "AS_BEFORE", "AS_THEY_DID", "GOING_IN", "PASSING_ON", "SOLVING", "HIDDEN_WAY")
OF_PLAY_CUES = (*SMALL_CUES, *WISHES, "POINTING", "ALLUSION", "THE_OTHER", "DROPPING", "MYSELF", "TAKE", "SINCE")
MOST_STRANGE = 3  # words of a wish


class Stance(Enum):
    WISHED = auto()
    LOOSE = auto()  # it may be either a wish or chat
    DENIED = auto()
    TOLD = auto()  # a fact, or what is for another time
    SUPPOSED = auto()
    ASKED = auto()


@dataclass(frozen=True)
class Clause:
    lattice: Lattice
    words: range
    after: Sequence[Token]  # the pauses that lead up to it
    is_put: bool  # a question mark ends its sentence

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for token in self.lattice.tokens if token.start in self.words]

    @property
    def names(self) -> list[Token]:
        return [token for token in self.tokens if token.card]

    @property
    def weight(self) -> int:
        return sum(map(self.lattice.is_weighty, self.words))

    @property
    def text(self) -> str:
        return self.lattice.typed(self.words.start, self.words.stop)

    @cached_property
    def strange(self) -> int:
        """How many of its weighty words have no part in a move."""
        return sum(self.lattice.is_weighty(each.start) for each in self._unexplained)

    @property
    def is_plain(self) -> bool:
        return not self.strange and len(self._unexplained) <= 1

    @property
    def is_exact(self) -> bool:
        return not self._unexplained and not (self.opens_with("PRONOUN") and not self.has("CHOOSING", "WITH"))

    def is_exact_but_for(self, cue: str) -> bool:
        return self.has(cue) and all(each.is_idle or self._within(each, cue) for each in self.tokens)

    @cached_property
    def is_active(self) -> bool:
        return self.opens_with(*WISHES, *DOING, "TAKE", "DONE", "FINISH") or self.has("CHOOSING")

    @cached_property
    def _unexplained(self) -> list[Token]:
        others = (each for each in self.tokens if not (each.card or each.is_idle or each.is_a(*OF_PLAY)))
        return [each for each in others if not self._within(each, *OF_PLAY_CUES)]

    def has(self, *classes: str) -> bool:
        return any(self.lattice.has(name, self.words) for name in classes)

    def follows(self, *classes: str) -> bool:
        return any(token.is_a(*classes) for token in self.after)

    def opens_with(self, *classes: str) -> bool:
        first = next((token.start for token in self.tokens if not token.is_idle), self.words.start)
        return any(self.lattice.has(name, range(self.words.start, first + 1)) for name in classes)

    def rejects(self, word: int) -> bool:
        """As in "not Plum", "swap the rope" and "away from the hall"."""
        before = (at for at in reversed(range(self.words.start, word)) if not self._is_padding(at))
        end = next(before, -1) + 1
        edges = (edge for found in self.lattice.edges[:word] for name in REJECTING for edge in found.get(name, ()))
        return end > 0 and any(end <= edge.end <= word and edge.start in self.words for edge in edges)

    @cached_property
    def asks(self) -> bool:
        if self.has("CHALLENGE") or self.opens_with("OUTBURST"):
            return False
        if self._is_inverted() or (self.opens_with("RELATIVE") and not self.follows("BREAK")):
            return True
        return self.has("PUTS") or (self.opens_with("OPENS_QUESTION") and not self.opens_with("SUPPOSING"))

    @cached_property
    def stance(self) -> Stance:
        if self.asks:
            return Stance.ASKED
        if any(token.is_a("IF") and not self._within(token, "SINCE") for token in self.tokens):
            return Stance.SUPPOSED
        if any(self._denies(token) for token in self.tokens) or self.has("HIDING"):
            return Stance.DENIED
        if self.has("REPORT", "UNREAL", "ONCE_MEANT") and not self.has("AS_BEFORE", "AS_THEY_DID", "AS_I_SAID"):
            return Stance.TOLD
        if self.has("TELLING") and not self.has("CHOOSING", "AS_BEFORE", "AS_THEY_DID"):
            return Stance.TOLD
        is_wished = self.has(*WISHES, "DONE", "FINISH", *DOING) or self._is_bare()
        return Stance.WISHED if is_wished else Stance.LOOSE

    def _is_inverted(self) -> bool:
        """ "Will Green see it" needs no question mark."""
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        verb, subject = next((pair for pair in pairs if self.lattice.has("AUXILIARY", [pair[0].start])), (None, None))
        is_first = verb and all(each.is_idle for each in self.tokens if each.start < verb.start)
        is_subjectless = verb and not self.lattice.has("ONESELF", range(self.words.start, verb.start))
        return bool(is_first and is_subjectless and subject and (subject.card or subject.is_a("PRONOUN")))

    def _denies(self, token: Token) -> bool:
        is_a_no = token.is_a("NOT") or (token.is_a("RETRACT") and not token.is_a("AMEND"))
        if not is_a_no or token.is_a("FILLER") or self._within(token, "CHALLENGE", "SINCE", "NO_DENIAL"):
            return False
        following = next((at for at in range(token.end, self.words.stop) if not self._is_padding(at)), None)
        is_of_a_name = following is not None and self.lattice.has("INSTEAD", [token.start])
        return not (is_of_a_name and following and self._is_a_name(following))

    def _is_a_name(self, word: int) -> bool:
        return bool(self.lattice.token_at[word].card) or any(self.lattice.has(each, [word]) for each in NAMELIKE)

    def _is_padding(self, word: int) -> bool:
        token = self.lattice.token_at[word]
        return token.is_idle or token.is_a("WITH", "IN", "ARTICLE")

    def _within(self, token: Token, *cues: str) -> bool:
        edges = (edge for found in self.lattice.edges[: token.end] for cue in cues for edge in found.get(cue, ()))
        return any(edge.end > token.start for edge in edges)

    def _is_bare(self) -> bool:
        telling = (each for each in self.tokens if self.lattice.is_weighty(each.start) and not each.card)
        return all(each.is_a(*SMALL, "PASSAGE", "DICE", "NOT") or self._within(each, *SMALL_CUES) for each in telling)


REJECTING, NAMELIKE = ("INSTEAD", "FROM", "DROPPING"), ("A_KIND", "PASSAGE")


def clauses_of(lattice: Lattice) -> list[Clause]:
    return [
        Clause(lattice, words, after, _is_put(lattice, words))
        for words, after in _stretches(lattice)
        if not all(token.is_a("QUOTE") for token in lattice.token_at[words.start : words.stop])
    ]


def _stretches(lattice: Lattice) -> Iterator[tuple[range, list[Token]]]:
    """Dictation has no commas, so words such as "I want" begin a clause too."""
    start, pauses = 0, list[Token]()
    for before, token in zip([None, *lattice.tokens], lattice.tokens, strict=False):
        is_bound = before and (before.is_a("IF", "THINK", "REPORT", "NOT") or lattice.has("BINDS", [before.start]))
        is_lead = all(each.is_idle for each in lattice.token_at[start : token.start])
        begins = lattice.has("OPENS_CLAUSE", [token.start]) and not (is_bound or is_lead)
        if token.start > start and (token.is_a("PAUSE") or begins):
            yield range(start, token.start), pauses
            start, pauses = token.start, []
        if token.is_a("PAUSE") and not token.is_a("NOT"):  # "că nu" both begins a clause and denies it
            start, pauses = token.end, [*pauses, token]
    if start < len(lattice.words):
        yield range(start, len(lattice.words)), pauses


def _is_put(lattice: Lattice, words: range) -> bool:
    end = lattice.clause_around(words.start, words.stop, "STOP", "QUESTION").stop
    return end < len(lattice.words) and lattice.has("QUESTION", [end])


def text_of(clauses: Sequence[Clause]) -> str:
    return clauses[0].lattice.typed(clauses[0].words.start, clauses[-1].words.stop) + "?" * clauses[-1].is_put


def sentences_of(clauses: Sequence[Clause], *pauses: str) -> list[list[Clause]]:
    found: list[list[Clause]] = []
    for clause in clauses:
        found += [[]] * (not found or clause.follows("STOP", "QUESTION", *pauses))
        found[-1] = [*found[-1], clause]
    return found


def stances_of(clauses: Sequence[Clause], is_chat: Callable[[str], bool]) -> dict[range, Stance]:
    """`is_chat` is asked of a wish that has strange words in it."""
    found: dict[range, Stance] = {}
    for run in sentences_of(clauses, "BUT"):
        over: Stance | None = None
        for at, clause in enumerate(run):
            stance = over or clause.stance
            if stance is Stance.WISHED:
                stance = _among(clause, [(each, found[each.words]) for each in run[:at]], run[at + 1 :])
            if stance is Stance.WISHED and not _is_clear(clause, len(clauses) > 1, is_chat):
                stance = Stance.LOOSE
            is_a_guard = clause.has("REPORT", "UNREAL") and not clause.names and clause.stance is Stance.TOLD
            if clause.stance in (Stance.SUPPOSED, Stance.ASKED) or is_a_guard:
                over = clause.stance
            found[clause.words] = stance
    return found


def _is_clear(wish: Clause, is_a_part: bool, is_chat: Callable[[str], bool]) -> bool:
    """With other words in it, a wish must begin as one, or be a theory. As a whole line it has been weighed already."""
    is_a_theory = {"SUSPECT", "WEAPON"} <= {each.card_class for each in wish.names}
    if wish.is_exact or (wish.is_plain and (wish.is_active or is_a_theory) and is_a_part):
        return True
    is_likely = (wish.is_active or is_a_theory) and wish.strange <= MOST_STRANGE
    return is_likely and (is_a_part or wish.has("CHOOSING")) and not is_chat(wish.text)


def _among(wish: Clause, before: Sequence[tuple[Clause, Stance]], after: Sequence[Clause]) -> Stance:
    """Only a clause with a verb of its own stands apart from its neighbours. Bare names may be a part of either."""
    lead = next(((each, stance) for each, stance in reversed(before) if each.names or not each.is_plain), None)
    if lead and lead[1] is not Stance.WISHED and not (wish.is_active and (wish.after or lead[0].opens_with("ONESELF"))):
        return Stance.LOOSE if wish.is_active else lead[1]
    for clause in after:
        if clause.stance is Stance.SUPPOSED and clause.opens_with("IF") and not clause.follows("AND"):
            return Stance.SUPPOSED
        is_apart = clause.opens_with("ONESELF", "OPENS_CLAUSE", "REASON") or clause.has("CHALLENGE", "SINCE")
        if is_apart or (clause.follows("AND") and not clause.names):
            return (
                Stance.LOOSE
                if clause.stance is Stance.DENIED and clause.has("SUGGEST") and not clause.names
                else Stance.WISHED
            )
        if clause.stance is not Stance.WISHED or not (clause.is_plain or clause.is_active):
            return Stance.LOOSE
    return Stance.WISHED
