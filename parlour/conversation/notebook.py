"""The notebook: what was seen, what follows from it if that is wanted, and the player's own marks and notes."""

from collections.abc import Iterator
from dataclasses import dataclass

from parlour.conversation.messages import Message, message, outcome
from parlour.conversation.talk import Handler, Talk
from parlour.deduction.knowledge import HoldsOne, Lacks
from parlour.deduction.odds import odds
from parlour.language.acts import Act
from parlour.rules.actions import Refused
from parlour.rules.cards import CARDS, ENVELOPE, KINDS
from parlour.rules.events import Accused, Answered

MOST_NOTES = 500
RECENT = 6  # entries read out when the whole history is asked for


@dataclass(frozen=True)
class Page:
    holders: dict[str, str]  # card: who has it
    lacks: set[tuple[str, str]]  # (holder, card)
    marks: dict[str, str]

    def is_ruled_out(self, card: str) -> bool:
        return (ENVELOPE, card) in self.lacks or self.holders.get(card, ENVELOPE) != ENVELOPE


def page(talk: Talk, reasoned: bool = False) -> Page:
    knowledge = talk.knowledge
    if not (reasoned or talk.table.deduces):
        passes = {(fact.holder, card) for fact in knowledge.facts if isinstance(fact, Lacks) for card in fact.cards}
        return Page(knowledge.seen(), passes, talk.memory.marks)
    known = odds(knowledge)
    lacks = {(holder, card) for holder in knowledge.holders for card in CARDS if not known.chance(card, holder)}
    return Page({card: holder for card in CARDS if (holder := known.holder(card))}, lacks, talk.memory.marks)


def hand(talk: Talk, act: Act) -> None:
    talk.say("notebook.hand", cards=talk.view.hand)


def notebook(talk: Talk, act: Act) -> None:
    sheet = page(talk)
    kinds = [act.get("kind")] if act.get("kind") else list(KINDS)
    cards = [card for kind in kinds for card in KINDS[kind]]
    left = {kind: [card for card in KINDS[kind] if not sheet.is_ruled_out(card)] for kind in kinds}
    parts = [message(f"notebook.left.{kind}", cards=left[kind]) for kind in kinds]
    for holder in (talk.me, *talk.public.after(talk.me), ENVELOPE):
        if held := [card for card in cards if sheet.holders.get(card) == holder]:
            parts.append(message("notebook.holds", holder=talk.who(holder), cards=held))
    parts += [_mark(talk, card) for card in cards if card in sheet.marks]
    if act.get("kind"):
        talk.tell(*parts)
        return
    talk.say("notebook.words", parts=parts, picture="notebook", page=sheet)
    talk.tell(*(shown for seat in talk.public.after(talk.me) for shown in _shown_to(talk, seat)))
    talk.tell(*(message("notebook.note", number=number, text=text) for number, text in enumerate(talk.memory.notes, 1)))


def _mark(talk: Talk, card: str) -> Message:
    holder = talk.memory.marks[card]
    key = {"": "marked", ENVELOPE: "suspected"}.get(holder, "marked_for")
    return message(f"notebook.{key}", card=card, holder=talk.who(holder))


def _shown_to(talk: Talk, seat: str) -> Iterator[Message]:
    cards = {answer.card: None for answer in talk.view.answers if answer.shower == talk.me and answer.seat == seat}
    if cards:
        yield message("notebook.shown_to", seat=seat, cards=list(cards))


def about(talk: Talk, act: Act) -> None:
    card = talk.card(act, "card")
    if not card:
        talk.ask("which_card", Act("about"))
        return
    sheet = page(talk)
    shown = next((answer for answer in talk.view.answers if answer.card == card and answer.seat == talk.me), None)
    if shown:
        talk.say("proof.seen", holder=shown.shower, cards=[card], turn=shown.turn)
    elif card in sheet.holders:
        talk.say("notebook.holds", holder=talk.who(sheet.holders[card]), cards=[card])
    else:
        talk.say("about.someone" if sheet.is_ruled_out(card) else "about.unseen", card=card)
        if without := [seat for seat in talk.public.after(talk.me) if (seat, card) in sheet.lacks]:
            talk.say("about.lacking", seats=without, card=card)
        if not sheet.is_ruled_out(card) and (
            card in (full := page(talk, reasoned=True)).holders or full.is_ruled_out(card)
        ):
            talk.say("about.ask_why")
    if card in sheet.marks:
        talk.tell(_mark(talk, card))
    talk.memory.mention(sheet.holders.get(card) if sheet.holders.get(card) != talk.me else None, card)


def _seat(talk: Talk, act: Act) -> str | None:
    seat = talk.card(act, "suspect")
    if seat and seat not in talk.public.seats:
        raise Refused("not_playing", suspect=seat)
    return seat


