"""What a game adds to the player's record."""

import msgspec

from parlour.narration.clock import rounds_of
from parlour.referee import Referee
from parlour.results import Played
from parlour.rules.events import Won


def result_of(referee: Referee) -> Played | None:
    """Once one person has won or lost against computers. With several at a table, it is nobody's own."""
    if len(referee.people) != 1 or not (referee.is_over or referee.all_are_out):
        return None
    view = referee.view(referee.people[0])
    last = view.log[-1]
    played = {
        "seed": referee.seed,
        "level": next(iter(referee.levels.values())),
        "won": view.public.winner == view.me,
        "rounds": rounds_of(view)[-1],
        "suggestions": sum(answer.seat == view.me for answer in view.answers),
        "helped": bool(referee.taken_back) or (isinstance(last, Won) and last.by_default),
    }
    return msgspec.convert(played, Played)
