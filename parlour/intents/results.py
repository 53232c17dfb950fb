""" "What's my record?"."""

from collections.abc import Iterator, Sequence

from parlour.bots import LEVELS
from parlour.narration.messages import Message, message
from parlour.results import Played
from parlour.seat.intent import Cost, Done, Intent, Outcome, Who
from parlour.seat.seat import Seat


class Results(Intent, frozen=True):
    cost, who = Cost.FREE, Who.HOST

    def perform(self, seat: Seat) -> Outcome:
        results = seat.table.results()
        games, (streak, longest) = results.games, results.streaks()
        if games:
            seat.say(
                "results.games", games=len(games), wins=sum(game.won for game in games), levels=[*_by_level(games)]
            )
        else:
            seat.say("results.none")
        if longest:
            seat.say("results.streaks", streak=streak, longest=longest)
        seat.tell(*_bests([game for game in games if game.won and not game.helped]))
        if solved := [each for each in results.puzzles.values() if each.outcome == "solved"]:
            clean = sum(each.tries == 1 and not each.hints for each in solved)
            seat.say("results.puzzles", solved=len(solved), clean=clean)
        return Done()


def _by_level(games: Sequence[Played]) -> Iterator[Message]:
    for level in LEVELS:
        if played := [game.won for game in games if game.level == level]:
            yield message("results.level", level=message(f"level.{level}"), wins=sum(played), games=len(played))


def _bests(wins: Sequence[Played]) -> Iterator[Message]:
    if wins:
        hardest = max((game.level for game in wins), key=list(LEVELS).index)
        rounds, suggestions = min(game.rounds for game in wins), min(game.suggestions for game in wins)
        yield message("results.bests", rounds=rounds, suggestions=suggestions, level=message(f"level.{hardest}"))
