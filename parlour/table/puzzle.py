"""A daily puzzle as a game in which nothing is left but to accuse."""

from dataclasses import replace

from parlour.daily import Daily
from parlour.referee import Referee
from parlour.rules.edition import Edition
from parlour.rules.events import Suggested
from parlour.rules.setup import Setup, deal
from parlour.rules.state import Options, Phase
from parlour.saves.record import Record
from parlour.seat.memory import Memory, Told


def record_of(made: Daily, edition: Edition) -> Record:
    hands, number = dict(made.hands), made.day.toordinal()
    dealt = deal(edition, list(hands), Options(), 0, Setup(made.envelope, hands))
    log = [event for clue in made.clues for event in (Suggested(clue.turn, clue.seat, clue.theory, False), clue)]
    public = replace(dealt.public, player=made.me, turn=len(made.clues) + 1, phase=Phase.END)
    referee = Referee(
        replace(dealt, public=public, log=tuple(log)), dict.fromkeys(public.after(made.me), "easy"), number
    )
    return Record(referee, {made.me: Memory(told=Told(events=len(log)))}, story=number)
