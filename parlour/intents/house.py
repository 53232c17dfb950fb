"""Looking at things, and talking to the guests. Neither costs a turn, and neither sees more than the seat's view."""

from collections.abc import Iterator
from typing import Literal

from parlour.intents.notebook import About
from parlour.intents.slots import OnCard
from parlour.narration.messages import Message, message
from parlour.narration.phrasebook import Wording
from parlour.seat.intent import Ask, Card, Cost, Done, Outcome, Refuse, means
from parlour.seat.seat import Seat

Topic = Literal[
    "account", "guilt", "lying", "victim", "motive", "past", "suspects", "vouching", "kindness", "reproach", "suspicion"
]
REMARKS = {"guilt": "denies", "lying": "bristles", "victim": "on_victim", "suspects": "suspects"}
REMARKS |= {"kindness": "gratified", "reproach": "stung"}


class Examine(OnCard, frozen=True):
    cost = Cost.FREE
    sight: str | None = None  # a line of `[victim]` or `[thing]`
    words: str = ""  # of a question that the story may have answered in passing

    def perform(self, seat: Seat) -> Outcome:
        card, lines = self.which(seat), seat.book.lines
        if self.sight == "motives":
            seat.tell(*map(seat.tale.motive, seat.deck.suspects))
        elif self.sight == "alibis":
            seat.tell(*(_said(each, seat.tale.account(each)) for each in seat.deck.suspects if each != seat.me))
        elif self.sight == "confession" and (envelope := seat.view.envelope):
            seat.tell(seat.tale.motive(envelope.suspect))
            return Done()
        elif told := seat.tale.passage_on(self.words, Wording(seat.preferences.lang, seat.deck)):
            seat.tell(told, message("house.no_more_known"))
        elif self.sight:
            keys = (f"{group}.{self.sight}" for group in ("victim", "thing"))
            seat.say(next((key for key in keys if key in lines), "house.nothing_more"))
        elif self.card == "here" and not card:  # in the corridor
            seat.say("house.nothing_more")
        elif not card:
            return Ask("which_card", Examine(), wants="card")
        else:
            seat.tell(*_portrait(seat, card) if f"look.{card}" in lines else ())
            About(card=card).perform(seat)
        _say_it_is_no_evidence(seat)
        return Done()


def _portrait(seat: Seat, card: str) -> Iterator[Message]:
    if card in seat.deck.suspects:
        yield message("house.portrait", look=message(f"look.{card}"), past=seat.tale.past(card))
        yield seat.tale.motive(card)
    else:
        yield message(f"look.{card}")
    if card in seat.deck.weapons:
        yield message("house.lies", room=seat.public.places[card])


class Speak(OnCard, frozen=True):
    """To a suspect, of a topic, a card or a sight."""

    cost = Cost.FREE
    suspect: Card | None = None
    to_guest: Topic | None = None
    of_guest: Topic | None = None
    sight: str | None = None
    hello: bool = False
    you: bool = False  # something was asked, though perhaps not followed

    def interpret(self, seat: Seat) -> Outcome | None:
        if self.suspect not in (None, "same"):
            return None
        last = seat.dialogue.last
        listener = last.suspect if isinstance(last, Speak) and not self.pronoun else None
        guest = listener or seat.card("same", "suspect", self.pronoun)
        return means(self.but(suspect=guest, pronoun=None)) if guest else Refuse(message("house.whom"))

    def perform(self, seat: Seat) -> Outcome:
        guest, topic = str(seat.card(self.suspect)), self.to_guest or self.of_guest
        topic = "victim" if self.sight in ("who", "body", "death") and not topic else topic
        if guest == seat.me:
            seat.tell(_to_oneself(seat, topic))
        elif (card := self.which(seat)) and card != guest and topic not in ("guilt", "lying", "vouching"):
            seat.tell(*_of_a_card(seat, guest, card))
        elif topic:
            seat.tell(*_of_a_topic(seat, guest, topic))
        else:
            seat.tell(_remark(seat, guest, "shrugs" if self.sight else "retorts" if self.you else "greets"))
        seat.mention(guest)
        _say_it_is_no_evidence(seat)
        return Done()


def _to_oneself(seat: Seat, topic: Topic | None) -> Message:
    if topic == "account":
        return message("house.own_account", account=seat.tale.account(seat.me))
    told = {"motive": seat.tale.motive, "past": seat.tale.past}.get(topic or "")
    return told(seat.me) if told else message("house.yourself")


def _of_a_topic(seat: Seat, guest: str, topic: Topic) -> Iterator[Message]:
    """What the narrator knows can be heard again, but a guest tells a story once."""
    if topic == "account":
        is_new = seat.is_new(f"account {guest}")
        yield _said(guest, seat.tale.account(guest)) if is_new else _remark(seat, guest, "spent")
    elif topic == "vouching":
        yield _said(guest, message("guest.vouches"), seat.tale.account(guest))
    elif topic == "motive":
        yield _remark(seat, guest, "on_motive")
        yield message("house.no_secret", motive=seat.tale.motive(guest))
    elif topic == "suspicion":
        other = seat.tale.suspected_by(guest)
        yield _said(guest, message(f"{guest}.points", other=other), seat.tale.motive(other))
    elif topic == "past":
        yield _remark(seat, guest, "on_past")
        yield seat.tale.past(guest)
    else:
        yield _remark(seat, guest, REMARKS[topic])


def _of_a_card(seat: Seat, guest: str, card: str) -> Iterator[Message]:
    if card in seat.deck.suspects and seat.is_new(f"gossip {guest} {card}"):
        yield _remark(seat, guest, "gossips", seat.tale.motive(card))
        return
    holder, has_passed = (
        seat.knowledge.seen().get(card),
        any(guest in each.passed and card in each.theory for each in seat.view.answers),
    )
    key = {guest: "showed_you", seat.me: "held_by_you"}.get(holder or "", "shown_by" if holder else "ask_properly")
    known = message(f"guest.{'passed' if has_passed and not holder else key}", card=card, holder=holder)
    yield _remark(seat, guest, "on_card", known)


def _remark(seat: Seat, guest: str, occasion: str, *more: Message) -> Message:
    """One that has not been heard. When those run out, the guest is curt, or only gives the facts."""
    key, told = f"{guest}.{occasion}", seat.memory.told.lines
    is_fresh = told.get(key, 0) < len(seat.book.lines[key])
    own = [message(key)] if is_fresh else [message(f"{guest}.spent")] * (not more)
    return _said(guest, *own, *more)


def _said(guest: str, *parts: Message) -> Message:
    return message("event.speech", speaker=guest, seat=guest, remark=message("guest.says", parts=list(parts)))


def _say_it_is_no_evidence(seat: Seat) -> None:
    if seat.is_new("only cards"):
        seat.say("house.only_cards")
