"""Takes an entry out, or puts it right. What a line names, old beside new, tells what is meant in any word order."""

from collections.abc import Sequence
from itertools import pairwise

from parlour.companion.facts import with_hand
from parlour.companion.pad import Accusation, Entry, Holding, Pad, Turn, actor
from parlour.companion.talk import Outcome, Question, asking, entering, saying, worded
from parlour.companion.turns import answered, completes, mended, numbered, retold, whole_turn
from parlour.language.reports.tokens import ME, Gap, Report
from parlour.language.reports.turns import Answers, answers_in, asking_in
from parlour.narration.messages import message
from parlour.rules.cards import Theory


def is_an_undo(report: Report) -> bool:
    """It names no entry, so the last line is meant."""
    names = [
        each
        for each in report.tokens
        if each.is_a("CARD", "NUMBER", "WHOLE", "MARKING") or each.person not in (None, ME)
    ]
    return _removes(report) and not names


def undos_in(report: Report) -> int:
    if count := _last_few(report):
        return 0 if report.has("ENTRY", "TURN") else count
    return int(is_an_undo(report))


def _last_few(report: Report) -> int:
    """ "The last two" is not entry two."""
    pairs = (pair for pair in pairwise(report.tokens) if pair[0].classes.get("PLACE") == "0")
    counts = [int(after.classes["NUMBER"]) for _, after in pairs if after.is_a("NUMBER") and after.gap is Gap.NONE]
    return counts[0] if counts and _removes(report) and not report.has("CARD", "PERSON") else 0


def _removes(report: Report) -> bool:
    """A "not" that opens the line is a Romanian "no" with no comma."""
    pairs = pairwise(report.tokens[1:])
    is_denied = any(each.is_a("NOT") and after.is_a("REMOVE") and after.gap is Gap.NONE for each, after in pairs)
    is_wondered = report.has("ADVICE") or (report.has("HEDGE") and report.is_a_question)
    return report.has("REMOVE") and not (is_denied or is_wondered)


