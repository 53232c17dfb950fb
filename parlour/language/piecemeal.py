"""Reads a line a clause at a time, for the settings and the questions that were lost among its other words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from parlour.intents.games import NewGame
from parlour.language.lattice import Lattice
from parlour.language.reading import Moment, Reading
from parlour.language.stances import Clause, Stance, clauses_of, text_of
from parlour.seat.intent import Cost, Intent, When

SETTINGS = ("new_game", "play_as", "option", "detail", "no_quips")
OF_SETTINGS = ("NEW_GAME", "PLAY_AS", "LEVEL", "DEDUCE", "FACTS", "BRIEF", "WORDY", "SCREEN_READER")
MOST_PIECES = 5
Read = Callable[[str], Reading]


def with_settings(reading: Reading, lattice: Lattice, moment: Moment, read: Read) -> Reading:
    """Beside a move, or where nothing was read. Any word that could hold them back stops them all."""
    clauses = clauses_of(lattice)
    is_free = all(each.act() in ("move", "suggest", "passage", "roll") for each in reading.intents)
    is_guarded = any(each.stance is Stance.SUPPOSED or each.has("REPORT", "RETRACT_ALL", "OR") for each in clauses)
    if not (moment.context and is_free and 1 < len(clauses) <= MOST_PIECES) or is_guarded or moment.is_final:
        return reading
    found, lost = list[Intent](), list[str]()
    for clause in (each for each in clauses if each.stance is not Stance.DENIED and not each.asks):
        if When.GAME_OVER in moment.times and clause.is_exact_but_for("ONE_MORE"):
            found.append(NewGame())
        elif clause.has(*OF_SETTINGS) and clause.stance is not Stance.TOLD:
            alone = read(clause.text).intents
            is_a_setting = alone and all(each.act() in SETTINGS for each in alone)
            found, lost = (
                ([*found, *alone], lost)
                if is_a_setting
                else (found, lost + [clause.text] * (clause.stance is Stance.WISHED))
            )
    if not found or (reading.intents and any(each.act() in ("new_game", "play_as") for each in found)):
        return reading
    return Reading((*dict.fromkeys(found), *reading.intents), words=" ".join(lost))


def with_each_question(reading: Reading, lattice: Lattice, moment: Moment, read: Read) -> Reading:
    questions = list(_questions(clauses_of(lattice)))
    if reading.intents or not (moment.context and 1 < len(questions) <= MOST_PIECES):
        return reading
    alone = [read(text_of(each)).intents for each in questions]
    free = [each if all(intent.cost is Cost.FREE for intent in each) else () for each in alone]
    lost = [text_of(each) for each, intents in zip(questions, free, strict=True) if not intents]
    answered = Reading(tuple(dict.fromkeys(intent for each in free for intent in each)))
    return replace(answered, words=" ".join(lost).rstrip("?")) if answered.intents else reading


def _questions(clauses: Sequence[Clause]) -> Iterator[Sequence[Clause]]:
    starts = [at for at, each in enumerate(clauses) if each.asks and (each.after or not at)]
    return (clauses[start:end] for start, end in zip(starts, [*starts[1:], len(clauses)], strict=False))
