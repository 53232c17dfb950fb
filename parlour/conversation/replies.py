"""What "yes", "the rope" and "the second one" mean at this moment."""

from collections.abc import Sequence

from parlour.conversation.memory import Question
from parlour.conversation.talk import Talk
from parlour.language.acts import Act
from parlour.rules.actions import Refused
from parlour.rules.cards import KIND_OF, KINDS
from parlour.rules.state import Phase

REPLIES = ("yes", "no", "pick", "cards")
ABOUT_A_CARD = ("about", "where", "why", "holdings", "history", "mark")
CARD_SLOT = {"about": "card", "why": "card", "where": "card", "mark": "card", "unmark": "card", "show": "card"}
KIND_SLOTS = {
    **dict.fromkeys(("suggest", "accuse"), tuple(KINDS)),
    **dict.fromkeys(("move", "reach"), ("room",)),
    **dict.fromkeys(("holdings", "history", "play_as"), ("suspect",)),
}


def meant_by(talk: Talk, act: Act) -> Sequence[Act]:
    """The acts that a reply stands for. Any other act stands for itself."""
    question = talk.memory.question
    if act.name == "yes":
        return _yes(talk, act, question)
    if act.name == "no" or (act.name == "undo" and question and question.kind not in ("again", "watch")):
        return _no(talk, question)
    last = talk.memory.last_act
    if act.name == "undo" and last and last.name in ("mark", "note") and not act.get("confirmed"):
        return [Act("unmark", {"card": last.get("card")} if last.name == "mark" else {"erase": True})]
    if act.name == "pick":
        return [_pick(talk, act)]
    if act.name == "cards":
        return _cards(talk, act, question)
    asked = question.acts[0] if question else None
    if asked and act.name in ("suggest", "accuse") and asked.name in (act.name, "accuse") and not act.get("formal"):
        return [_unconfirmed(asked).but(**talk.theory_in(act))]
    return [act]


def _yes(talk: Talk, act: Act, question: Question | None) -> Sequence[Act]:
    """A plain yes answers the open question. "Do that" takes the advice, even in the middle of one."""
    offer, talk.memory.offer = talk.memory.offer, ()
    if offer and not question and act.get("weak"):
        talk.ask("guess", *offer)
        raise Refused("")
    if offer and (act.get("as_advised") or not question):
        talk.memory.question = None if offer[0].name != "no" else question
        return offer
    if question and question.wants:
        raise Refused("not_yes_or_no")
    if question:
        talk.memory.question = None
        return question.acts
    if len(talk.view.showable) == 1:
        return [Act("show")]
    raise Refused("no_question")


def _no(talk: Talk, question: Question | None) -> Sequence[Act]:
    talk.memory.question, talk.memory.intent, talk.memory.offer = None, None, ()
    if question and question.kind == "watch":
        return [Act("skip")]
    kind = "accusation" if question and question.acts[0].name == "accuse" else "other"
    raise Refused("", said="cancelled.again" if question and question.kind == "again" else f"cancelled.{kind}")


def _pick(talk: Talk, act: Act) -> Act:
    showing = [Act("show", {"card": card}) for card in talk.view.showable]
    choices = [choice for choice in talk.memory.choices if choice.name == "load"] or showing or talk.memory.choices
    index: int = act.get("index")
    if not choices:
        raise Refused("no_choices")
    if not (index == -1 or 1 <= index <= len(choices)):
        raise Refused("no_such_choice", count=len(choices))
    choice = choices[index if index < 0 else index - 1]
    if act.get("numeral") and choice.name == "move" and choice.get("room"):
        talk.ask("guess", choice)  # after a throw, a bare number might be meant as steps
        raise Refused("")
    return choice


def _unconfirmed(act: Act) -> Act:
    return Act(
        act.name,
        {
            slot: value
            for slot, value in act.slots.items()
            if slot not in ("confirmed", "again", "steps", "onward", "nearest")
        },
    )


def _amended(act: Act, cards: Sequence[str]) -> Act | None:
    """The act with these cards in it, if it has a slot for each."""
    kinds = [KIND_OF[card] for card in cards]
    if act.name in CARD_SLOT and len(cards) == 1:
        return _unconfirmed(act).but(card=cards[0])
    if len(set(kinds)) == len(kinds) and set(kinds) <= set(KIND_SLOTS.get(act.name, ())):
        return _unconfirmed(act).but(**dict(zip(kinds, cards, strict=True)))
    return None


def _cards(talk: Talk, act: Act, question: Question | None) -> Sequence[Act]:
    wanted = question.wants if question else ""
    slot = act.get("kind_meant") or (wanted if wanted in KINDS else "card")
    cards = [card for value in act.get("cards") if (card := talk.card(Act("", {**act.slots, slot: value}), slot))]
    if not cards:
        raise Refused("which_card")
    if question and question.kind == "guess" and len(question.acts) > 1:
        _amend_guess(talk, question.acts, cards)
    if question and (amended := _amended(question.acts[0], cards)):
        return [amended]
    last = talk.memory.last_act
    if act.get("instead") and last and (amended := _amended(last, cards)):
        if last.get("done"):
            talk.ask("instead", Act("undo", {"confirmed": True}), amended.but(done=False))
            raise Refused("")
        return [Act("unmark", last.slots), amended] if last.name == "mark" else [amended]
    if question and question.wants:
        raise Refused("wrong_kind", cards=cards)
    return [_by_the_moment(talk, cards, asked=bool(act.get("asked")))]


def _amend_guess(talk: Talk, guess: Sequence[Act], cards: Sequence[str]) -> None:
    """Of several acts that were guessed at, the last that can take the cards does so, and all are offered again."""
    for index, act in reversed(list(enumerate(guess))):
        if amended := _amended(act, cards):
            talk.ask("guess", *guess[:index], amended, *guess[index + 1 :])
            raise Refused("")


def _by_the_moment(talk: Talk, cards: list[str], asked: bool) -> Act:
    """Bare names answer the prompt: a card to show, a room to go to, or a theory."""
    kinds = {KIND_OF[card] for card in cards}
    my_turn = talk.public.awaited == talk.me
    if len(kinds) < len(cards) or (talk.view.showable and len(cards) > 1):
        raise Refused("one_at_a_time", cards=cards)
    if asked and len(cards) == 1:
        last = talk.memory.last_act
        followed_up = (
            _amended(last, cards) if last and last.name in ("where", "why", "reach", "holdings", "history") else None
        )
        return followed_up or Act("about", {"card": cards[0]})
    if talk.view.showable:
        return Act("show", {"card": cards[0]})
    if my_turn and kinds == {"room"} and talk.public.phase in (Phase.TURN, Phase.MOVE):
        if talk.memory.last_act and talk.memory.last_act.name in ABOUT_A_CARD:
            talk.ask("guess", Act("move", {"room": cards[0]}))  # it may be one more question
            raise Refused("")
        return Act("move", {"room": cards[0]})
    if len(cards) > 1 or (my_turn and talk.public.may_suggest):
        return Act("suggest", {KIND_OF[card]: card for card in cards})
    return Act("about", {"card": cards[0]})
