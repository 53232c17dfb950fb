"""Enters a suggestion, its answers, or an accusation, whether told in one line or in pieces."""

from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from parlour.companion.pad import Accusation, Entry, Pad, Turn
from parlour.companion.talk import Draft, Outcome, Question, asking, entering, outcome_of, saying, who, worded
from parlour.companion.view import next_player, view_of
from parlour.deduction.knowledge import Knowledge
from parlour.deduction.odds import odds
from parlour.language.reports.holdings import shown_by_me
from parlour.language.reports.tokens import ME, Gap, Report, report_of
from parlour.language.reports.turns import Answers, Asking, answers_in, asking_in
from parlour.narration.messages import message
from parlour.rules.cards import KINDS, Theory


def whole_turn(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    asked = asking_in(report)
    return _turns(pad, report, asked, question) if asked and asked.is_whole and not _is_a_hand(report) else None


def retold(pad: Pad, entry: Entry, report: Report) -> Outcome | None:
    """A whole turn, in the place of that entry."""
    told = whole_turn(pad.but(entries=()), report, None)
    return entering(pad, told.pad.entries[0].but(number=entry.number), key="changed") if told and told.pad else None


def _is_a_hand(report: Report) -> bool:
    """A suspect, a weapon and a room that are held were not asked for."""
    lead = report.of(list(takewhile(lambda each: not each.card, report.tokens)))
    is_mine = lead.has("HAVE", "HAND") and (ME in lead.values("PERSON") or lead.has("MY"))
    return is_mine and len(report.values("CARD")) > len(KINDS) and not report.has("SHOW", "PASS", "NOTHING")


def part_of_a_turn(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    """Such as "Dad asked about Plum and the rope", "Dad asked the same", or only "Dad's turn"."""
    asked, people = asking_in(report), report.values("PERSON") or [ME] * report.has("MY")
    if viewer := shown_by_me(report):
        return _completed(pad, report, Draft(viewer, rest=report.text))
    if report.has("HEDGE") or (report.has("NOT") and not (asked and asked.after.has("NOT"))):
        return None
    if asked and (asked.is_worded or len(asked.cards) > 1) and (asked.asker or not asked.before.tokens):
        return _turns(pad, report, asked, question)
    lead = takewhile(lambda each: not (each.is_a("SHOW") and report.has("SAME") and report.has("ASK")), report.tokens)
    if not all(each.person for each in lead if each.card):
        return None
    if people and report.has("SAME") and pad.turns and not pad.is_solved:
        after = report.of(report.tokens[[each.is_a("SAME") for each in report.tokens].index(True) :])
        return _turns(pad, report, Asking(people[0], {}, True, report.of([]), after), question)
    is_plain = not any(each.follows_strange or each.leads_strange for each in report.tokens)
    if len(people) == 1 and report.has("TURN", "ASK", "ACCUSE") and is_plain:
        return _completed(pad, report, Draft(people[0], is_accusing=report.has("ACCUSE")))
    return None


def rest_of_a_draft(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    if not (question and question.kind == "draft") or _is_a_hand(report):
        return None
    draft, asked = question.draft, asking_in(report)
    if len(draft.cards) == len(KINDS) and not (asked and len(asked.cards) > 1):
        people = report.values("PERSON") or [next_player(pad)] * report.has("YES")
        if not draft.asker and len(people) == 1 and not report.has("SHOW", "PASS"):
            return _completed(pad, report, draft.but(asker=people[0]))
        verdict = "WRONG" if report.has("WRONG", "NO", "NOT") else "RIGHT" if report.has("RIGHT", "YES") else ""
        if draft.asker and draft.is_accusing and verdict:
            return entering(pad, Accusation(draft.asker, Theory(*draft.cards), right=verdict == "RIGHT"))
    elif asked and (completes(pad, report, draft) or _goes_on(asked, draft)):
        cards = {pad.deck.kind_of[card]: card for card in draft.cards} | asked.cards
        is_accusing, rest = draft.is_accusing or report.has("ACCUSE"), f"{draft.rest}. {_words(asked.after)}"
        return _completed(pad, report, Draft(draft.asker, _in_order(cards), is_accusing, rest))
    return None


def completes(pad: Pad, report: Report, draft: Draft) -> bool:
    """It names just what a turn that is half told lacks."""
    kinds = {pad.deck.kind_of[card] for card in report.values("CARD")}
    return bool(draft.cards) and kinds == {*KINDS} - {*map(pad.deck.kind_of.get, draft.cards)} != set()


def _goes_on(asked: Asking, draft: Draft) -> bool:
    return asked.asker in (None, draft.asker) and not asked.before.has("HAVE", "SHOW", "SEE", "NOT")


def _turns(pad: Pad, report: Report, asked: Asking, question: Question | None) -> Outcome:
    asked = _as_another_asked(pad, report, asked)
    following = asking_in(asked.after)
    is_led = following and (following.is_worded or asked.after.has("DID"))
    following = following if following and following.is_whole and following.asker and is_led else None
    cards = asked.cards
    if report.has("SAME") and pad.turns:
        own = [turn for turn in pad.turns if turn.asker == asked.asker and report.has("AGAIN")]
        cards = (own or pad.turns)[-1].cards._asdict() | cards
    if (
        len(rooms := asked.before.values("ROOM")) == 1 and len(cards) == len(KINDS) - 1
    ):  # "got into the hall. I asked …"
        cards = {"room": rooms[0]} | cards
    if question and question.kind == "advice" and asked.asker == ME and len(question.draft.cards) == len(KINDS):
        cards = {"room": question.draft.cards[-1]} | cards
    if report.has("STAYING"):
        rooms = [turn.cards.room for turn in pad.turns if turn.asker == asked.asker]
        cards = {"room": rooms[-1]} | cards if rooms else cards
    rest = _words(following.before if following else asked.after, until=following.start if following else None)
    rest = f"{_words(asked.before, until=asked.start)}. {rest}" if asked.before.has("SHOW") else rest
    asker = asked.asker or (question.draft.asker if question else None) or _pointed_at(pad, asked)
    is_accusing = any(each.is_a("ACCUSE") for each in report.tokens if not following or each.start < following.start)
    outcome = _completed(pad, report, Draft(asker, _in_order(cards), is_accusing, rest))
    if not (following and outcome.pad):
        return outcome
    more = _turns(outcome.pad, asked.after, following, None)
    return Outcome([*outcome.said, *more.said], more.pad or outcome.pad, more.question)


def _pointed_at(pad: Pad, asked: Asking) -> str | None:
    """Whose turn it is, if that suits the "I" or the "she" that leads up to it, and another has answered."""
    player, answering = next_player(pad), asked.after.values("PERSON")
    is_meant = asked.before.values("PERSON") == [ME] * (player == ME) and (player == ME or asked.before.has("THEY"))
    return player if pad.turns and is_meant and answering and player not in answering else None


def _as_another_asked(pad: Pad, report: Report, asked: Asking) -> Asking:
    """In "the same as Priya did", she has shown nothing."""
    tokens = [*dropwhile(lambda each: not each.person, asked.after.tokens)]
    theirs = [turn for turn in pad.turns if tokens and turn.asker == tokens[0].person and tokens[0].gap is Gap.NONE]
    is_answering = any(each.gap is Gap.NONE and not each.is_a("DID", "ASK") for each in tokens[1:2])
    if not (report.has("SAME") and theirs) or is_answering or any(each.is_a("NOT") for each in tokens[2:3]):
        return asked
    after = report.of([*dropwhile(lambda each: each.is_a("DID", "ASK"), tokens[1:])])
    return replace(asked, cards=theirs[-1].cards._asdict() | asked.cards, after=after)


def _in_order(cards: dict[str, str]) -> tuple[str, ...]:
    return tuple(cards[kind] for kind in KINDS if kind in cards)


def _words(part: Report, until: int | None = None) -> str:
    return part.text[part.tokens[0].start : until] if part.tokens else ""


def _completed(pad: Pad, report: Report, draft: Draft) -> Outcome:
    question = Question("draft", draft)
    if missing := [kind for kind in KINDS if kind not in map(pad.deck.kind_of.get, draft.cards)]:
        return asking(
            question, missing[0] if len(missing) == 1 or draft.cards else "cards", seat=who(draft.asker or ME)
        )
    if not draft.asker:
        return asking(question, "asker", seat=who(next_player(pad)))
    rest, theory = report_of(draft.rest, report.language, pad.deck, pad.players), Theory(*draft.cards)
    if rest.has("AMEND"):  # "…, no, sorry, the dagger"
        others = {
            pad.deck.kind_of[each.card]: each.card
            for each in rest.tokens
            if each.card and not each.person and each.card not in theory
        }
        theory = theory._replace(**others)
    answers = answers_in(rest, draft.asker, theory, pad.everyone_answers)
    is_judged = rest.has("WRONG", "RIGHT") or report.has("WRONG", "RIGHT")
    if draft.is_accusing and (is_judged or not answers.says_something):
        is_right = not (rest.has("WRONG") or report.has("WRONG"))
        return entering(pad, Accusation(draft.asker, theory, is_right)) if is_judged else asking(question, "verdict")
    turn, last = Turn(draft.asker, theory), pad.entries[-1] if pad.entries else None
    if isinstance(last, Turn) and report.is_mending and _is_told_again(turn, last) and not report.has("NEW_TURN"):
        kept = turn.but(number=last.number)
        return answered(pad, kept, answers) if answers.says_something else mended(pad, last, kept)
    if isinstance(last, Turn) and last.is_open and (last.asker, last.cards) == (turn.asker, turn.cards):
        turn = last
    if report.has("HEDGE") and draft.asker == ME and not answers.says_something:
        return asking(Question("proposal", proposal=turn), "own_turn", **theory._asdict())
    return answered(pad, turn, answers)


def as_advised(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    """ "I asked exactly that", or "did that"."""
    is_done = report.has("AS_ADVISED") or (report.has("THAT_IS_ALL") and not report.has("CARD", "PERSON"))
    if not (question and question.kind == "advice" and is_done):
        return None
    if len(question.draft.cards) == len(KINDS):
        advised = {pad.deck.kind_of[card]: card for card in question.draft.cards}
        denied = (after for each, after in pairwise(report.tokens) if each.is_a("NOT"))
        dropped = [each for each in denied if each.card in advised.values()]
        rest = report.text[dropped[-1].start :].partition(" ")[2] if dropped else report.text
        told = (each.card for each in report.tokens if each.card and not each.person)
        cards = advised | {pad.deck.kind_of[card]: card for card in told if card not in advised.values()}
        return _completed(pad, report, question.draft.but(cards=_in_order(cards), rest=rest))
    turn = next((each for each in pad.turns[-1:] if each.is_open), None)
    return answered(pad, turn, Answers(shown={ME: question.draft.cards[0]}), is_news=True) if turn else None


def unknown_shower(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    is_meant = question and question.kind == "shower" and report.has("DUNNO") and not report.has("CARD")
    return saying("unknown_shower") if is_meant and {*report.values("PERSON")} <= {ME} else None


def own_win(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    """ "I accused, and won" is of the one answer that is left."""
    is_mine = report.values("PERSON")[:1] == [ME] and not report.has("CARD", "WRONG", "NOT", "HEDGE")
    solution = odds(Knowledge.of(view_of(pad))).solution() if is_mine and report.has("RIGHT") else None
    return entering(pad, Accusation(ME, solution, right=True)) if solution else None


def open_turn(pad: Pad, report: Report) -> Outcome | None:
    """The suggestion that leads up to "which shall I show?"."""
    asked = asking_in(report)
    if not (asked and asked.is_whole and asked.asker and asked.asker != ME and asked.after.has("ADVICE")):
        return None
    return _completed(pad, report, Draft(asked.asker, _in_order(asked.cards)))


def _is_told_again(turn: Turn, last: Turn) -> bool:
    return turn.cards == last.cards or (turn.asker == last.asker and len({*turn.cards} & {*last.cards}) > 1)


def mended(pad: Pad, old: Turn, new: Turn) -> Outcome:
    """With another asker or other cards, and as much of its answers as can still be true."""
    swapped = dict(zip(old.cards, new.cards, strict=True))
    shown = tuple((shower, swapped.get(card or "")) for shower, card in old.shown if shower != new.asker)
    passed = tuple(each for each in old.passed if each != new.asker)
    return entering(pad, old.but(asker=new.asker, cards=new.cards, shown=shown, passed=passed), key="changed")


def answered(pad: Pad, turn: Turn, answers: Answers, is_news: bool = False) -> Outcome:
    """`is_news` is for the answers alone, where the rest has just been said back."""
    if answers.is_doubtful or (answers.shown.get(ME, "") is None and {*turn.cards}.isdisjoint(pad.hand)):
        answers = Answers(somebody=True)
    shown, cards = dict(turn.shown) | {k: v or dict(turn.shown).get(k) for k, v in answers.shown.items()}, answers.cards
    if stray := [card for card in (*shown.values(), *cards) if card and card not in turn.cards]:
        return saying("not_asked_for", card=stray[0], cards=turn.cards)
    is_mine = any(card in pad.hand for card in cards) and turn.asker != ME
    if answers.somebody and is_mine and (pad.everyone_answers or not shown):
        shown.setdefault(ME, None)
    for card in (card for card in cards if card not in shown.values()):
        takers = [each for each in shown if not shown[each] and (each == ME) == (card in pad.hand)]
        shown |= dict.fromkeys(takers * (len(takers) == 1), card)
    held = [card for card in turn.cards if card in pad.hand]
    shown |= {ME: held[0]} if shown.get(ME, "") is None and len(held) == 1 else {}
    if turn.asker == ME and len(unheld := [card for card in turn.cards if card not in held]) == 1:
        shown = {shower: card or unheld[0] for shower, card in shown.items()}
    passed = [each for each in dict.fromkeys((*turn.passed, *answers.passed)) if each not in shown]
    others, is_changed = pad.after(turn.asker), bool(pad.entry(turn.number))
    if answers.somebody and passed and not shown and len(left := [*{*others} - {*passed, ME}]) == 1 and not held:
        shown = {left[0]: next(iter(cards), None)}  # nobody else is left
    nobody = not shown and (
        answers.nobody or turn.nobody or (others[-1] in passed and not pad.everyone_answers) or {*others} <= {*passed}
    )
    in_order = tuple((each, shown[each]) for each in others if each in shown)
    turn = turn.but(passed=tuple(passed), shown=in_order, nobody=nobody)
    outcome = entering(pad, turn, key="changed" if is_changed and turn not in pad.entries else "entered")
    if not outcome.pad:
        return outcome
    turn = turn.but(number=turn.number or outcome.pad.entries[-1].number)
    said = (
        [message("pad.entered", entry=[*outcome_of(outcome.pad, turn)])]
        if is_news and (turn.passed or not turn.is_open)
        else outcome.said
    )
    further = _further_question(pad, turn, answers)
    return Outcome([*said, *further.said], outcome.pad, further.question)


def _further_question(pad: Pad, turn: Turn, answers: Answers) -> Outcome:
    unread = [each for each in answers.unread if each != turn.asker]
    if unread and (turn.is_open or pad.everyone_answers):
        proposal = turn.but(shown=(*turn.shown, (unread[0], None)), nobody=False)
        return asking(Question("proposal", proposal=proposal), "did_show", seat=who(unread[0]))
    is_unplaced = pad.everyone_answers and not {*answers.cards} <= {card for _, card in turn.shown}
    if answers.somebody and (turn.is_open or is_unplaced):
        return asking(Question("shower", numbers=(turn.number,), draft=Draft(cards=tuple(answers.cards))), "shower")
    if unnamed := [shower for shower, card in turn.shown if not card and ME in (shower, turn.asker)]:
        return asking(Question("card", numbers=(turn.number,)), "card", seat=who(unnamed[0]))
    return Outcome([])


def more_answers(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    """To the latest suggestion, or to the one that is named by its number."""
    turn = numbered(pad, report) or (
        pad.entry(question.numbers[0]) if question and question.kind in ("shower", "card") else None
    )
    turn = turn or next(reversed(pad.turns), None)
    if not isinstance(turn, Turn) or shown_by_me(report) not in (None, turn.asker):
        return None
    asked = asking_in(report)
    if asked and asked.is_worded and len(asked.cards) > 1 and asked.asker not in (None, turn.asker):
        return None  # another turn, of which a card was not made out
    if report.has("SAME") and report.has("ASK") and report.values("PERSON")[:1] not in ([], [turn.asker]):
        return None  # another's turn, with the same cards
    answers, people = answers_in(report, turn.asker, turn.cards, pad.everyone_answers), report.values("PERSON")
    if question and question.kind == "shower" and people and not answers.says_something:
        is_told = len(people) > 1 and not pad.everyone_answers  # "Priya, I said"
        if len({*people} - {turn.asker, ME}) > 1 and not pad.everyone_answers:
            return None  # only one can have shown
        answers = Answers(
            shown=dict.fromkeys({*people} - {turn.asker, *[ME] * is_told}),
            cards=[*question.draft.cards, *answers.cards],
        )
    elif question and question.kind == "shower" and len(report.tokens) == 1 and {*answers.cards} & {*pad.hand}:
        answers = Answers(shown={ME: answers.cards[0]})
    elif not _is_of_this_turn(pad, report, turn, answers):
        return None
    elif turn.is_open and not answers.says_something and not answers.cards:
        answers.shown = dict.fromkeys(answers.unread)
    if turn.is_open or (pad.everyone_answers and turn.shown and not report.is_mending and answers.shown):
        return answered(pad, turn, answers, is_news=not numbered(pad, report))
    is_other = bool(answers.shown.keys() - dict(turn.shown).keys() or {*answers.passed} & dict(turn.shown).keys())
    is_other |= report.is_mending and not pad.everyone_answers and 0 < len(answers.shown) < len(turn.shown)
    if not (is_other or (answers.nobody and not answers.shown and not pad.everyone_answers and turn.shown)):
        return answered(pad, turn, answers)
    kept = tuple(each for each in turn.shown if pad.everyone_answers and each[0] not in answers.passed)
    outcome = answered(pad, turn.but(shown=kept, nobody=False), answers)
    if report.is_mending or numbered(pad, report) or not outcome.pad:
        return outcome
    proposal = next(each for each in outcome.pad.turns if each.number == turn.number)
    return asking(Question("proposal", proposal=proposal), "change", entry=worded(outcome.pad, proposal))


def _is_of_this_turn(pad: Pad, report: Report, turn: Turn, answers: Answers) -> bool:
    """And not a fact of its own, such as "Mum has the rope", nor only chat."""
    cards = [
        each.card
        for each in report.tokens
        if each.card and (not each.person or each.card in (*answers.cards, *answers.shown.values()))
    ]
    is_shown_to_me = turn.asker == ME and (turn.is_open or not all(card for _, card in turn.shown))
    if report.has("SEE") and not turn.is_open and not report.is_mending and not is_shown_to_me:
        return False
    if cards:
        is_denied = report.has("NOT", "NO") and not (answers.shown or answers.somebody)
        is_shown = is_shown_to_me or report.has("SHOW") or (turn.is_open and answers.shown.keys() == {ME})
        is_bare = len(report.tokens) == 1 and dict(turn.shown).get(ME, "") is None
        return (
            (is_shown or is_bare)
            and not is_denied
            and (set(cards) <= set(turn.cards) or (report.has("SHOW") and turn.is_open and not report.has("SEE")))
        )
    strange = sum(each.follows_strange + (each.leads_strange and each is report.tokens[-1]) for each in report.tokens)
    if len(report.tokens) == 1 and report.has("SHOW"):  # "help"
        return False
    if not answers.says_something:
        return len(answers.unread) == 1 and turn.is_open and len(report.tokens) == 1 and not strange
    if report.has("HEDGE", "MISSED") or (answers.somebody and not (answers.shown or answers.passed) and strange):
        return False
    is_sure = report.has("SHOW", "PASS") or (bool(answers.shown) and report.has("SOMETHING")) or report.has("NOTHING")
    is_sure |= answers.nobody and report.has("SOMETHING")
    return (is_sure and (turn.is_open or not strange or report.is_mending or bool(answers.shown))) or not (
        strange > turn.is_open or _has_an_object(report)
    )


def _has_an_object(report: Report) -> bool:
    """As in "Mum has the dice"."""
    return any(each.leads_strange and each.is_a("HAVE", "NO", "SOMETHING") for each in report.tokens)


def numbered(pad: Pad, report: Report) -> Entry | None:
    """The entry that "entry 7" or "turn 7" names."""
    pairs = pairwise(report.tokens)
    numbers = [
        after.classes["NUMBER"]
        for each, after in pairs
        if each.is_a("ENTRY", "TURN", "REMOVE", "CHANGE") and after.is_a("NUMBER")
    ]
    if len(report.tokens) > 2 and report.tokens[0].is_a("NUMBER") and report.tokens[1].is_a("WRONG"):
        numbers = [report.tokens[0].classes["NUMBER"]]
    return pad.entry(int(numbers[0])) if numbers else _by_its_asker(pad, report)


def _by_its_asker(pad: Pad, report: Report) -> Entry | None:
    """ "On Helen's turn it was Priya who showed" is of her latest."""
    pairs = (pair for pair in pairwise(report.tokens) if pair[1].gap is Gap.NONE and not pair[1].follows_strange)
    askers = [one.person or other.person for one, other in pairs if one.is_a("TURN") != other.is_a("TURN")]
    is_of_answers = report.is_mending and report.has("SHOW", "PASS") and not report.has("ROOM", "WEAPON")
    return next((turn for turn in reversed(pad.turns) if is_of_answers and turn.asker in askers[:1]), None)
