"""Suggesting, showing, accusing, and ending one's turn or one's game."""

from random import Random

from parlour.bots.adviser import Adviser
from parlour.intents.describing import WEAPONS, Means, Way, card_described, shown_before, theory_described
from parlour.intents.moving import Move
from parlour.intents.slots import OnCard, OnTheory, with_subject
from parlour.narration.messages import Message, message
from parlour.rules import actions
from parlour.rules.cards import ENVELOPE, KINDS, Theory
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Card, Cost, Done, Intent, Outcome, Refuse, When, means, refuse
from parlour.seat.memory import REASONED
from parlour.seat.seat import Seat


class Theorising(OnTheory, frozen=True):
    means: Means | None = None  # "he shot him" names the weapon

    def named(self, seat: Seat) -> dict[str, str]:
        named, weapon = super().named(seat), WEAPONS[self.means] if self.means else ""
        is_meant = weapon in seat.deck.weapons and self.weapon in (None, "same")
        return named | {"weapon": weapon} if is_meant else named

    def joined_to(self, seat: Seat, *kinds: type["Theorising"]) -> Outcome | None:
        """Its cards go into the theory that the open question is about, if that is of one of these kinds."""
        if not seat.dialogue.question:
            return None
        *before, asked = seat.dialogue.question.intents
        if not isinstance(asked, kinds):
            return None
        joined = asked.but(confirmed=False, again=False, **self.named(seat))
        return None if joined == self else Ask("guess", before[0], (*before[1:], joined)) if before else means(joined)

    def completion(self, named: dict[str, str]) -> Ask | None:
        """Until the theory has all three cards, asks for the next."""
        missing = [kind for kind in KINDS if kind not in named]
        if not missing:
            return None
        wanted = missing[0] if named.keys() - {"room"} or len(missing) == 1 else "cards"
        return Ask(f"{self.act()}_{wanted}", type(self)().but(**named), wants=wanted)

    def describe(self) -> Message:
        cards = zip(KINDS, (self.suspect, self.weapon, self.room), strict=True)
        parts = [message(f"part.{kind}", card=card) for kind, card in cards if card]
        return message(f"act.{self.act()}_cards", parts=parts) if parts else super().describe()


