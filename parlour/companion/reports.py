"""Tries each way of taking a line as news from the table, in the order in which they outrank each other."""

from collections.abc import Iterator, Sequence

from parlour.companion import facts, mending, nicknames, setting_up, turns
from parlour.companion.pad import Entry, Pad
from parlour.companion.talk import Outcome, Question, asking, worded
from parlour.companion.view import culprits, set_aside, witnesses
from parlour.language.reports.tokens import Report
from parlour.narration.messages import Message, message

MOST_CULPRITS = 6
EVEN_IF_ASKED = (mending.proposal, mending.removal, mending.amendment)  # "can you take out entry 3?"
WAYS = (
    nicknames.introduction,
    *EVEN_IF_ASKED,
    setting_up.players,
    setting_up.first_player,
    facts.house_rule,
    turns.unknown_shower,
    turns.rest_of_a_draft,
    turns.as_advised,
    turns.own_win,
    turns.whole_turn,
    facts.hand_size,
    turns.more_answers,
    facts.missed_turn,
    facts.holding,
    turns.part_of_a_turn,
)


def taken_down(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    """None if the line tells nothing."""
    if question and question.kind == "lists":
        return setting_up.set_up(pad, report, question)
    if report.has("MARKING") or (report.is_a_question and not (pad.is_ready and _is_news_too(report))):
        ways = EVEN_IF_ASKED if pad.is_ready and (report.has("REMOVE", "AMEND") and not report.has("MARKING")) else ()
        return next(filter(None, (way(pad, report, question) for way in ways)), None)
    if not pad.is_ready:
        outcome = setting_up.set_up(pad, report, question)
        if outcome or setting_up.stage(pad) != "extras":
            return outcome
        return turns.whole_turn(pad.but(spare=0), report, None)  # the game has begun, so the sizes stay unknown
    return next(filter(None, (way(pad, report, question) for way in WAYS)), None)


def _is_news_too(report: Report) -> bool:
    """A whole turn with a "guess what?" beside it."""
    head = (
        report.clause_of(next((each for each in report.tokens if each.is_a("ROOM")), report.tokens[0]))
        if report.tokens
        else ()
    )
    is_asked = (
        any(each.is_a("ASKS", "ADVICE", "HEDGE") for each in head)
        or report.has("ADVICE", "HEDGE")
        or report.is_inverted
    )
    return not is_asked and all(map(report.has, ("SUSPECT", "WEAPON", "ROOM", "ASK"))) and report.has("SHOW", "NOBODY")


def with_conflicts(before: Pad, outcome: Outcome) -> Outcome:
    """Says so at once if the record has come to contradict itself, or has ceased to."""
    if not (pad := outcome.pad):
        return outcome
    old, new = set_aside(before), set_aside(pad)
    if fresh := [entry for entry in new if entry not in old]:
        return conflict(pad, fresh[0], outcome.said)
    return outcome._replace(said=[*outcome.said, *[message("pad.fits_again")] * bool(old and not new)])


def conflict(pad: Pad, entry: Entry, said: Sequence[Message] = ()) -> Outcome:
    suspects, others = culprits(pad, entry), witnesses(pad, entry)
    listed = suspects[-MOST_CULPRITS:] if len(suspects) > 1 else [*others[-MOST_CULPRITS:], entry]
    question = asking(Question("culprit", numbers=tuple(each.number for each in listed)), "culprit", turn=entry.number)
    return Outcome([*said, *_grounds(pad, listed, len(suspects)), *question.said], pad, question.question)


def _grounds(pad: Pad, listed: list[Entry], suspects: int) -> Iterator[Message]:
    *others, entry = listed
    key = "own_hand" if not others else "conflict" if suspects > 1 else "outvoted"
    yield message(f"pad.{key}", turn=entry.number, turns=[each.number for each in listed], cards=pad.hand)
    yield from (worded(pad, each) for each in others)
    yield from [message("pad.more_culprits", count=suspects - MOST_CULPRITS)] * (suspects > MOST_CULPRITS)
