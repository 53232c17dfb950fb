"""Time as a player counts it: in rounds, in each of which every player has one turn."""

from parlour.rules.events import Accused, BoxedIn, Moved, Rolled, Suggested
from parlour.rules.state import View


def rounds_of(view: View) -> tuple[int, ...]:
    """For each turn so far, from turn 0, its round."""
    public = view.public
    owners = {
        each.turn: each.seat for each in view.log if isinstance(each, Rolled | Moved | Suggested | Accused | BoxedIn)
    }
    owners[public.turn] = public.player
    first = owners[min(owners)]
    order, rounds, before = (first, *public.after(first)), [0], len(public.seats)
    for turn in range(1, public.turn + 1):
        place = order.index(owners[turn]) if turn in owners else (before + 1) % len(order)
        rounds.append(rounds[-1] + (place <= before))
        before = place
    return tuple(rounds)
