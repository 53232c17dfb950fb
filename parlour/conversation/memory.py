"""What the house keeps in mind about one person. All of it is saved with the game."""

from dataclasses import dataclass, field

from parlour.language.acts import Act
from parlour.rules.board import Place
from parlour.rules.cards import KIND_OF, KINDS

WANTS = {
    **{f"{act}_{kind}": kind for act in ("suggest", "accuse") for kind in (*KINDS, "cards")},
    **{f"which_{kind}": kind for kind in ("card", "suspect", "save")},
    **dict.fromkeys(("door_across", "door_down"), "door"),
    "room_to_go": "room",
}


@dataclass(frozen=True)
class Question:
    kind: str
    acts: tuple[Act, ...]  # what "yes" does, or the act that lacks a card

    @property
    def wants(self) -> str:
        """What it asks to be named, or nothing if it asks for a yes or a no."""
        return WANTS.get(self.kind, "")


@dataclass
class Memory:
    notes: list[str] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)  # card: its supposed holder, or "" for a plain cross
    question: Question | None = None
    offer: tuple[Act, ...] = ()  # what "do that" would do
    choices: tuple[Act, ...] = ()  # what "the second one" picks from
    last_act: Act | None = None
    mentioned: list[str] = field(default_factory=list)  # cards, the latest first
    theory: dict[str, str] = field(default_factory=dict)  # the last one spoken of
    goal: str | None = None  # the room that "keep going" makes for
    intent: Act | None = None  # a suggestion that waits for the goal
    path: list[Place] = field(default_factory=list)  # exact steps that do not yet use the throw
    announced: list[str] = field(default_factory=list)  # tips and news that are given only once
    heard: int = 0  # events told
    said: dict[str, int] = field(default_factory=dict)  # how often each line was used, so that wording varies

    def mention(self, *cards: object) -> None:
        for card in cards:
            if isinstance(card, str) and card in KIND_OF:
                self.mentioned = [card, *(other for other in self.mentioned if other != card)]
