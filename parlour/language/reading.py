"""What the reader is given besides the words, and what it makes of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.language.questions.context import Context
from parlour.seat.intent import Intent, When

LONGEST_LINE = 1000  # characters
DOUBT = "(?)"  # at the end of a line, as speech that was not heard clearly has it: nothing is done unasked


@dataclass(frozen=True)
class Moment:
    """What the reader may know of the game. With no game, anything may be meant."""

    times: frozenset[When] = frozenset(When)  # those that it is now
    situation: str = "turn"  # the phase of the turn, or "here" where one may suggest without moving
    awaits_yes_or_no: bool = True
    awaits_a_name: bool = False  # to complete what has been begun
    is_answered: bool = False  # the line before was a question
    is_final: bool = False  # a yes would accuse, or give up
    choices: int | None = None  # how many things have just been offered
    names: tuple[str, ...] = ()  # those of them that are no cards
    cards: tuple[str, ...] = ()  # those whose names need only be begun
    awaited: tuple[str, ...] | None = None  # the intents that would answer the prompt
    is_saved: Callable[[str], bool] | None = None  # whether a game is saved under a name
    people: tuple[tuple[str, str], ...] = ()  # the name and the seat of each other person, over a network
    is_gathering: bool = False  # such a table has yet to deal this seat in
    is_at_a_board: bool = False  # the game is a real one, of which only the notebook is kept
    has_pieces: bool = False  # the latest answer can be stepped through
    context: Context | None = None  # what questions of fact are asked of

    @property
    def stage(self) -> str:
        return "board" if self.is_at_a_board else "final" if self.is_final else self.situation

    def awaits(self, intents: Sequence[Intent]) -> bool:
        return self.awaited is None or all(intent.act() in self.awaited for intent in intents)

    def prompts(self, intents: Sequence[Intent]) -> bool:
        return self.awaited is not None and self.awaits(intents)


@dataclass(frozen=True)
class Reading:
    intents: tuple[Intent, ...] = ()
    guess: tuple[Intent, ...] = ()  # to be offered, never done unasked
    why_not: str = ""  # why nothing was read, where that is known
    words: str = ""  # the words that were not followed; beside intents, a part of the line that was left
    trees: tuple[str, ...] = ()  # for each intent or guess that the grammar read: its rule, and what that matched
    read: frozenset[int] = frozenset()  # where each word begins that its rules have made use of
    names: tuple[str, ...] | None = None  # those of a question about the record, where it was not followed
    follows_up: bool = False  # it was read as a change to the question before
    offer: tuple[Intent, ...] = ()  # what the words of a question would do as a request

    def to_json(self) -> dict[str, Any]:
        acts = [intent.to_json() for intent in self.intents or self.guess]
        for act, tree in zip(acts, self.trees, strict=False):
            act.update(rule=tree.partition("(")[0], tree=tree)
        extras = {"guess": acts if self.guess else [], "why_not": self.why_not}
        return {"acts": acts if self.intents else [], **{key: value for key, value in extras.items() if value}}