def removal(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    if count := _last_few(report):
        said = [message("pad.removed", entry=worded(pad, each)) for each in pad.entries[-count:]]
        return Outcome(said, pad.but(entries=pad.entries[:-count])) if said else saying("no_such_entry")
    numbers = [int(each) for each in report.values("NUMBER")]
    if question and question.kind == "culprit" and not report.has("CARD", "SHOW", "PASS", "ASK"):
        places = [int(each) - 1 for each in report.values("PLACE") if int(each) <= len(question.numbers)]
        if not report.has("NOT", "RIGHT") and len(chosen := numbers or [question.numbers[at] for at in places]) == 1:
            return _removed(pad, chosen[0])
    is_refuted = len(numbers) == 1 and report.has("WRONG") and question and numbers[0] in question.numbers
    if is_refuted and (told := whole_turn(pad.without(numbers[0]), report, None)) and told.pad:
        return told._replace(said=[*_removed(pad, numbers[0]).said, *told.said])  # "7 is wrong: Tom asked …"
    is_of_an_entry = report.has("ENTRY", "TURN", "WHOLE", "PLACE") and not report.has("ASK", "AMEND", "NOT")
    if not _removes(report) or (any(each.card and not each.person for each in report.tokens) and not is_of_an_entry):
        return None
    if numbers:
        return _removed(pad, numbers[0]) if len(numbers) == 1 else saying("one_at_a_time")
    entry = _named(pad, report)
    if entry and entry is not pad.entries[-1]:
        return asking(Question("proposal", numbers=(entry.number,)), "remove", entry=worded(pad, entry))
    return _removed(pad, entry.number) if entry else saying("no_such_entry")


def _named(pad: Pad, report: Report) -> Entry | None:
    """The latest that has every name of the line in it."""
    names = {each.card or each.person for each in report.tokens} - {None, ME}
    return next((entry for entry in reversed(pad.entries) if names <= {actor(entry), *entry.cards}), None)


def _removed(pad: Pad, number: int) -> Outcome:
    entry = pad.entry(number)
    return (
        Outcome([message("pad.removed", entry=worded(pad, entry))], pad.without(number))
        if entry
        else saying("no_such_entry")
    )


def proposal(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    if not (question and question.kind == "proposal") or report.has("CARD", "SHOW", "PASS"):
        return None
    if report.has("NO", "NOT", "NEVER_MIND"):
        return Outcome([message("cancelled.other")])
    if not report.has("YES"):
        return None
    if isinstance(entry := question.proposal, Turn):
        return answered(pad, entry, Answers())
    return _removed(pad, question.numbers[0])


def amendment(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    asked = asking_in(report)
    if _is_awaited(pad, report, question):
        return None
    if (entry := numbered(pad, report)) and asked and asked.is_whole and asked.asker and report.has("CHANGE"):
        return retold(pad, entry, report)
    if not (report.is_mending or report.has("NOT", "NO", "NOTHING", "PASS") or numbered(pad, report)) or (
        asked and asked.is_whole and asked.asker and not numbered(pad, report)
    ):
        return None
    if outcome := _of_the_hand(pad, report) or _other_asker_and_answers(pad, report):
        return outcome
    for entry in _candidates(pad, report):
        if outcome := _other_cards(pad, report, entry) or _other_person(pad, report, entry):
            return outcome
    return None


def _is_awaited(pad: Pad, report: Report, question: Question | None) -> bool:
    """It names just what a turn that is half told lacks, or what was asked in the place of the advice."""
    if question and question.kind == "draft":
        return completes(pad, report, question.draft)
    return bool(question and question.kind == "advice" and report.has("AS_ADVISED"))


def _candidates(pad: Pad, report: Report) -> Sequence[Entry]:
    """That which is named by its number or by its asker, or else the latest."""
    if entry := numbered(pad, report):
        return [entry]
    rejected = {card for card in report.values("CARD") if _is_rejected(report, card)}
    showers = {each for each in report.values("PERSON") if _is_rejected(report, each) and report.has("SHOW")}
    cards = {each.card for each in report.tokens if each.card and not each.person}
    if cards and (
        found := [each for each in pad.turns if showers & dict(each.shown).keys() and cards <= {*each.cards}]
    ):
        return found[-1:]
    own = [each for each in pad.turns if each.asker in report.values("PERSON")]
    own = own if report.has("ASK", "TURN") else [each for each in own if rejected & {*each.cards} and each.asker != ME]
    is_older = bool(own) and own[-1] is not pad.entries[-1] and not {*own[-1].cards}.isdisjoint(report.values("CARD"))
    return own[-1:] if is_older and own[-1].asker != ME else pad.entries[-1:]


def _other_asker_and_answers(pad: Pad, report: Report) -> Outcome | None:
    """ "No, Mum was asking, and I showed her the hall"."""
    turn, tokens = next(reversed(pad.entries), None), [each for each in report.tokens if not each.is_a("SOMETHING")]
    asking = next((pair for pair in pairwise(tokens) if pair[0].person and pair[1].is_a("ASK")), None)
    if not (isinstance(turn, Turn) and asking and report.is_mending and {*report.values("CARD")} <= {*turn.cards}):
        return None
    asker, rest = str(asking[0].person), report.of(report.tokens[report.tokens.index(asking[1]) + 1 :])
    answers = answers_in(rest, asker, turn.cards, pad.everyone_answers)
    is_retold = asker != turn.asker and answers.shown and rest.tokens[0].gap > Gap.NONE
    return answered(pad, Turn(asker, turn.cards).but(number=turn.number), answers) if is_retold else None


def _of_the_hand(pad: Pad, report: Report) -> Outcome | None:
    cards = report.values("CARD")
    old, new = ([card for card in cards if (card in pad.hand) is is_held] for is_held in (True, False))
    is_of_mine = not pad.turns and not report.has("HOLDER") and report.values("PERSON") in ([], [ME])
    return with_hand(pad, {*pad.hand, *new} - {*old}) if is_of_mine and len(old) == len(new) > 0 else None


def _other_cards(pad: Pad, report: Report, entry: Entry) -> Outcome | None:
    cards = [each.card for each in report.tokens if each.card and (not each.person or _is_as_a_card(report, entry))]
    old, new = ([*dict.fromkeys(card for card in cards if (card in entry.cards) is is_in)] for is_in in (True, False))
    others = [each for each in report.values("PERSON") if each not in (ME, *cards)]
    is_of_a_hand = bool(others) and report.has("HAVE", "SEE", "HAND", "FROM") and not report.has("ASK", "CHANGE")
    is_swapped = any(_is_rejected(report, card) for card in old) and not is_of_a_hand
    if not new or not (report.is_mending or numbered(pad, report) or is_swapped):
        return None
    if isinstance(entry, Holding):
        is_same_fact = (
            {*others} <= {entry.holder}
            and len(new) == 1
            and (len(old) == 1 or (len(entry.cards) == 1 and not is_of_a_hand))
        )
        swapped = tuple(new[0] if card in (old or entry.cards) else card for card in entry.cards)
        return entering(pad, entry.but(cards=swapped), key="changed") if is_same_fact else None
    kinds = {pad.deck.kind_of[card]: card for card in new}
    if (
        is_of_a_hand
        or len(kinds) < len(new)
        or (report.has("SHOW") and not old)
        or any(_is_rejected(report, card) for card in new)
    ):
        return None
    is_anothers = report.has("ASK") and {*others} - {actor(entry)}
    if (is_anothers and not (old or numbered(pad, report))) or (
        len(new) > 1 and report.has("SHOW", "PASS") and is_anothers
    ):
        return None  # another's turn, with an apology before it
    theory: Theory = entry.cards._replace(**kinds)
    if isinstance(entry, Accusation):
        return entering(pad, entry.but(cards=theory), key="changed")
    return mended(pad, entry, entry.but(cards=theory))


def _is_as_a_card(report: Report, entry: Entry) -> bool:
    """Of a suspect who is also a player: two such names, of which one was asked for, and no word of answering."""
    suspects = report.values("SUSPECT")
    return (
        len(suspects) == 2
        and not {*suspects}.isdisjoint(entry.cards)
        and not report.has("SHOW", "HAVE", "PASS", "NOTHING", "SOMETHING")
    )


def _is_rejected(report: Report, name: str) -> bool:
    tokens = [each for each in report.tokens if not each.is_a("FROM", "HAVE", "ASK")]
    pairs = pairwise(tokens)
    return any(
        each.is_a("NOT") and name in (after.card, after.person) and after.gap is Gap.NONE and not each.leads_strange
        for each, after in pairs
    )


def _other_person(pad: Pad, report: Report, entry: Entry) -> Outcome | None:
    people, is_turn = report.values("PERSON"), isinstance(entry, Turn)
    if isinstance(entry, Turn) and not _is_of_the_asker(report, entry):
        return _other_shower(pad, report, entry)
    new = [each for each in people if each != actor(entry)]
    new = [each for each in new if each != ME] or new * (actor(entry) in people)
    is_marked = (
        _is_rejected(report, actor(entry)) or report.has("CHANGE") or (report.is_mending and not report.has("NOT"))
    )
    cards = {each.card for each in report.tokens if each.card and not each.person}
    if (
        len(new) != 1
        or not is_marked
        or not cards <= {*entry.cards}
        or (not is_turn and report.has("SHOW", "PASS", "TURN", "MISSED"))
    ):
        return _other_verdict(pad, report, entry)
    if isinstance(entry, Turn):
        return mended(pad, entry, entry.but(asker=new[0]))
    return entering(pad, entry.but(**{"holder" if isinstance(entry, Holding) else "accuser": new[0]}), key="changed")


def _other_verdict(pad: Pad, report: Report, entry: Entry) -> Outcome | None:
    is_meant = (
        isinstance(entry, Accusation) and report.is_mending and report.has("WRONG", "RIGHT") and not report.has("CARD")
    )
    return entering(pad, entry.but(right=not report.has("WRONG")), key="changed") if is_meant else None


def _is_of_the_asker(report: Report, turn: Turn) -> bool:
    is_of_answers = report.has("SHOW", "PASS", "NOTHING", "SOMETHING") or any(
        _is_rejected(report, each) for each, _ in turn.shown
    )
    return (_is_rejected(report, turn.asker) or report.has("ASK", "TURN")) and not (
        is_of_answers or report.has("MISSED")
    )


def _other_shower(pad: Pad, report: Report, turn: Turn) -> Outcome | None:
    shown, answers = dict(turn.shown), answers_in(report, turn.asker, turn.cards, pad.everyone_answers)
    people = [each for each in report.values("PERSON") if each != turn.asker and each not in answers.shown.values()]
    old = [
        each
        for each in people
        if each in shown and (_is_rejected(report, each) or each in answers.passed or report.has("CHANGE"))
    ]
    new = [
        each
        for each in people
        if each not in shown and not (_is_rejected(report, each) or (each in answers.passed and not old))
    ]
    new = [each for each in new if each != ME] or new * bool(old or ME in answers.shown)
    is_plain = not any(each.leads_strange for each in report.tokens if each.person) or report.has("SHOW")
    old = old or [*shown] * (
        report.is_mending and len(shown) == 1 and not pad.everyone_answers and is_plain and not report.has("MISSED")
    )
    cards = {each.card for each in report.tokens if each.card and not each.person}
    if not (len(old) == len(new) == 1 and cards <= {*turn.cards}) or (cards and not report.has("SHOW")):
        return None
    card = answers.shown.get(new[0]) or (shown[old[0]] if turn.asker == ME else None)
    kept = turn.but(shown=tuple(each for each in turn.shown if each[0] != old[0]))
    return answered(pad, kept, Answers(shown={new[0]: card}))
