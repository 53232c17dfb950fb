"""Asks for the players, the box, the hand and the extra cards, as far as they are not yet known."""

import re
from itertools import pairwise

from parlour.companion.facts import has_a_whole_kind, sizes_in, sizes_of, with_hand
from parlour.companion.pad import PLAYERS, Holding, Pad
from parlour.companion.talk import Outcome, Question, asking, saying, who
from parlour.language.reports.roster import roster_in, with_nicknames
from parlour.language.reports.tokens import ME, Gap, Report, lists_of, report_of
from parlour.narration.messages import Message, message
from parlour.rules.cards import KINDS, TABLE
from parlour.rules.edition import DEFAULT, built_in, load_edition
from parlour.rules.own_edition import ONE_LINE, VERSION

OWN, WITH_EVERY_NAME = "own", ("2016", "master-detective")


def stage(pad: Pad) -> str:
    """What has to be asked next."""
    if not (pad.people and pad.edition):
        return "box" if pad.people else "players"
    return "" if pad.is_ready else "extras" if len(pad.hand) >= _least(pad) else "more_cards" if pad.hand else "hand"


def prompt(pad: Pad) -> Message:
    over = pad.deck.dealt % len(pad.players) - (len(pad.hand) > _least(pad))
    slots = {"size": _least(pad), "count": over, "missing": _least(pad) - len(pad.hand)}
    return message(f"pad.ask.{stage(pad)}", cue="asks", **slots)


def set_up(pad: Pad, report: Report, question: Question | None) -> Outcome | None:
    if question and question.kind == "lists":
        return _own_box(pad, report, question)
    now = stage(pad)
    if now in ("box", "hand") and (changed := reseated(pad, report)):
        return changed
    if now == "players" or report.has("PLAYERS") or (now in ("box", "hand") and _is_a_roster(pad, report)):
        return players(pad, report, question)
    if now == "box" or (report.has("BOX") and not pad.hand):
        return _box(pad, report)
    if now == "extras" and not report.is_mending:
        return _extras_and_starter(pad, report)
    outcome, others = (
        _hand(pad, report),
        [at for at, each in enumerate(report.tokens) if each.person not in (None, ME, each.card)],
    )
    if outcome and outcome.pad and stage(outcome.pad) == "extras" and others and report.has("NUMBER", "EXTRA"):
        return _then(outcome, _extras(outcome.pad, report.of(report.tokens[others[0] :])))
    rest = report.of([each for each in report.tokens if each.person or not each.card])
    return _then(outcome, first_player(outcome.pad, rest, None)) if outcome and outcome.pad else outcome


def reseated(pad: Pad, report: Report) -> Outcome | None:
    fewer = _without_leavers(pad, report)
    return first_player(fewer.pad if fewer and fewer.pad else pad, report, None) or fewer


