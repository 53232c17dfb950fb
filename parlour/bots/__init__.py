"""The computer players. Each turns one seat's view into an action, and keeps no memory of its own."""

from random import Random

from parlour.bots.hard import Hard
from parlour.bots.master import Master
from parlour.bots.player import Player
from parlour.bots.simple import Bluffer, Easy, Normal
from parlour.rules.actions import Action
from parlour.rules.state import View

LEVELS: dict[str, type[Player]] = {"easy": Easy, "normal": Normal, "hard": Hard, "master": Master}
PLAYERS = LEVELS | {"bluffer": Bluffer}  # those that a match may seat


def decide(level: str, view: View, seed: int) -> Action:
    return PLAYERS[level](view, Random(f"{seed}/bot/{view.me}/{len(view.log)}")).decide()
