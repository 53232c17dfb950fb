"""What "the rope" and "the second one" mean at this moment."""

from collections.abc import Sequence

from parlour.intents.consent import Yes
from parlour.intents.games import Undo
from parlour.intents.marks import Mark, Unmark
from parlour.intents.moving import Move
from parlour.intents.notebook import About, History, Holdings
from parlour.intents.questions import Question
from parlour.intents.reasoning import Why
from parlour.intents.saving import Load
from parlour.intents.slots import Kind, OnCard, Pronoun, with_subject
from parlour.intents.theories import Accuse, Show, Suggest
from parlour.intents.whereabouts import Reach, Where
from parlour.narration.messages import Message
from parlour.rules.cards import KINDS
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Card, Cost, Intent, Outcome, means, refuse
from parlour.seat.seat import Seat

SUPERSEDED = (
    "confirmed",
    "again",
    "steps",
    "onward",
    "nearest",
    "way",
    "among",
    "means",
)  # slots that a new card leaves without meaning


class Pick(Intent, frozen=True):
    cost = Cost.SLIGHT
    index: int  # from 1; -1 is the last
    numeral: bool = False  # it was a bare number

    def interpret(self, seat: Seat) -> Outcome:
        question = seat.dialogue.question
        is_of_a_guess = question and question.kind == "guess" and question.then and not self.numeral
        choices = question.intents if question and is_of_a_guess else on_offer(seat)
        if not choices:
            return refuse("no_choices")
        if not (self.index == -1 or 1 <= self.index <= len(choices)):
            return refuse("no_such_choice", count=len(choices))
        choice = choices[self.index if self.index < 0 else self.index - 1]
        might_be_steps = self.numeral and isinstance(choice, Move) and choice.room
        return Ask("guess", choice) if might_be_steps else means(choice)


def on_offer(seat: Seat) -> Sequence[Intent]:
    saves = [choice for choice in seat.dialogue.choices if isinstance(choice, Load)]
    return saves or [Show(card=card) for card in seat.view.showable] or seat.dialogue.choices


class Cards(Intent, frozen=True):
    """Names with no verb."""

    cost = Cost.SLIGHT
    cards: tuple[Card, ...]
    pronoun: Pronoun | None = None
    kind_meant: Kind | None = None  # of "the same weapon"
    instead: bool = False  # they correct what was said before
    asked: bool = False

    def interpret(self, seat: Seat) -> Outcome:
        question, last = seat.dialogue.question, seat.dialogue.last
        kind = self.kind_meant or (question.wants if question and question.wants in KINDS else "card")
        if (
            self.cards == ("same",)
            and kind == "room"
            and seat.public.phase in (Phase.TURN, Phase.MOVE)
            and not question
        ):
            return means(Move(room="same"))
        cards = [card for named in self.cards if (card := seat.card(named, kind, self.pronoun))]
        if not cards:
            return refuse("which_card")
        asked_of = {*map(str, question.intent.to_json().values())} if question else set()
        is_a_pair = len(cards) == len({*cards}) == 2 and len({*map(seat.deck.kind_of.get, cards)}) == 1
        if is_a_pair and (self.instead or (question and isinstance(question.intent, Accuse))):  # "change White to Plum"
            cards = [card for card in cards if card not in asked_of]
        if question and isinstance(question.intent, Show) and question.intent.way == "other":
            return Ask("guess", Show(card=cards[0]))  # the one to show, or the one to hide?
        if question and question.kind == "guess" and {*cards} <= asked_of:
            return means(Yes())  # "yes, for White"
        if question and question.kind == "guess" and question.then and (again := _amended_guess(seat, question, cards)):
            return again
        if question and (mended := amended(seat, question.intent, cards)):
            return means(mended)
        if self.instead and last and (mended := amended(seat, last, cards)):
            if seat.dialogue.last_was_played:
                return Ask("instead", Undo(confirmed=True), (mended,))
            return means(Unmark(card=last.card), mended) if isinstance(last, Mark) else means(mended)
        return refuse("wrong_kind", cards=cards) if question and question.wants else self._by_the_moment(seat, cards)

    def _by_the_moment(self, seat: Seat, cards: list[str]) -> Outcome:
        """Bare names answer the prompt: a card to show, a room to go to, or a theory."""
        kinds, last = {seat.deck.kind_of[card]: card for card in cards}, seat.dialogue.last
        my_turn = seat.public.awaited == seat.me
        if len(kinds) < len(cards) or (seat.view.showable and len(cards) > 1):
            return refuse("one_at_a_time", cards=cards)
        if self.instead and isinstance(last, Question) and len(cards) == 1:
            is_of_the_way = "room" in kinds and not _is_of_cards(last)
            return means(Reach(among=(cards[0],)) if is_of_the_way else About(card=cards[0]))
        if self.asked and len(cards) == 1:
            follows_up = isinstance(last, Where | Why | Reach | Holdings | History) and amended(seat, last, cards)
            return means(follows_up or About(card=cards[0]))
        if seat.view.showable:
            return means(Show(card=cards[0]))
        if my_turn and kinds.keys() == {"room"} and seat.public.phase in (Phase.TURN, Phase.MOVE):
            may_be_a_question = isinstance(last, About | Where | Why | Holdings | History | Mark) or _is_of_cards(last)
            return Ask("guess", Move(room=cards[0])) if may_be_a_question else means(Move(room=cards[0]))
        if len(cards) > 1 or (my_turn and seat.public.may_suggest):
            return means(Suggest().but(**kinds))
        return means(About(card=cards[0]))

    def describe(self) -> Message:
        return with_subject(self, self.cards)


def _is_of_cards(last: Intent | None) -> bool:
    return isinstance(last, Question) and last.query.relation not in ("distance", "reach", "passage")


def amended(seat: Seat, intent: Intent, cards: Sequence[str]) -> Intent | None:
    """The intent with these cards in it, if it has a slot for each."""
    slots = {seat.deck.kind_of[card]: card for card in cards}
    if isinstance(intent, OnCard):
        slots = {"card": cards[0]}
    if len(slots) < len(cards) or not slots.keys() <= set(intent.__struct_fields__):
        return None
    kept = {slot: getattr(intent, slot) for slot in intent.__struct_fields__ if slot not in SUPERSEDED}
    return type(intent)(**kept).but(**slots)


def _amended_guess(seat: Seat, guess: Ask, cards: Sequence[str]) -> Ask | None:
    """Of several intents that were guessed at, the last that can take the cards does so, and all are offered again."""
    intents = list(guess.intents)
    for index in reversed(range(len(intents))):
        if mended := amended(seat, intents[index], cards):
            intents[index] = mended
            return Ask("guess", intents[0], tuple(intents[1:]))
    return None
