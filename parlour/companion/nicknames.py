"""Learns what else the players are called: "Ellie is our daughter", "my wife Margaret", "Grandma is Margaret"."""

from parlour.companion.pad import Pad
from parlour.companion.talk import Outcome, Question
from parlour.companion.turns import rest_of_a_draft
from parlour.language.reports.roster import nicknames_in, with_nicknames
from parlour.language.reports.tokens import Report
from parlour.narration.messages import message
from parlour.text import fold


def introduction(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    """Any open question stays open, unless this answers it."""
    is_an_answer = question is not None and question.kind == "shower"
    if is_an_answer or report.has("CARD", "SHOW", "PASS", "ASK", "NUMBER", "MISSED", "BEGINS"):
        return None
    titles = {(word, each.id) for each in pad.people for word in fold(each.text).split()}
    if not (told := dict(nicknames_in(report.text, report.language, pad.people).items() - titles)):
        return None
    said = [message("pad.nickname", text=nickname, seat=person) for nickname, person in sorted(told.items())]
    pad = pad.but(people=with_nicknames(pad.people, told, report.language))
    turn = rest_of_a_draft(pad, report.of([]).with_word("YES"), question) if report.has("YES") else None
    return Outcome([*said, *turn.said], turn.pad or pad, turn.question) if turn else Outcome(said, pad, question)
