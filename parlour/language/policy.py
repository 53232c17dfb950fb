"""The one policy: whether to act, ask or decline. Be as bold as a mistake is cheap."""

from collections.abc import Collection
from enum import Enum, auto

from parlour.language.fit import Fit
from parlour.seat.intent import Cost, Intent

NEVER = 2.0
WORTH_ASKING, WORTH_ASKING_IF_AWAITED = 0.6, 0.25
WORTH_GUESSING_A_CHANGE = 0.9


class Decision(Enum):
    ACT = auto()
    ASK = auto()
    DECLINE = auto()


# The chance that the network must give a reading before it is acted on, for each fit.
NEEDED = {
    Cost.FREE: (0.05, 0.25, 0.55, 0.55),
    Cost.SLIGHT: (0.1, 0.3, 0.6, 0.7),
    Cost.UNDOABLE: (0.3, 0.5, 0.75, NEVER),
    Cost.FINAL: (0.5, 0.7, 0.87, NEVER),
}


def decide(fits: Collection[tuple[Cost, Fit]], chance: float | None, is_awaited: bool) -> Decision:
    """For a whole line, whose intents stand or fall together. `chance` is the network's, if it has an opinion."""
    if chance is None:
        return Decision.ACT if all(fit <= Fit.CLOSE for _, fit in fits) else Decision.DECLINE
    if all(chance >= NEEDED[cost][fit - 1] for cost, fit in fits):
        return Decision.ACT
    return Decision.ASK if is_worth_asking(chance, is_awaited) else Decision.DECLINE


def is_worth_asking(chance: float, is_awaited: bool) -> bool:
    """A wrong guess costs a line and some trust. What the game has just asked for is likelier than its words say."""
    return chance >= (WORTH_ASKING_IF_AWAITED if is_awaited else WORTH_ASKING)


def is_worth_guessing(chance: float, is_awaited: bool, guess: Collection[Intent]) -> bool:
    """What no rule has read is a wilder guess, and worst where it would change something out of the blue."""
    is_a_change = any(intent.cost > Cost.SLIGHT for intent in guess)
    return is_worth_asking(chance, is_awaited) and (is_awaited or not is_a_change or chance >= WORTH_GUESSING_A_CHANGE)
