"""A line as both the grammar and the tagger have taken it, and the chances by which the two are weighed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from parlour.intents.questions import Question
from parlour.language.chart import Chart
from parlour.language.features import CARD_SLOTS, POINTERS
from parlour.language.gists import ASIDES, ASKED, CHAT, OFFER
from parlour.language.lattice import Lattice
from parlour.language.reading import Moment, Reading
from parlour.language.wishes import Wish, Wishes
from parlour.seat.intent import Intent

UNHEARD, FAINT, LIKELY, WORTH_A_WORD, PROBABLE, SURE, SUREST = 0.03, 0.3, 0.5, 0.6, 0.72, 0.88, 0.97
FEW_WORDS, TERSE, ONE_CLAUSE = 2, 6, 8  # words
DEALS = ("new_game", "play_as", "rivals", "join")


class Account(NamedTuple):
    """What one wish comes to."""

    wish: Wish
    intents: Sequence[Intent] = ()  # none, if it is left
    is_sure: bool = True


@dataclass(frozen=True)
class Hearing:
    reading: Reading  # the grammar's, of the whole line
    line: Wishes
    chart: Chart
    moment: Moment
    read: Callable[[str], Reading]  # the grammar, for a part of the line

    @cached_property
    def wishes(self) -> list[Wish]:
        """Beside a wish, an aside needs no answer, and a faint question is likelier a flourish."""
        heard = [each for each in self.line.found if each.label != CHAT and each.chance >= LIKELY]
        wanted = [each for each in heard if each.label not in ASIDES]
        best = max(wanted or heard, key=lambda each: each.chance, default=None)
        is_a_deal = any(each.gist.act in DEALS for each in wanted)  # whose terms come in a rush
        further = [each for each in wanted if each.chance >= PROBABLE or each.gist.is_timed or is_a_deal]
        return [each for each in heard if each is best or each in further]

    @cached_property
    def is_whole(self) -> bool:
        return is_whole(self.reading, self.line.lattice)

    @property
    def is_short(self) -> bool:
        return size_of(self.line.lattice) <= ONE_CLAUSE

    def is_served(self, account: Account) -> bool:
        """By the grammar's reading of the whole line."""
        return not {*account.intents}.isdisjoint(self.reading.intents)


def wishes_in(lattice: Lattice, moment: Moment) -> Wishes | None:
    is_offered = moment.awaits_yes_or_no and not moment.is_final
    line = (
        Wishes(lattice, (moment.stage, *[OFFER] * is_offered, *[ASKED] * moment.is_answered), moment.context.view)
        if moment.context
        else None
    )
    return line if line and line.found else None


def size_of(lattice: Lattice) -> int:
    """In words, not counting the pauses."""
    return sum(not token.is_a("PAUSE") for token in lattice.token_at)


def is_whole(reading: Reading, lattice: Lattice) -> bool:
    return bool(reading.intents) and not any(map(lattice.is_weighty, unread(reading, lattice)))


def unread(reading: Reading, lattice: Lattice) -> list[int]:
    """A phrase such as "Colonel Mustard" is read with its first word."""
    begun = {token.start for token in lattice.tokens if lattice.words[token.start].start in reading.read}
    words = enumerate(lattice.words)
    return [at for at, word in words if word.start not in reading.read and lattice.token_at[at].start not in begun]


def is_vague(intent: Intent) -> bool:
    """A question with no name in it may be about a rule, and one of distance a misheard move: "go two the hall"."""
    if not isinstance(intent, Question):
        return False
    query = intent.query
    return (query.relation, query.form) == ("distance", "whether") or not any(each.ids for each in query.terms)


def cards_of(intents: Sequence[Intent]) -> set[str]:
    single = (getattr(each, slot, None) for each in intents for slot in CARD_SLOTS)
    listed = (card for each in intents for slot in ("cards", "among") for card in getattr(each, slot, ()))
    return {card for card in (*single, *listed) if card and card not in POINTERS}


def has_all(intents: Sequence[Intent], cards: Iterable[str]) -> bool:
    """In any slot, however deep in a question."""
    written = str([each.to_json() for each in intents])
    return all(repr(card) in written for card in cards)


def is_fuller(intent: Intent, other: Intent) -> bool:
    return other.to_json().items() < intent.to_json().items()
