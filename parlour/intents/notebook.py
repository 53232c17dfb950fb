"""Reading the notebook: what was seen, and what follows from it if that is wanted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from parlour.deduction.knowledge import Fact, HoldsOne
from parlour.deduction.page import Page
from parlour.intents.marks import mark_on, marks_on, opinion_on
from parlour.intents.preferences import Option
from parlour.intents.slots import Kind, OnCard, OnSuspect, with_subject
from parlour.narration.grid import Grid
from parlour.narration.messages import Either, Message, entry, message
from parlour.narration.proofs import cited
from parlour.rules.cards import ENVELOPE, KINDS, TABLE
from parlour.rules.events import Accused, Answered
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat

OFFERED_EVERY = 12  # turns, at most, between offers to reason
PIECE = 3  # sentences or entries that are heard at once
RECENT = 6  # entries that are read out, unless the whole history is asked for


class Hand(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        seat.say("notebook.hand", cards=seat.view.hand)
        seat.answers.append(list(seat.view.hand))
        return Done()


class Notebook(Intent, frozen=True):
    cost = Cost.FREE
    kind: Kind | None = None
    reasoned: bool = False  # just this once, and only what is certain
    in_words: bool = False  # with no grid
    own: bool = False  # only the player's marks and notes

    def perform(self, seat: Seat) -> Outcome:
        page, others = seat.page(self.reasoned), seat.public.after(seat.me)
        packs = {kind: cards for kind, cards in seat.deck.kinds.items() if self.kind in (None, kind)}
        cards = [card for pack in packs.values() for card in pack]
        notes = [message("notebook.note", number=number, text=text) for number, text in enumerate(seat.notes.lines, 1)]
        if self.own:
            seat.tell(*[*marks_on(seat, cards), *notes] or [message("notebook.no_notes")])
            return Done()
        parts = list(still_open(seat, packs, page))
        for holder in (seat.me, *others, TABLE, ENVELOPE):
            if held := [card for card in cards if page.holders.get(card) == holder]:
                parts.append(message("notebook.holds", holder=seat.who(holder), cards=held))
        parts += marks_on(seat, cards)
        left = [card for card in cards if not page.is_ruled_out(card)]
        if self.kind or self.reasoned or self.in_words:
            seat.tell(*parts, *beyond_the_facts(seat, left) if self.in_words else ())
            return Done()
        grid, lags = grid_of(seat), list(beyond_the_facts(seat, left))
        parts += [message("notebook.one_of", holder=fact.holder, cards=Either(fact.cards)) for fact in grid.unseen]
        parts += [shown for other in others for shown in shown_to(seat, other)]
        sizes = [
            message("part.throw", seat=seat.who(other), throw=size_of(seat, other)) for other in (seat.me, *others)
        ]
        parts.append(message("notebook.sizes", sizes=sizes))
        if seat.is_by_ear:
            left_open = message("notebook.words", parts=parts[: len(packs)], picture="notebook", grid=grid)
            first = [left_open, *lags, *notes[-PIECE:]]
            seat.tell_in_pieces([first, *in_pieces(parts[len(packs) :]), *in_pieces(notes[:-PIECE])])
        else:
            seat.tell(message("notebook.words", parts=parts, picture="notebook", grid=grid), *notes, *lags)
        return Done()


class About(OnCard, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        card = self.which(seat)
        if not card:
            return Ask("which_card", About(), wants="card")
        page = seat.page()
        shown = next((answer for answer in seat.view.answers if answer.card == card and answer.seat == seat.me), None)
        if shown:
            seat.say("proof.seen", holder=shown.shower, cards=[card], turn=shown.turn)
        elif card in page.holders:
            seat.say("notebook.holds", holder=seat.who(page.holders[card]), cards=[card])
        else:
            seat.say("about.someone" if page.is_ruled_out(card) else "about.unseen", card=card)
            if without := [other for other in seat.public.after(seat.me) if (other, card) in page.lacks]:
                seat.say("about.lacking", seats=without, card=card)
            reasoned = seat.page(reasoned=True)
            if not page.is_ruled_out(card) and (card in reasoned.holders or reasoned.is_ruled_out(card)):
                seat.say("about.ask_why")
        seat.tell(*marks_on(seat, [card]))
        seat.mention(page.holders.get(card) if page.holders.get(card) != seat.me else None, card)
        return Done()

    def describe(self) -> Message:
        return with_subject(self, self.card)


class Holdings(OnSuspect, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        named, page = seat.player(self.suspect, self.pronoun), seat.page()
        if named == seat.me:
            Hand().perform(seat)
        for other in [named] if named and named != seat.me else seat.public.after(seat.me):
            if named != seat.me:
                held = [card for card in seat.deck.cards if page.holders.get(card) == other]
                key = "holdings.known" if held else "holdings.unknown"
                seat.say(key, seat=other, size=size_of(seat, other), cards=held)
            if named == other:
                seat.tell(*clues_to(seat, other, page))
            seat.tell(*shown_to(seat, other))
        return Done()


class History(OnSuspect, frozen=True):
    cost = Cost.FREE
    all: bool = False
    latest: bool = False

    def perform(self, seat: Seat) -> Outcome:
        named = seat.card(self.suspect, "suspect", self.pronoun)
        theories = (event for event in seat.view.log if isinstance(event, Answered | Accused))
        if named and named not in seat.public.seats:  # who can only have been named
            entries = [entry(seat.me, event) for event in theories if named in event.theory]
            seat.tell(*entries or [message("history.none_of", card=named)])
            return Done()
        events = [event for event in theories if named in (None, event.seat)]
        if not events:
            seat.say("history.none_by" if named else "history.none", seat=seat.who(named or ""))
            return Done()
        tell_history(seat, [entry(seat.me, event) for event in events[-self.latest :]], bool(named or self.all))
        if named:
            seat.mention(*events[-1].theory, named)
            seat.dialogue.theory = events[-1].theory._asdict()
        return Done()


def tell_what_bears_on(seat: Seat, names: Sequence[str]) -> bool:
    """In place of an answer that cannot be worked out: the entries with most of these names. There may be none."""
    shared = {each: len({*names} & {each.seat, each.shower, *each.passed, *each.theory}) for each in seat.view.answers}
    fitting = [each for each in shared if shared[each] == max(shared.values()) >= bool(names)]
    if fitting:
        seat.say("lost.bearing")
        tell_history(seat, [entry(seat.me, each) for each in fitting], is_whole=False)
    return bool(fitting)


def still_open(seat: Seat, kinds: Iterable[str] = KINDS, page: Page | None = None) -> Iterator[Message]:
    page = page or seat.page()
    for kind in kinds:
        yield message(f"notebook.left.{kind}", cards=[*filterfalse(page.is_ruled_out, seat.deck.kinds[kind])])


def beyond_the_facts(seat: Seat, left: Sequence[str]) -> Iterator[Message]:
    """A list of what is left keeps to the facts. One who has asked for conclusions must not think them forgotten."""
    cleared = list(filter(seat.page(reasoned=True).is_ruled_out, left))
    if cleared and REASONED in seat.memory.told.once:
        yield message("notebook.by_reasoning", cards=cleared)
    elif cleared and seat.is_new(f"more follows {seat.public.turn // OFFERED_EVERY}"):
        seat.dialogue.offer = (Option(setting="deduce"),)
        yield message("notebook.more_follows")


def in_pieces(said: Sequence[Message], size: int = PIECE) -> list[Sequence[Message]]:
    return [said[at : at + size] for at in range(0, len(said), size)]


def tell_history(seat: Seat, entries: Sequence[Message], is_whole: bool) -> None:
    """The latest few, and earlier ones on request; or, when it is asked for whole, from the beginning."""
    size = PIECE if seat.is_by_ear else len(entries) if is_whole else RECENT
    pieces = in_pieces(entries, size) if is_whole else [each[::-1] for each in in_pieces(entries[::-1], size)]
    seat.tell(*[message("history.latest", shown=size, count=len(entries))] * (len(pieces) > 1 and not is_whole))
    seat.tell_in_pieces(pieces)


def size_of(seat: Seat, other: str) -> Either:
    return Either(map(str, seat.public.sizes_of(other)))


def grid_of(seat: Seat) -> Grid:
    page = seat.page()
    unseen = [fact for other in seat.public.after(seat.me) for fact in unseen_shows(seat, other, page)]
    return Grid(seat.view, page, unseen, [claim.fact for claim in seat.notes.claims])


def shown_to(seat: Seat, other: str) -> Iterator[Message]:
    cards = {answer.card: None for answer in seat.view.answers if answer.shower == seat.me and answer.seat == other}
    if cards:
        yield message("notebook.shown_to", seat=other, cards=list(cards))


def clues_to(seat: Seat, other: str, page: Page) -> Iterator[Message]:
    if lacking := [card for card in seat.deck.cards if (other, card) in page.lacks and card not in page.holders]:
        yield message("holdings.lacks", seat=other, cards=lacking)
    for fact in unseen_shows(seat, other, page)[-RECENT:]:
        yield cited(seat.me, fact, fact.cards)
    yield from (mark_on(seat, card) for card, holder in page.marks.items() if holder == other)
    yield from (opinion_on(seat, claim) for claim in seat.notes.claims if claim.holder == other)


def unseen_shows(seat: Seat, other: str, page: Page) -> list[Fact]:
    """Those that no card known to be theirs accounts for."""
    shows = {fact.cards: fact for fact in seat.knowledge.facts if isinstance(fact, HoldsOne) and fact.holder == other}
    return [fact for fact in shows.values() if other not in map(page.holders.get, fact.cards)]
