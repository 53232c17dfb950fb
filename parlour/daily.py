"""The puzzle of each day: one hand and a short record of play, from which one envelope follows by simple steps.

A date has the same puzzle in every release. So this draws its own random numbers, uses no computer player, and is
pinned by a test: what it makes must never change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count, cycle, islice
from typing import NamedTuple, TypeVar

from parlour.deduction.knowledge import Knowledge, facts_in
from parlour.deduction.proof import Proof, prove
from parlour.deduction.propagation import Step, propagate
from parlour.rules.cards import ENVELOPE, Deck, Theory
from parlour.rules.events import Answered

Item = TypeVar("Item")
INFERENCES = ("showed", "full", "only_left")  # the steps that take more than crossing off
LONGEST_PLAY, MOST_TRIES = 36, 60


class Grade(NamedTuple):
    seats: int
    clues: int  # at most
    inferences: int


WEEK = (
    Grade(3, 6, 1),
    Grade(3, 7, 2),
    Grade(4, 8, 3),
    Grade(4, 9, 4),
    Grade(4, 10, 5),
    Grade(5, 11, 6),
    Grade(5, 12, 8),
)


class _Chance:
    def __init__(self, name: str) -> None:
        digests = (sha256(f"{name}/{index}".encode()).digest() for index in count())
        self._numbers = (int.from_bytes(each[at : at + 4], "big") for each in digests for at in range(0, 32, 4))

    def choice(self, items: Sequence[Item]) -> Item:
        return items[next(self._numbers) % len(items)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[at] for _, at in sorted(zip(islice(self._numbers, len(items)), count(), strict=False))]


@dataclass(frozen=True)
class Daily:
    day: date
    deck: Deck
    me: str
    envelope: Theory
    hands: tuple[tuple[str, tuple[str, ...]], ...]
    clues: tuple[Answered, ...]

    @property
    def knowledge(self) -> Knowledge:
        facts = (fact for fact in facts_in(clue.seen_by(self.me) for clue in self.clues) if fact.holder != self.me)
        sizes = tuple((seat, len(hand)) for seat, hand in self.hands)
        return Knowledge(self.deck, sizes, self.me, dict(self.hands)[self.me], tuple(facts))

    @property
    def is_solvable(self) -> bool:
        owners = propagate(self.knowledge).owner
        return all(owners.get(card) == ENVELOPE for card in self.envelope)

    @property
    def proofs(self) -> list[Proof]:
        """Of each card of the envelope, the shortest first."""
        proofs = (prove(self.knowledge, ENVELOPE, card, True) for card in self.envelope)
        return sorted(proofs, key=lambda proof: len(proof.chain))

    @property
    def inferences(self) -> int:
        steps = (link for proof in self.proofs for link in proof.chain if isinstance(link, Step))
        return len({(step.holder, step.card) for step in steps if step.rule in INFERENCES and step.holder != ENVELOPE})


@lru_cache(maxsize=4)
def daily(day: date, deck: Deck) -> Daily:
    """The first that fits the day's grade, or else the nearest."""
    grade, nearest = WEEK[day.weekday()], list[tuple[int, int, Daily]]()
    for attempt in range(MOST_TRIES):
        if made := _made(day, deck, grade, _Chance(f"parlour puzzle 1/{day.isoformat()}/{attempt}")):
            miss = abs(made.inferences - grade.inferences) + 2 * max(0, len(made.clues) - grade.clues)
            if not miss:
                return made
            nearest.append((miss, attempt, made))
    return min(nearest)[-1]


def _made(day: date, deck: Deck, grade: Grade, chance: _Chance) -> Daily | None:
    """Play goes on until the envelope follows. Then each turn that is not needed is struck out."""
    seats = sorted(chance.shuffled(deck.suspects)[: grade.seats], key=deck.suspects.index)
    envelope = Theory(*(chance.choice(cards) for cards in deck.kinds.values()))
    pack = chance.shuffled([card for card in deck.cards if card not in envelope])
    hands = {seat: tuple(sorted(pack[at :: len(seats)], key=deck.cards.index)) for at, seat in enumerate(seats)}
    made = Daily(day, deck, chance.choice(seats), envelope, tuple(hands.items()), ())
    for clue in islice(_play(made, chance), LONGEST_PLAY):
        made = replace(made, clues=(*made.clues, clue))
        if made.is_solvable:
            break
    else:
        return None
    for clue in chance.shuffled(made.clues):
        shorter = replace(made, clues=tuple(each for each in made.clues if each is not clue))
        made = shorter if shorter.is_solvable else made
    return replace(made, clues=tuple(replace(clue, turn=turn) for turn, clue in enumerate(made.clues, 1)))


def _play(made: Daily, chance: _Chance) -> Iterator[Answered]:
    """The cards of the envelope and of the solver's hand come up most, since they make the best clues."""
    hands, deck = dict(made.hands), made.deck
    seats, favoured = list(hands), (*made.envelope * 3, *hands[made.me])
    for turn, at in enumerate(cycle(range(len(seats))), 1):
        packs = ([*cards, *(card for card in favoured if card in cards)] for cards in deck.kinds.values())
        theory, others = Theory(*map(chance.choice, packs)), (*seats[at + 1 :], *seats[:at])
        shower = next((seat for seat in others if set(theory) & set(hands[seat])), None)
        if shower:
            card = chance.choice([card for card in theory if card in hands[shower]])
            yield Answered(turn, seats[at], theory, others[: others.index(shower)], shower, card)
        elif len(set(theory) & set(made.envelope)) == 1:  # with more, it would give the game away
            yield Answered(turn, seats[at], theory, others, None)
