"""Reads a turn: first who asked for what, and then, knowing that, how it was answered."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from parlour.language.reports.clauses import Clause, best_cover, clauses_in
from parlour.language.reports.tokens import ME, Gap, Report, Token, kept
from parlour.rules.cards import KINDS

SELF, NEVER = "self", 9.0
OF_ASKING = (
    "PERSON",
    "SUSPECT",
    "WEAPON",
    "ROOM",
    "ASK",
    "ACCUSE",
    "HAVE",
    "SHOW",
    "NOT",
    "PASS",
    "SEE",
    "AMEND",
    "DID",
)
OF_ANSWERS = (
    *("PERSON", "CARD", "HAVE", "SHOW", "SOMETHING", "NOTHING", "PASS", "NOT", "NO", "YES", "FROM"),
    *("NEITHER", "NONE_OF", "SO_DID", "ALSO", "NOBODY", "ALL", "EXCEPT"),
)
# What a clause loses, in terminals read, for each gap within it.
IN_A_LIST = {Gap.NONE: 0.05, Gap.AND: 0.0, Gap.COMMA: 0.1, Gap.COMMA_AND: 1.2, Gap.STOP: NEVER}
ELSEWHERE = {Gap.NONE: 0.0, Gap.AND: 0.8, Gap.COMMA: 0.9, Gap.COMMA_AND: 1.7, Gap.STOP: 1.7}
STRANGE_IN_A_LIST, SECOND_SHOWER, NAMED_PERSON = 0.7, 0.6, 0.5
BETWEEN_VERBS = 0.3  # what it loses for ending there


@dataclass(frozen=True)
class Asking:
    asker: str | None
    cards: dict[str, str]  # by kind
    is_worded: bool  # it has a verb of asking
    before: Report
    after: Report
    start: int = 0  # in the line as typed

    @property
    def is_whole(self) -> bool:
        return len(self.cards) == len(KINDS)


@dataclass
class Answers:
    passed: list[str] = field(default_factory=list)
    shown: dict[str, str | None] = field(default_factory=dict)  # who showed, and what if that was said
    nobody: bool = False
    somebody: bool = False  # showed, who was not named
    cards: list[str] = field(default_factory=list)  # that were shown, by whom was not said
    unread: list[str] = field(default_factory=list)  # people who were named to no purpose that is known
    is_doubtful: bool = False  # they are too odd to have been read rightly

    @property
    def says_something(self) -> bool:
        return bool(self.passed or self.shown or self.nobody or self.somebody)


def asking_in(report: Report) -> Asking | None:
    """The first of the fullest."""
    pairs = enumerate(pairwise([*report.tokens, None]))
    tokens = kept(report.tokens, [_for_asking(report.tokens[:at], each, after) for at, (each, after) in pairs])
    clauses = clauses_in(tokens, report.language, ["asking"])
    if not (best := max(clauses, key=_fullness, default=None)):
        return None
    cards = {kind: best.values(kind, kind.upper())[-1] for kind in KINDS if best.parts(kind)}
    start, end = best.tokens[0].start, best.tokens[-1].start
    before, after = ([each for each in report.tokens if test(each.start)] for test in (start.__gt__, end.__lt__))
    verbs = [token for token in best.tokens if token.is_a("ASK", "ACCUSE")]
    is_own = any(each.classes.get("ASK") == "own" and not _has_a_stranger(report, each) for each in verbs)
    is_own = is_own and not any(each.is_a("THEY") for each in before)
    asker = next(iter(best.values("asker", "PERSON")), ME if is_own else None)
    if cards.get("suspect") == SELF:
        cards = (
            {**cards, "suspect": asker}
            if asker in report.values("SUSPECT") and asker
            else {k: v for k, v in cards.items() if v != SELF}
        )
    return Asking(asker, cards, bool(verbs), report.of(before), report.of(after), start)


def _has_a_stranger(report: Report, verb: Token) -> bool:
    """A word that no list has may be who asked: a name that was misheard, or "the wife"."""
    before = [each for each in report.tokens if each.start < verb.start]
    return verb.follows_strange and not any(each.person == ME for each in before)


def _for_asking(earlier: Sequence[Token], token: Token | None, after: Token | None) -> Token | None:
    if not token or (token.leads_strange and token.is_a("HAVE", "NOT")):
        return None
    if token.is_a("SELF") and not (after and after.is_a("SUSPECT")):
        return token.only((), SUSPECT=SELF)
    if token.is_a("MY"):
        is_led = any(each.is_a("PERSON", "ASK") for each in earlier)
        is_of_a_card = after and after.card and after.gap is Gap.NONE and is_led
        is_anothers = is_of_a_card or token.leads_strange  # "my own dagger", "my wife is in the hall"
        return None if is_anothers else token.only((), PERSON=ME)
    is_kept = (token.is_a("FROM") and after and after.person and not after.card) or _is_by(token, after)
    kinds = [kind.upper() for kind in KINDS if any(each.is_a(kind.upper()) for each in earlier)]
    if token.is_a("AMEND") and not (after and after.is_a(*kinds, "AMEND")):
        return None
    return token.only((*OF_ASKING, *["FROM"] * bool(is_kept)))


def _is_by(token: Token, after: Token | None) -> bool:
    """With players who go by their suspects, "from Plum" names the asker, but "for Plum" and "with Plum" do not."""
    return token.classes.get("FROM") == "source" and bool(after and after.person)


def _fullness(clause: Clause) -> tuple[float, ...]:
    askers, theory = clause.parts("asker"), clause.parts("theory")[0]
    is_led = bool(askers) and askers[0][0].start < theory[0].start
    is_overrun = bool(clause.tokens[-1].person) and clause.tokens[-1].gap is Gap.STOP  # that name begins the answers
    return (
        sum(bool(clause.parts(kind)) for kind in KINDS) - 2 * is_overrun,
        bool(askers),
        is_led,
        -clause.end,
        clause.score,
    )


def answers_in(report: Report, asker: str, cards: Collection[str], everyone_answers: bool) -> Answers:
    tokens = kept(report.tokens, list(_for_answers(report.tokens, asker, cards)))

    def worth(clause: Clause) -> float:
        people = clause.values("people", "PERSON")
        crowd = SECOND_SHOWER * max(0, len(people) - 1) * (clause.rule == "showing" and not everyone_answers)
        last, after = clause.tokens[-1], next(iter(tokens[clause.end :]), None)
        if after and after.start == last.start:  # one word, which says both who and what
            return -NEVER
        crowd += BETWEEN_VERBS * bool(
            after and after.gap is Gap.NONE and last.is_a("HAVE") and after.is_a("SHOW", "PASS")
        )
        return clause.score + NAMED_PERSON * sum(map(len, clause.parts("people"))) - crowd - _spread(clause)

    rules = ("passing", "showing", "likewise", "nobody")
    clauses = best_cover(clauses_in(tokens, report.language, rules), len(tokens), worth)
    answers, rule = Answers(), ""
    for clause in clauses:
        people, shown = clause.values("people", "PERSON"), clause.values("card", "CARD")
        rule = rule if clause.rule == "likewise" else clause.rule
        if rule == "passing":
            answers.passed += people
        elif rule == "nobody":
            answers.nobody |= not (answers.passed and any(each.is_a("NOTHING", "NO") for each in clause.tokens))
        elif rule == "showing" and people:
            shown = [people[-1] if card == SELF else card for card in shown]
            answers.shown |= {
                each: shown[0] if shown and each == people[-1] else answers.shown.get(each) for each in people
            }
        elif rule == "showing":
            answers.somebody |= any(each.is_a("SHOW", "SOMETHING", "CARD") for each in clause.tokens)
            answers.cards += [card for card in shown if card != SELF]
    left = [each for each in tokens if not any(each in clause.tokens for clause in clauses)]
    answers.cards += [each.card for each in left if each.card and each.card != SELF and not each.person]
    answers.is_doubtful = not answers.shown.keys().isdisjoint(answers.passed) or (
        len(answers.shown) > 1 and not (everyone_answers or report.has("ALSO", "EACH") or any(answers.shown.values()))
    )
    answers.unread = [
        each.person for each in left if each.person not in (None, ME, *answers.passed, *answers.shown) and each.person
    ]
    return answers


def _for_answers(tokens: Sequence[Token], asker: str, cards: Collection[str]) -> Iterator[Token | None]:
    """The asker answers nothing, and a suspect who was not asked for can only be a player."""

    def names(token: Token) -> set[str]:
        unmeant = ["PERSON"] * (token.person == asker) + ["CARD"] * bool(token.person and token.card not in cards)
        return set(OF_ANSWERS).intersection(token.classes).difference(unmeant)

    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        is_seen = before and (before.person == ME or asker == ME)
        if token.is_a("A_KIND") and is_seen and not token.follows_strange:  # "gave me the room"
            yield token.only((), CARD=dict(zip(KINDS, cards, strict=True))[token.classes["A_KIND"]])
            continue
        is_idle = token.is_a("FROM") and not (after and "PERSON" in names(after) and after.gap < Gap.COMMA)
        yield None if is_idle else token.only((), CARD=SELF) if token.is_a("OWN_CARD") else token.only(names(token))


def _spread(clause: Clause) -> float:
    listed = {edge.start for part in clause.parts("people") for edge in part[1:]}
    return sum(
        IN_A_LIST[token.gap] + STRANGE_IN_A_LIST * token.follows_strange if at in listed else ELSEWHERE[token.gap]
        for at, token in enumerate(clause.tokens[1:], clause.start + 1)
    )
