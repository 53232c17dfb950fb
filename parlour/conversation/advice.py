"""Help with the rules, and hints from the player's own view."""

from dataclasses import asdict
from random import Random

from parlour.bots.adviser import Adviser
from parlour.conversation.messages import message
from parlour.conversation.prompts import example
from parlour.conversation.reasoning import percent
from parlour.conversation.talk import Handler, Talk
from parlour.deduction.odds import chance_of
from parlour.language.acts import Act
from parlour.rules.actions import Accuse, Move, Passage, Roll, Show, Suggest
from parlour.rules.board import distances_to
from parlour.rules.cards import KINDS, Theory
from parlour.rules.state import Phase

# For a question such as "do I have to?", which names no rule.
RULE_OF_THE_MOMENT = {Phase.CARD: "showing", Phase.SUGGESTION: "suggest", Phase.MOVE: "moving", Phase.END: "accuse"}


def rules(talk: Talk, act: Act) -> None:
    options, topic = talk.public.options, act.get("topic") or RULE_OF_THE_MOMENT.get(talk.public.phase, "now")
    if topic == "now":
        talk.tell(example(talk, "can"))
    facts = {
        "two_dice": options.dice == 2,
        "highest": options.first == "highest",
        "seats": talk.whom(talk.public.seats),
    }
    talk.say(f"rules.{topic}", **asdict(options), **facts, **{f"{kind}s": cards for kind, cards in KINDS.items()})


def hint(talk: Talk, act: Act) -> None:
    if talk.public.phase is Phase.OVER or talk.public.awaited != talk.me:
        talk.tell(example(talk, "can"))
        return
    adviser = Adviser(talk.view, Random(0))
    question = talk.memory.question
    if (act.get("accusing") or (question and question.kind == "accuse")) and not adviser.odds.solution():
        named = act.get("accusing") if isinstance(act.get("accusing"), dict) else {}
        asked = {**(question.acts[0].slots if question else {}), **named}
        likeliest = adviser.odds.likeliest()._asdict()
        theory = Theory(*(talk.card(Act("", asked), kind) or likeliest[kind] for kind in KINDS))
        talk.say("hint.not_yet", chance=percent(chance_of(theory, talk.knowledge)), **theory._asdict())
        if question:
            talk.memory.offer = (Act("no"),)
            return
    advised = _advise(talk, adviser)
    talk.memory.mention(*advised.slots.values())
    talk.memory.offer = (advised,)
    talk.say("hint.offer")


def _advise(talk: Talk, adviser: Adviser) -> Act:
    match adviser.decide():
        case Show(card):
            again = any(answer.card == card and answer.seat == talk.public.player for answer in talk.view.answers)
            talk.say("hint.show_again" if again else "hint.show", card=card, asker=talk.public.player)
            return Act("show", {"card": card})
        case Accuse(theory):
            chance = chance_of(theory, talk.knowledge)
            talk.say("hint.accuse" if chance == 1 else "hint.gamble", chance=percent(chance), **theory._asdict())
            talk.memory.theory = theory._asdict()
            return Act("accuse", theory._asdict())
        case Suggest(theory):
            tested = [card for card in theory if 0 < adviser.odds.chance(card) < 1]
            talk.say("hint.suggest", cards=tested or list(theory), **theory._asdict())
            if blockers := [card for card in theory if card in talk.view.hand]:
                talk.say("hint.blockers", cards=blockers)
            talk.memory.theory = theory._asdict()
            return Act("suggest", theory._asdict())
        case Roll() | Passage() | Move() as action:
            room = adviser.destination(action)
            chance = adviser.odds.chance(room)
            key = (
                "hint.go_open"
                if 0 < chance < 1
                else "hint.go_quiet"
                if chance or room in talk.view.hand
                else "hint.go_near"
            )
            steps = distances_to(room)[talk.view.place]
            way = message("hint.by_passage") if isinstance(action, Passage) else message("hint.on_foot", steps=steps)
            talk.say(key, room=room, chance=percent(chance), way=way)
            return Act("passage") if isinstance(action, Passage) else Act("move", {"room": room})
    talk.say("hint.end_turn")
    return Act("end_turn")


HANDLERS: dict[str, Handler] = {"help": rules, "hint": hint}
