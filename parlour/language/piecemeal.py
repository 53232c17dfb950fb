"""Reads a line a clause at a time, for the settings and the questions that were lost among its other words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from parlour.intents.games import NewGame
from parlour.language.lattice import Lattice
from parlour.language.reading import Moment, Reading
from parlour.language.stances import Clause, Stance, clauses_of, sentences_of, text_of
from parlour.seat.intent import Cost, Intent, When

SETTINGS = ("new_game", "play_as", "option", "detail", "no_quips")
OF_SETTINGS = ("NEW_GAME", "PLAY_AS", "LEVEL", "DEDUCE", "FACTS", "BRIEF", "WORDY", "SCREEN_READER", "TIPS", "QUIPS")
MOVES = ("move", "suggest", "passage", "roll")
MOST_PIECES = 5
Read = Callable[[str], Reading]


def with_settings(reading: Reading, lattice: Lattice, moment: Moment, read: Read) -> Reading:
    """Beside a move, or where nothing was read. Any word that could hold them back stops them all."""
    clauses = clauses_of(lattice)
    moves = tuple(each for each in reading.intents if each.act() in MOVES)
    is_open = all(each in moves or each.act() in (*SETTINGS, "reasoning") for each in reading.intents)
    is_guarded = any(each.stance is Stance.SUPPOSED or each.has("REPORT", "RETRACT_ALL", "OR") for each in clauses)
    if not (moment.context and is_open and 1 < len(clauses) <= MOST_PIECES) or is_guarded or moment.is_final:
        return reading
    pieces = [piece for sentence in sentences_of(clauses) for piece in _pieces(sentence, moment, read)]
    found = tuple(dict.fromkeys(intent for _, intents in pieces for intent in intents))
    lost = " ".join(each.text for each, intents in pieces if not intents and each.stance is Stance.WISHED)
    is_no_more = len(found) <= sum(each.act() in SETTINGS for each in reading.intents)
    is_a_deal = any(each.act() in ("new_game", "play_as") for each in found)
    is_corrected = bool(reading.intents) and any(each.has("AMEND", "INSTEAD") for each in clauses[1:])
    return reading if is_no_more or is_corrected or (moves and is_a_deal) else Reading((*found, *moves), words=lost)


def _pieces(sentence: Sequence[Clause], moment: Moment, read: Read) -> list[tuple[Clause, tuple[Intent, ...]]]:
    """The sentence as one, or else each of its clauses that has the words of a setting."""

    def settings_in(clauses: Sequence[Clause]) -> tuple[Intent, ...]:
        if When.GAME_OVER in moment.times and len(clauses) == 1 and clauses[0].is_exact_but_for("ONE_MORE"):
            return (NewGame(),)
        intents = read(text_of(clauses)).intents
        return intents if all(each.act() in SETTINGS for each in intents) else ()

    affirmed = [each for each in sentence if each.stance in (Stance.WISHED, Stance.LOOSE) or _is_a_request(each)]
    telling = [each for each in affirmed if each.has(*OF_SETTINGS) or each.is_exact_but_for("ONE_MORE")]
    apart = [(each, settings_in([each])) for each in telling]
    whole = settings_in(sentence) if telling and len(sentence) > 1 else ()
    return [(sentence[0], whole)] if len(whole) >= max(1, sum(len(intents) for _, intents in apart)) else apart


def _is_a_request(clause: Clause) -> bool:
    """ "Can I be Mrs Peacock?" asks for something, and so does "no more tips"."""
    return clause.has("PLAY_AS", "TIPS", "QUIPS")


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
