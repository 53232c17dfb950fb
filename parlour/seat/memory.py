"""What the house keeps in mind about one person. All of it is saved with the game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.deduction.knowledge import Fact, HoldsOne, Lacks
from parlour.rules.board import Place
from parlour.seat.intent import Ask, Intent

REASONED = "reasoned"  # among what is told once: the player has asked for the house's conclusions


class Claim(NamedTuple):
    """That a player has one of these cards, or else none of them."""

    holder: str
    cards: tuple[str, ...]
    has_one: bool

    @property
    def fact(self) -> Fact:
        return (HoldsOne if self.has_one else Lacks)(self.holder, self.cards)


@dataclass
class Notes:
    """The player's own part of the notebook."""

    lines: list[str] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)  # card: its supposed holder, or "" for a plain cross
    claims: list[Claim] = field(default_factory=list)


@dataclass
class Dialogue:
    question: Ask | None = None
    offer: tuple[Intent, ...] = ()  # what "do that" would do
    choices: tuple[Intent, ...] = ()  # what "the second one" picks from
    passed_over: tuple[Intent, ...] = ()  # the other of two rooms, once one has been chosen
    refused: tuple[Intent, ...] = ()  # the guess that was last turned down, which is not offered again
    last: Intent | None = None
    last_was_played: bool = False  # it changed the game or a setting, so a correction must take it back
    mentioned: list[str] = field(default_factory=list)  # cards, the latest first
    theory: dict[str, str] = field(default_factory=dict)  # the last one spoken of
    goal: str | None = None  # the room that "keep going" makes for
    plan: Intent | None = None  # a suggestion that waits for the goal
    path: list[Place] = field(default_factory=list)  # exact steps that do not yet use the throw


@dataclass
class Told:
    events: int = 0
    once: list[str] = field(default_factory=list)  # tips and news that are not given twice
    lines: dict[str, int] = field(default_factory=dict)  # how often each was used, so that wording varies


@dataclass
class Memory:
    notes: Notes = field(default_factory=Notes)
    dialogue: Dialogue = field(default_factory=Dialogue)
    told: Told = field(default_factory=Told)
