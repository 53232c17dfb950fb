"""Weighs deals by how each rival has been asking. A deal is likely if it makes their suggestions likely."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from parlour.deduction.knowledge import Knowledge
from parlour.deduction.sampling import Deals, draw, holder_codes
from parlour.rules.cards import ENVELOPE, Deck, Theory
from parlour.rules.events import Answered

DRAWN, KEPT = 3000, 400  # deals
BLUFFING = np.array([0.01, 0.25, 0.5])  # how often each kind of rival names a card of its own
KINDS_OF_RIVAL = np.array([0.35, 0.55, 0.1])  # and how common each is thought to be
ALIKE = 0.6  # the chance that all the rivals are of one kind
FORGETTING = 0.02  # the weight that a rival gives a card that it has been shown
WATCHED = 12  # of the latest suggestions, those from which a rival is taken to reason
LEARNING = 0.02  # how much each suggestion at the table helps a rival to rule out a card that it has not seen
KNOWN_ROOM = 0.5  # how much less often a rival makes for a room that it has ruled out
Weights = NDArray[np.float32]
Marks = NDArray[np.bool_]


@dataclass(frozen=True)
class Beliefs:
    deals: dict[str, Deals]  # a fair sample of the likely ones
    best: Theory
    chance: float  # that the best is right
    cards: dict[str, float]  # each card's chance of being in the envelope


@lru_cache(maxsize=8)
def beliefs(knowledge: Knowledge, rivals: tuple[str, ...], answers: tuple[Answered, ...]) -> Beliefs:
    """`rivals` are the other seats in the order in which they answer."""
    deck, codes = knowledge.deck, holder_codes(knowledge, rivals)
    chance = np.random.default_rng(len(knowledge.facts))
    drawn = draw(knowledge, DRAWN, codes, chance)
    holders = np.array([drawn[card] for card in deck.cards], np.int8)
    hidden = holders == codes[ENVELOPE]
    by_kind = np.array([_Rival(deck, holders, hidden, codes, rival, chance).likelihood(answers) for rival in rivals])
    weights = ALIKE * (KINDS_OF_RIVAL @ by_kind.prod(axis=0)) + (1 - ALIKE) * (KINDS_OF_RIVAL @ by_kind).prod(axis=0)
    weights /= weights.sum()
    kept = weights.cumsum().searchsorted((np.arange(KEPT) + chance.random()) / KEPT).clip(max=DRAWN - 1)
    sizes = [len(cards) for cards in deck.kinds.values()]
    theories = np.ravel_multi_index([part.argmax(axis=0) for part in np.split(hidden, np.cumsum(sizes)[:-1])], sizes)
    shares = np.bincount(theories, weights)
    best = (cards[at] for cards, at in zip(deck.kinds.values(), np.unravel_index(shares.argmax(), sizes), strict=True))
    cards = dict(zip(deck.cards, (hidden @ weights).tolist(), strict=True))
    return Beliefs({card: drawn[card][kept] for card in drawn}, Theory(*best), float(shares.max()), cards)


class _Rival:
    """What one rival holds and has seen, in each deal at once. A row is a card, and a column a deal."""

    def __init__(
        self,
        deck: Deck,
        holders: NDArray[np.int8],
        hidden: Marks,
        codes: dict[str, int],
        seat: str,
        chance: "np.random.Generator",
    ) -> None:
        self.deck, self.holders, self.hidden, self.codes = deck, holders, hidden, codes
        self.seat, self.chance = seat, chance
        self.rows = {card: row for row, card in enumerate(deck.cards)}
        self.own = holders == codes[seat]
        self.known = self.own.copy()

    def likelihood(self, answers: Sequence[Answered]) -> NDArray[np.float64]:
        """Of its suggestions, for each kind of rival."""
        by_kind = np.ones((len(BLUFFING), self.own.shape[1]))
        for heard, answer in enumerate(answers):
            if answer.seat == self.seat:
                self._reason(answers[:heard])
                for card in answer.theory[:2]:
                    honest, bluff = self._naming(card, doubt=1 / (1 + LEARNING * heard))
                    by_kind *= honest + BLUFFING[:, None] * (bluff - honest)
                by_kind *= np.where(self.known[self.rows[answer.theory.room]], KNOWN_ROOM, 1)
                self._be_shown(answer)
        return by_kind

    def _reason(self, answers: Sequence[Answered]) -> None:
        """One step from each show that it has watched, and from each card on which all the others have passed."""
        passes = {(seat, card) for answer in answers for seat in answer.passed for card in answer.theory}
        for answer in answers[-WATCHED:]:
            if answer.shower and self.seat not in (answer.seat, answer.shower):
                rows = [self.rows[card] for card in answer.theory if (answer.shower, card) not in passes]
                maybe = ~self.known[rows] | (self.holders[rows] == self.codes[answer.shower])
                self.known[rows] |= maybe & (maybe.sum(axis=0, dtype=np.int8) == 1)
        others = self.codes.keys() - {self.seat, ENVELOPE}
        for card in {card for _, card in passes if all((seat, card) in passes for seat in others)}:
            rivals = [self.rows[each] for each in self.deck.kinds[self.deck.kind_of[card]] if each != card]
            self.known[rivals] |= self.hidden[self.rows[card]]

    def _naming(self, card: str, doubt: float) -> tuple[Weights, Weights]:
        """The chance that it names the card if it asks honestly, and if it bluffs."""
        cards = self.deck.kinds[self.deck.kind_of[card]]
        pack, row = slice(self.rows[cards[0]], self.rows[cards[-1]] + 1), self.rows[card]
        known, held = (each[pack].sum(axis=0, dtype=np.float32) for each in (self.known, self.own))
        unseen = np.where(self.hidden[row], np.float32(1), np.float32(doubt))
        weight = np.where(self.known[row], np.float32(FORGETTING) * ~self.own[row], unseen)
        honest = weight / (1 + np.float32(doubt) * (len(cards) - 1 - known))
        return honest, np.where(held > 0, self.own[row] / held.clip(1), honest)

    def _be_shown(self, answer: Answered) -> None:
        """A card that this seat did not see is any one of those that the shower holds."""
        if answer.card:
            self.known[self.rows[answer.card]] = True
        elif answer.shower:
            rows = [self.rows[card] for card in answer.theory]
            luck = self.chance.integers(1, 256, (len(rows), self.own.shape[1]), np.uint8)
            keys = (self.holders[rows] == self.codes[answer.shower]) * luck
            self.known[rows] |= keys == keys.max(axis=0)
