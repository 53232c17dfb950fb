"""Suggesting, showing, accusing, and ending one's turn or one's game."""

from random import Random

from parlour.bots.adviser import Adviser
from parlour.conversation.talk import Handler, Talk
from parlour.language.acts import Act
from parlour.rules.actions import Accuse, EndTurn, Refused, Resign, Show, Suggest
from parlour.rules.board import PASSAGES, distances_to
from parlour.rules.cards import KINDS, Theory
from parlour.rules.state import Phase


def _named(talk: Talk, act: Act) -> dict[str, str]:
    named = talk.theory_in(act)
    # Once the turn's suggestion is made, it is what "that" means, whatever has been tried since.
    if named and (act.name == "accuse" or talk.public.phase is not Phase.END):
        talk.memory.theory = named
    return named


def _complete(talk: Talk, name: str, named: dict[str, str]) -> Theory | None:
    """The theory, once it has all three cards. Until then, asks for the next."""
    missing = [kind for kind in KINDS if kind not in named]
    if missing:
        talk.ask(
            f"{name}_{missing[0]}" if named.keys() - {"room"} or len(missing) == 1 else f"{name}_cards",
            Act(name, named),
        )
    return None if missing else Theory(**named)


def suggest(talk: Talk, act: Act) -> None:
    named, here = _named(talk, act), talk.view.room
    if here and ((act.get("again") and act.get("room") == "same") or "room" not in named):
        named["room"] = here
    room = named.get("room")
    can_walk = talk.public.player == talk.me and talk.public.phase in (Phase.TURN, Phase.MOVE)
    if room and room != here and can_walk:
        _offer_the_walk(talk, Act("suggest", named), room)
        return
    talk.check(Suggest)
    if room != here:
        talk.say("refused.wrong_room", room=here)
        talk.memory.offer = (Act("suggest", {**named, "room": here}),)
        talk.say("offer.suggest_here", room=here)
        raise Refused("")
    if theory := _complete(talk, "suggest", named):
        talk.memory.intent = None
        talk.memory.goal = None if talk.public.phase is Phase.TURN else talk.memory.goal
        talk.do(Suggest(theory))


def _offer_the_walk(talk: Talk, wish: Act, room: str) -> None:
    place = talk.view.place
    by_passage = PASSAGES.get(place) == room and talk.public.phase is Phase.TURN
    talk.say("suggest.by_passage" if by_passage else "suggest.too_far", room=room, steps=distances_to(room)[place])
    if talk.public.may_suggest:
        talk.say("suggest.or_here", room=place)
    talk.memory.intent = wish
    talk.ask("walk", Act("move", {"room": room}))


def accuse(talk: Talk, act: Act) -> None:
    talk.check(Accuse)
    named = _named(talk, act)
    theory = _complete(talk, "accuse", named)
    if theory and act.get("confirmed"):
        talk.do(Accuse(theory))
    elif theory:
        seen = talk.knowledge.seen()
        for card in filter(seen.__contains__, theory):
            talk.say("accuse.warning", holder=talk.who(seen[card]), card=card)
        talk.ask("accuse", Act("accuse", {**named, "confirmed": True}))


def show(talk: Talk, act: Act) -> None:
    talk.check(Show)
    card = talk.card(act, "card")
    if act.get("card") == "same" and len(talk.view.showable) > 1:
        talk.confirmed(Act("show", {"card": card}), "guess") if card in talk.view.showable else talk.say(
            "refused.which_card"
        )
    else:
        talk.do(Show(card if card and act.get("card") != "same" else Adviser(talk.view, Random(0)).card_to_show()))


def cannot_show(talk: Talk, act: Act) -> None:
    talk.check(Show)
    raise Refused("must_show")


def end_turn(talk: Talk, act: Act) -> None:
    talk.do(EndTurn())


def resign(talk: Talk, act: Act) -> None:
    talk.check(Resign)
    if talk.confirmed(act, "resign"):
        talk.do(Resign())


HANDLERS: dict[str, Handler] = {
    "suggest": suggest,
    "accuse": accuse,
    "show": show,
    "cannot_show": cannot_show,
    "end_turn": end_turn,
    "resign": resign,
}