def first_player(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    """ "Mum starts". The order round the table stays."""
    pairs = (pair for pair in pairwise(report.tokens) if pair[1].gap is Gap.NONE)
    named = (one.person or other.person for one, other in pairs if one.is_a("BEGINS") != other.is_a("BEGINS"))
    first = next(named, None)
    is_alone = len(report.values("PERSON")) <= 2 or report.has("ANOTHER_GAME", "YES")
    if pad.entries or first not in pad.players or report.has("CARD") or not is_alone:
        return None
    at = pad.players.index(first)
    pad = pad.but(people=pad.people[at:] + pad.people[:at], idle="")
    return Outcome([message("pad.players", seats=[who(each) for each in pad.players])], pad)


def _without_leavers(pad: Pad, report: Report) -> Outcome | None:
    """ "Without Dad", "Dad isn't playing", "take Dad out"."""
    pairs = (pair for pair in pairwise(report.tokens) if pair[1].gap is Gap.NONE)
    gone = {
        each.person for pair in pairs for each in pair if any(other.is_a("NOT", "REMOVE", "LEAVES") for other in pair)
    }
    kept = tuple(each for each in pad.people if each.id == ME or each.id not in gone)
    if kept == pad.people or len(kept) not in PLAYERS or report.has("CARD", "HAVE"):
        return None
    pad = Pad(kept, pad.edition, everyone_answers=pad.everyone_answers)
    return Outcome([message("pad.players", seats=[who(each) for each in pad.players])], pad)


def _least(pad: Pad) -> int:
    return pad.deck.dealt // len(pad.players)


def _is_a_roster(pad: Pad, report: Report) -> bool:
    named = [each for each in report.tokens if each.person and not each.card]
    return len({each.person for each in named}) > 1 and not report.has("WEAPON", "ROOM", "BOX", "USUAL_BOX", "HAVE")


def players(pad: Pad, report: Report, _: Question | None) -> Outcome | None:
    """Once there are entries, only their order can change."""
    if pad.is_ready and not report.has("PLAYERS"):
        return None
    has = next(
        (at for at, each in enumerate(report.tokens) if each.is_a("HAVE") and report.has("WEAPON", "ROOM")), None
    )
    text = report.text if has is None else report.text[: report.tokens[max(0, has - 1)].start]
    people = tuple(roster_in(text, report.language, pad.but(people=()).deck))
    known = {nickname: each.id for each in pad.people for nickname in each.nicknames}
    told = {nickname: each.id for each in people for nickname in each.nicknames}
    people = with_nicknames(people, {each: known[each] for each in known if each not in told} | told, report.language)
    if len(people) not in PLAYERS:
        return saying("too_many", most=PLAYERS[-1]) if len(people) > 1 else None
    if report.is_mending and {each.id for each in people} < {*pad.players} and len(people) < len(pad.players) - 1:
        return saying("all_players", seats=[who(each) for each in pad.players])
    if pad.entries and {each.id for each in people} != {*pad.players}:
        return saying("other_players")
    pad = pad.but(people=people) if pad.entries else Pad(people, pad.edition, everyone_answers=pad.everyone_answers)
    outcome, report = (
        Outcome([message("pad.players", seats=[who(each) for each in pad.players])], pad),
        report_of(report.text, report.language, pad.deck, pad.players),
    )
    if report.has("BOX", "USUAL_BOX") and not pad.entries:
        outcome = _then(outcome, _box(pad, report))
    if has is not None and outcome.pad and outcome.pad.edition:
        outcome = _then(
            outcome, _hand(outcome.pad, report_of(report.text[len(text) :], report.language, outcome.pad.deck))
        )
    return outcome


def _then(first: Outcome, second: Outcome | None) -> Outcome:
    return Outcome([*first.said, *second.said], second.pad or first.pad, second.question) if second else first


def _box(pad: Pad, report: Report) -> Outcome | None:
    """The cards that are named may tell which it is."""
    named = [
        each.classes["BOX"]
        for at, each in enumerate(report.tokens)
        if each.is_a("BOX") and not (at and report.tokens[at - 1].is_a("NOT"))
    ]
    if OWN in named:
        return asking(Question("lists"), f"list_{KINDS[0]}")
    fitting = {
        name: report_of(report.text, report.language, load_edition(name).deck) for name in (DEFAULT, *WITH_EVERY_NAME)
    }
    fullest = max(fitting, key=lambda name: len(fitting[name].values("CARD")))
    is_usual = report.has("USUAL_BOX", "DUNNO", "YES") or len(fitting[fullest].values("CARD")) > 1
    dated = [name for name in named if name in built_in() and name not in (DEFAULT, "us")]
    if not (name := next(iter(dated or named), fullest if is_usual or fullest != DEFAULT else "")):
        return None
    outcome = with_box(pad, name)
    has_a_hand = len(fitting[fullest].values("CARD")) > 1 and not named and outcome.pad
    return _then(outcome, _hand(outcome.pad, fitting[fullest])) if has_a_hand and outcome.pad else outcome


def with_box(pad: Pad, name: str) -> Outcome:
    everyone = bool(load_edition(name, for_a_game=False).rules.get("everyone_answers"))
    said = message("edition.chosen", box=message(f"edition.{name if name in built_in() else OWN}"))
    return Outcome([said], Pad(pad.people, name, everyone_answers=everyone))


def _own_box(pad: Pad, report: Report, question: Question) -> Outcome | None:
    if report.has("NEVER_MIND") and len(report.tokens) == 1:
        return Outcome([message("cancelled.other")])
    text = report.text.rpartition(":")[2].strip(" .!")
    joins = lists_of(report.language)["list_joiners"]
    names = [each.strip() for each in re.split(rf"[,;/]|\s(?:{joins})\s", text) if each.strip()]
    kind = KINDS[len(question.lists)]
    lists = (*question.lists, ONE_LINE.join([f"{kind}s:", *(names if len(names) > 1 else text.split())]))
    name = ONE_LINE.join([f"Parlour edition {VERSION}", *lists])
    try:
        deck = load_edition(name, for_a_game=False).deck
    except ValueError as error:
        return Outcome(
            [message("pad.bad_list", cause=str(error).partition(": ")[2]), *asking(question, f"list_{kind}").said],
            question=question,
        )
    said = message("pad.listed", names=[each.text for each in deck.names if each.id in deck.kinds[kind]])
    if len(lists) < len(KINDS):
        further = asking(question.but(lists=lists), f"list_{KINDS[len(lists)]}")
        return further._replace(said=[said, *further.said])
    return _then(Outcome([said]), with_box(pad, name))


def _hand(pad: Pad, report: Report) -> Outcome | None:
    tokens, rejected = report.tokens, set[str | None]()
    for before, each in pairwise(tokens):
        rejected |= {each.card} if before.is_a("NOT") and not before.leads_strange else set()
    named = set(report.values("CARD")) - rejected
    if not named and report.has("THAT_IS_ALL", "NO", "NOTHING") and pad.hand:  # so some were left undealt
        pad = pad.but(spare=pad.deck.dealt - len(pad.hand) * len(pad.players))
        return Outcome([sizes_of(pad)], pad)
    cards = named if len(named) >= _least(pad) else {card for card in (*pad.hand, *named) if card not in rejected}
    most = _least(pad) + bool(pad.deck.dealt % len(pad.players))
    if not (cards and (named or rejected - {None})):
        return None
    if len(cards) > most:
        return saying("long_hand", count=len(cards), most=most)
    if has_a_whole_kind(pad, cards):
        return saying("whole_kind")
    outcome = with_hand(pad, {card for card in cards if card})
    is_settled = len(cards) >= _least(pad) and pad.deck.dealt % len(pad.players) == len(cards) - _least(pad)
    return outcome._replace(pad=outcome.pad.but(spare=0)) if is_settled and outcome.pad else outcome


def _extras_and_starter(pad: Pad, report: Report) -> Outcome | None:
    begins = next((each for each in report.tokens if each.is_a("BEGINS")), None)
    clause = report.clause_of(begins) if begins else ()
    outcome = _extras(pad, report.of([each for each in report.tokens if each not in clause]))
    starter = first_player(outcome.pad if outcome and outcome.pad else pad, report.of(clause), None)
    return _then(outcome, starter) if outcome else starter


def _extras(pad: Pad, report: Report) -> Outcome | None:
    over = pad.deck.dealt % len(pad.players) - (len(pad.hand) > _least(pad))
    is_undealt = report.has("HOLDER", "NOBODY")
    cards = tuple(each.card for each in report.tokens if each.card and (is_undealt or not each.person))
    if cards and not is_undealt:
        return _hand(pad, report) if len(cards) == 1 and report.values("PERSON") in ([], [ME]) else None
    if is_undealt:
        if len(cards) > over:
            return saying("long_spare", count=over)
        pad = pad.but(spare=over)
        if report.has("FACE_UP") and not cards:
            return Outcome([sizes_of(pad), message("pad.name_spare")], pad)
        pad = pad.with_entry(Holding(TABLE, cards, "all")) if cards else pad
        return Outcome([sizes_of(pad), *[message("notebook.holds", holder=TABLE, cards=cards)] * bool(cards)], pad)
    sizes = sizes_in(pad, report)
    if not sizes and report.has("PLACE", "ALL"):  # "the first two", "everybody else"
        others = [each for each in pad.players if each != ME]
        sizes = dict.fromkeys(others[:over], _least(pad) + 1)
    if not (sizes or report.has("DUNNO", "MISSED")):
        return None
    pad = pad.but(sizes=tuple(sizes.items()), spare=0)
    is_even = all(size - _least(pad) in (0, 1) for size in pad.hand_sizes()[0].values())
    return Outcome([sizes_of(pad)], pad) if pad.adds_up and is_even else saying("long_spare", count=over)