class Suggest(Theorising, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN
    formal: bool = False  # it was called a suggestion, so it is no part of an accusation
    way: Way | None = None  # how to choose the cards that are not named
    after: Card | None = None  # the player whose suggestion it copies

    def interpret(self, seat: Seat) -> Outcome | None:
        is_too_late = seat.public.phase is Phase.END and seat.public.player == seat.me and not seat.dialogue.question
        if is_too_late and not self.formal and self.suspect and self.weapon:
            return means(Accuse().but(**self.named(seat)))  # which is read back
        if seat.view.showable and self.again and not self.formal:
            return means(Show(way="seen"))  # "same as before"
        question, is_bare = seat.dialogue.question, {self.suspect, self.weapon, self.room} == {"same"}
        if is_bare and not (self.formal or seat.view.room or question) and seat.dialogue.goal:
            return means(Move(onward=True))
        if self.way and question and isinstance(question.intent, Suggest):
            joined = question.intent.but(way=self.way, after=self.after, **self.named(seat))
            return None if joined == self else means(joined)
        return None if self.formal or self.way else self.joined_to(seat, Suggest, Accuse)

    def named(self, seat: Seat) -> dict[str, str]:
        here = {"room": seat.view.room} if seat.view.room and self.again and self.room == "same" else {}
        described = theory_described(seat, self.way, seat.card(self.after, "suspect"))
        return described | super().named(seat) | self._as_before(seat) | self._in_return(seat) | here

    def _in_return(self, seat: Seat) -> dict[str, str]:
        """ "It was him", from one who has just been named, is whoever named them."""
        last, answers = seat.dialogue.last, seat.view.answers
        namers = [each.seat for each in answers if each.theory.suspect == seat.me and seat.me in seat.public.summoned]
        is_meant = self.suspect == "same" and namers and not (last and last.cost is Cost.FREE)
        return (
            {"suspect": namers[-1]} if is_meant and seat.public.edition.cast[namers[-1]].pronoun == self.pronoun else {}
        )

    def _as_before(self, seat: Seat) -> dict[str, str]:
        """ "The same suspect" is that of one's own last suggestion, unless another has just been spoken of."""
        own, last = [each for each in seat.view.answers if each.seat == seat.me], seat.dialogue.last
        meant = {"suspect": self.suspect == "same" and not self.pronoun, "weapon": self.weapon == "same"}
        if isinstance(plan := seat.dialogue.plan, Suggest) and plan.suspect and plan.weapon and all(meant.values()):
            return {"suspect": plan.suspect, "weapon": plan.weapon}
        if not own or (last and last.cost is Cost.FREE and self.again):
            return {}
        is_pointed = {kind: bool(last and last.cost is Cost.FREE and _is_latest(seat, kind)) for kind in meant}
        return {kind: getattr(own[-1].theory, kind) for kind in meant if meant[kind] and not is_pointed[kind]}

    def perform(self, seat: Seat) -> Outcome:
        named, here, phase = self.named(seat), seat.view.room, seat.public.phase
        if here:
            named.setdefault("room", here)
        if isinstance(plan := seat.dialogue.plan, Suggest) and plan.room in (None, here) and len(named) > 1:
            named = plan.named(seat) | named  # "yes, but with the rope"
        for kind in ("suspect", "weapon") if self.way in ("open", "new", "own", "any") else ():
            named[kind] = named.get(kind) or card_described(seat, self.way or "any", kind)
        if named and phase is not Phase.END:  # once the turn's suggestion is made, it is what "that" means
            seat.dialogue.theory = named
        room = named.get("room")
        if room and room != here and phase in (Phase.TURN, Phase.MOVE):
            return _go_and_suggest(seat, Suggest().but(**named), room)
        if phase is Phase.TURN and not seat.public.may_suggest and self.suspect and self.weapon:
            seat.dialogue.plan = Suggest().but(**named).but(room=None)  # for wherever they go instead
        seat.check(actions.Suggest)
        if room != here:
            seat.say("refused.wrong_room", room=here)
            seat.dialogue.offer = (Suggest().but(**{**named, "room": here}),)
            return Refuse(message("offer.suggest_here", room=here))
        if question := self.completion(named):
            return question
        seat.dialogue.plan = None
        if phase is Phase.TURN:
            seat.dialogue.goal = None
        seat.do(actions.Suggest(Theory(**named)))
        return Done()


def _is_latest(seat: Seat, kind: str) -> bool:
    return kind == "weapon" and any(card in seat.deck.kinds[kind] for card in seat.dialogue.mentioned[:1])


def _go_and_suggest(seat: Seat, wish: Suggest, room: str) -> Outcome:
    """A whole theory is a whole turn. Half of one may be only a thought, and a throw would end the right to stay."""
    place, public = seat.view.place, seat.public
    is_whole, is_opening = bool(wish.suspect and wish.weapon), public.phase is Phase.TURN
    by_passage = is_opening and seat.board.passages.get(place) == room
    steps = seat.board.distances_to(room)[place]
    if (
        is_whole
        and is_opening
        and not (by_passage or public.may_suggest)
        and room in public.moves(6 * public.options.dice).rooms
    ):
        seat.do(actions.Roll())
    has_thrown = seat.public.phase is Phase.MOVE
    in_reach = seat.public.moves(seat.public.throw or 0).rooms if has_thrown else []
    if is_whole and (by_passage or room in in_reach or (has_thrown and is_opening and not in_reach)):
        return means(Move(room=room), wish)
    seat.say("suggest.by_passage" if by_passage else "suggest.too_far", room=room, steps=steps)
    if seat.public.may_suggest:
        seat.say("suggest.or_here", room=place)
    seat.dialogue.plan = wish
    return Ask("walk", Move(room=room))


class Accuse(Theorising, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN  # it is always read back, and the yes is what cannot be undone

    def interpret(self, seat: Seat) -> Outcome | None:
        return self.joined_to(seat, Accuse)

    def perform(self, seat: Seat) -> Outcome:
        named, plain = self.named(seat), _unanswered(seat) or _proved(seat)
        named = plain if named.items() <= plain.items() else named
        seat.dialogue.theory = named or seat.dialogue.theory
        if question := self.completion(named):
            return question
        theory = Theory(**named)
        if self.confirmed:
            seat.do(actions.Accuse(theory))
            return Done()
        seen = seat.knowledge.seen()
        for card in filter(seen.__contains__, theory):
            seat.say("accuse.warning", holder=seat.who(seen[card]), card=card)
        return Accuse().but(**named).confirm("accuse")


def _unanswered(seat: Seat) -> dict[str, str]:
    """After one's own suggestion that nobody could answer, "I accuse" means that one."""
    answers = [each for each in seat.view.answers[-1:] if each.turn == seat.public.turn and not each.shower]
    return answers[0].theory._asdict() if answers and set(answers[0].theory).isdisjoint(seat.view.hand) else {}


def _proved(seat: Seat) -> dict[str, str]:
    """The answer, once the player's own notebook has all of it, or the house has been asked for it."""
    page = seat.page(reasoned=REASONED in seat.memory.told.once)
    cards = {seat.deck.kind_of[card]: card for card, holder in page.holders.items() if holder == ENVELOPE}
    return cards if len(cards) == len(KINDS) else {}


class Show(OnCard, frozen=True):
    cost, when = Cost.FINAL, When.SHOWING
    way: Way | None = None

    def interpret(self, seat: Seat) -> Outcome | None:
        if self.way == "any" and not (self.card or seat.view.showable):  # "you pick", at some other moment
            return means(Suggest(way="any") if seat.public.phase is Phase.SUGGESTION else Move(way="any"))
        return None

    def perform(self, seat: Seat) -> Outcome:
        card, showable = self.which(seat), seat.view.showable
        if self.way == "other" and card:  # which is to stay hidden
            others = [each for each in showable if each != card]
            return means(Show(card=others[0])) if len(others) == 1 else refuse("which_other")
        if self.way not in (None, "any") and not card and len(showable) > 1:
            if self.way != "seen":
                return refuse("which_card")
            card = shown_before(seat)
        if self.card == "same" and len(showable) > 1:
            return Ask("guess", Show(card=card)) if card in showable else refuse("which_card")
        seat.do(actions.Show(card if card and self.card != "same" else Adviser(seat.view, Random(0)).card_to_show()))
        return Done()

    def describe(self) -> Message:
        return (
            message("act.show_other", card=self.card)
            if self.way == "other" and self.card
            else with_subject(self, self.card)
        )


class CannotShow(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.SHOWING

    def perform(self, seat: Seat) -> Outcome:
        return refuse("must_show")  # whoever can pass is never asked


class EndTurn(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.MY_TURN

    def perform(self, seat: Seat) -> Outcome:
        seat.do(actions.EndTurn())
        return Done()


class Resign(Intent, frozen=True):
    cost, when = Cost.UNDOABLE, When.IN_PLAY

    def perform(self, seat: Seat) -> Outcome:
        if not self.confirmed:
            return self.confirm("resign")
        seat.do(actions.Resign())
        return Done()
