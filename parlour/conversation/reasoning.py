"""Reasoning on request: the odds, the why of a certainty, and the look back over a finished game."""

from collections.abc import Iterator

from parlour.conversation.messages import Message, message
from parlour.conversation.notebook import entry
from parlour.conversation.talk import Handler, Talk
from parlour.deduction.knowledge import Fact, Holds, HoldsOne, Lacks
from parlour.deduction.odds import chance_of, odds
from parlour.deduction.proof import Proof, explain, first_known
from parlour.deduction.propagation import Step
from parlour.language.acts import Act
from parlour.rules.actions import Refused
from parlour.rules.cards import CARDS, ENVELOPE, KIND_OF, KINDS
from parlour.rules.events import Accused, Answered


def percent(share: float) -> Message:
    """Rounding must not turn a doubt into a certainty."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return message("part.percent_under" if share < 0.5 else "part.percent_over")
    return message("part.percent", percent=round(100 * share))


def likelihood(talk: Talk, act: Act) -> None:
    if talk.view.envelope:
        talk.say("event.envelope", **talk.view.envelope._asdict())
        return
    known = odds(talk.knowledge)
    theory, parts = known.likeliest(), []
    talk.memory.theory = theory._asdict()
    talk.memory.mention(*reversed(theory))
    for kind, cards in KINDS.items():
        best = [card for card in cards if known.chance(card) == max(map(known.chance, cards))]
        parts.append(message(f"odds.{kind}", cards=best, chance=percent(known.chance(best[0])), tied=len(best) > 1))
    talk.say("odds.words", parts=parts, picture="odds", chances={card: known.chance(card) for card in CARDS})
    chance = chance_of(theory, talk.knowledge)
    talk.say("odds.certain" if chance == 1 else "odds.best", chance=percent(chance), **theory._asdict())


def why(talk: Talk, act: Act) -> None:
    known, last = odds(talk.knowledge), talk.memory.last_act
    card = talk.card(act, "card")
    if not card and talk.view.hands and not (last and last.get("card")):
        review(talk, act)
        return
    if not card and last and last.name == "hint" and not known.solution():
        talk.say("why.hint")
        return
    if not card and last and last.name in ("odds", "hint"):
        cards = [card for card in known.likeliest() if known.holder(card)]
        if len(cards) < len(KINDS):
            talk.say("why.odds", deals=known.deals)
    elif card := card or next(iter(talk.memory.mentioned), None):
        cards = [card]
    else:
        talk.ask("which_card", Act("why"))
        return
    for card in cards:
        if proof := explain(talk.knowledge, card):
            talk.say("why.proof", parts=list(_worded(talk, proof)))
        else:
            holders = talk.whom(holder for holder in talk.knowledge.holders if known.chance(card, holder))
            talk.say("why.open", card=card, holders=holders, chance=percent(known.chance(card)))


def _worded(talk: Talk, proof: Proof) -> Iterator[Message]:
    steps = [link for link in proof.chain if isinstance(link, Step)]
    counted = proof.conclusion.rule == "counting"
    mine = [
        card
        for card in talk.view.hand
        if counted or any(step.card == card and step.rule == "hand" and step.holds for step in steps)
    ]
    if mine:
        yield message("notebook.holds", holder=talk.who(talk.me), cards=mine)
    for link in proof.chain:
        if isinstance(link, Fact):
            cited = [step.card for step in steps if link in step.grounds and isinstance(link, Lacks) and not counted]
            yield _cited(talk, link, cited or list(link.cards))
        elif link.rule not in ("hand", "seen", "passed", "elsewhere"):
            key = f"proof.{link.rule}" + "_envelope" * (link.holder == ENVELOPE) + "_not" * (counted and not link.holds)
            yield message(
                key,
                holder=link.holder,
                card=link.card,
                kind=KIND_OF[link.card],
                size=talk.public.sizes.get(link.holder),
            )


def _cited(talk: Talk, fact: Fact, cards: list[str]) -> Message:
    key = {Holds: "seen", Lacks: "passed", HoldsOne: "showed_one"}.get(type(fact), "wrong")
    return message(
        f"proof.{key}", holder=talk.who(fact.holder), asker=talk.who(fact.asker), cards=cards, turn=fact.turn
    )


def certainties(talk: Talk) -> dict[str, str | None]:
    """The cards that reasoning alone has placed, or has cleared without finding their holder."""
    known, seen = odds(talk.knowledge), talk.knowledge.seen()
    return {
        card: known.holder(card)
        for card in CARDS
        if card not in seen and (known.holder(card) or not known.chance(card))
    }


def announce(talk: Talk, news: dict[str, str | None]) -> None:
    parts = []
    for holder in (*talk.knowledge.holders, None):
        if cards := [card for card in news if news[card] == holder]:
            parts.append(message("notebook.holds" if holder else "deduced.cleared", holder=holder, cards=cards))
    if parts:
        talk.say("deduced.news", parts=parts)
        talk.memory.mention(*sorted(news, key=lambda card: news[card] == ENVELOPE))


def review(talk: Talk, act: Act) -> None:
    if not talk.view.hands:
        raise Refused("not_over")
    for seat, cards in talk.view.hands.items():
        talk.say("review.hand", seat=talk.who(seat), cards=cards)
    turn = first_known(talk.knowledge)
    if turn is None:
        known = odds(talk.knowledge)
        talk.say("review.never", cards=[card for card in talk.view.envelope or () if not known.holder(card)])
        return
    clues = [event for event in talk.view.log if isinstance(event, Answered | Accused) and event.turn == turn]
    talk.say(
        "review.known",
        turn=turn,
        clues=[entry(talk, clue) for clue in clues if not (isinstance(clue, Accused) and clue.right)],
    )


HANDLERS: dict[str, Handler] = {"odds": likelihood, "why": why, "review": review}