def holdings(talk: Talk, act: Act) -> None:
    seat = _seat(talk, act)
    if seat == talk.me:
        hand(talk, act)
    sheet = page(talk)
    for other in [seat] if seat and seat != talk.me else talk.public.after(talk.me):
        if seat != talk.me:
            held = [card for card in CARDS if sheet.holders.get(card) == other]
            talk.say(
                "holdings.known" if held else "holdings.unknown", seat=other, size=talk.public.sizes[other], cards=held
            )
        if seat == other:
            talk.tell(*_clues_to(talk, other, sheet))
        talk.tell(*_shown_to(talk, other))


def _clues_to(talk: Talk, seat: str, sheet: Page) -> Iterator[Message]:
    if lacking := [card for card in CARDS if (seat, card) in sheet.lacks and card not in sheet.holders]:
        yield message("holdings.lacks", seat=seat, cards=lacking)
    shows = {fact.cards: fact for fact in talk.knowledge.facts if isinstance(fact, HoldsOne) and fact.holder == seat}
    for fact in [fact for fact in shows.values() if seat not in map(sheet.holders.get, fact.cards)][-RECENT:]:
        yield message("proof.showed_one", holder=seat, asker=fact.asker, cards=fact.cards, turn=fact.turn)
    yield from (_mark(talk, card) for card, holder in sheet.marks.items() if holder == seat)


def entry(talk: Talk, event: Answered | Accused) -> Message:
    common = {"turn": event.turn, "seat": talk.who(event.seat), **event.theory._asdict()}
    if isinstance(event, Accused):
        return message("history.accused", right=event.right, **common)
    return message("history.suggested", outcome=outcome(talk.me, event), **common)


def history(talk: Talk, act: Act) -> None:
    seat = _seat(talk, act)
    events = [event for event in talk.view.log if isinstance(event, Answered | Accused) and seat in (None, event.seat)]
    if not events:
        talk.say("history.none_by" if seat else "history.none", seat=talk.who(seat or ""))
        return
    whole = seat or act.get("all")
    if not whole and len(events) > RECENT:
        talk.say("history.latest", shown=RECENT, count=len(events))
    talk.tell(*(entry(talk, event) for event in (events if whole else events[-RECENT:])))
    if seat:
        talk.memory.mention(*events[-1].theory, seat)
        talk.memory.theory = events[-1].theory._asdict()


def note(talk: Talk, act: Act) -> None:
    if act.get("erase"):
        unmark(talk, act)
        return
    if not act.get("text"):
        raise Refused("empty_note")
    if len(talk.memory.notes) >= MOST_NOTES:
        raise Refused("notes_full", count=MOST_NOTES)
    talk.memory.notes.append(act.get("text"))
    talk.say("notebook.noted", text=act.get("text"))


def mark(talk: Talk, act: Act) -> None:
    card, seat = talk.card(act, "card"), _seat(talk, act)
    if not card:
        talk.ask("which_card", act)
        return
    talk.memory.marks[card] = ENVELOPE if act.get("suspected") else seat or ""
    talk.tell(_mark(talk, card))


def _is_contradicted(talk: Talk, sheet: Page, card: str) -> bool:
    seat = sheet.marks[card]
    if not seat:
        return sheet.holders.get(card) == ENVELOPE or (
            card not in sheet.holders and all((other, card) in sheet.lacks for other in talk.public.after(talk.me))
        )
    return (
        sheet.holders.get(card, seat) != seat
        or (seat, card) in sheet.lacks
        or (seat == talk.me and card not in talk.view.hand)
    )


def contradicted_marks(talk: Talk) -> set[str]:
    if not talk.memory.marks:
        return set()
    sheet = page(talk)
    return {card for card in sheet.marks if _is_contradicted(talk, sheet, card)}


def unmark(talk: Talk, act: Act) -> None:
    card, notes = talk.card(act, "card"), talk.memory.notes
    if act.get("erase"):
        talk.say("notebook.erased", text=notes.pop()) if notes else talk.say("notebook.no_notes")
    elif act.get("all"):
        _unmark_all(talk, act)
    elif not card:
        talk.ask("which_card", act)
    else:
        talk.say(
            "notebook.unmarked" if talk.memory.marks.pop(card, None) is not None else "notebook.no_mark", card=card
        )


def _unmark_all(talk: Talk, act: Act) -> None:
    if not talk.memory.marks or talk.confirmed(act, "unmark_all"):
        talk.memory.marks.clear()
        talk.say("notebook.no_marks")


HANDLERS: dict[str, Handler] = {
    "hand": hand,
    "notebook": notebook,
    "about": about,
    "holdings": holdings,
    "history": history,
    "note": note,
    "mark": mark,
    "unmark": unmark,
}
