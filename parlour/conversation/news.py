"""What the house says unasked: the opening, a recap, tips, new certainties and the close."""

from collections.abc import Iterator

from parlour.conversation import reasoning
from parlour.conversation.messages import Message, message
from parlour.conversation.notebook import contradicted_marks, entry
from parlour.conversation.prompts import example, moment
from parlour.conversation.talk import Talk
from parlour.conversation.whereabouts import located
from parlour.language.acts import Act
from parlour.rules.events import Answered
from parlour.rules.state import Public

RECAPPED = 2  # suggestions
# A tip comes once, at its moment, when the player has made at least so many suggestions.
TIPS = (
    ("turn", 0, "moving"),
    ("suggestion", 0, "suggesting"),
    ("card", 0, "showing"),
    ("turn", 1, "notebook"),
    ("turn", 3, "hint"),
    ("turn", 5, "accusing"),
    ("end", 1, "unanswered"),
)


def scene(public: Public) -> Iterator[Message]:
    yield message("opening.scene")
    if public.contest:
        yield message(
            "opening.contest",
            throws=[message("part.throw", seat=seat, throw=total) for seat, total in public.contest],
            seat=public.player,
        )


def introduction(talk: Talk) -> Iterator[Message]:
    yield message("opening.you", suspect=talk.me, others=talk.public.after(talk.me))
    yield message("opening.hand", cards=talk.view.hand)


def recap(talk: Talk) -> Iterator[Message]:
    yield message(
        "opening.resumed", suspect=talk.me, turn=talk.public.turn, place=located(talk.view.place), cards=talk.view.hand
    )
    heard = [answer for answer in talk.view.answers if answer in talk.view.log[: talk.memory.heard][-20:]]
    yield from (entry(talk, answer) for answer in heard[-RECAPPED:])


def _is_new(talk: Talk, news: str) -> bool:
    if news in talk.memory.announced:
        return False
    talk.memory.announced.append(news)
    return True


def tip(talk: Talk) -> Iterator[Message]:
    now, shown = moment(talk), sum(answer.seat == talk.me for answer in talk.view.answers)
    due = (name for when, least, name in TIPS if when == now and shown >= least)
    if now == "end" and not (isinstance(last := talk.view.log[-1], Answered) and not last.shower):
        return
    is_fresh_moment = talk.memory.heard < len(talk.view.log) or not talk.memory.announced
    if is_fresh_moment and (name := next((name for name in due if _is_new(talk, f"tip {name}")), None)):
        yield message(f"tip.{name}", **example(talk).slots)


def tell_news(talk: Talk) -> None:
    if talk.view.envelope:
        return
    for card in sorted(contradicted_marks(talk)):
        if _is_new(talk, f"mark {card} {talk.memory.marks[card]}"):
            talk.say("notebook.contradiction", card=card)
    if talk.table.deduces:
        found = {
            card: holder
            for card, holder in reasoning.certainties(talk).items()
            if _is_new(talk, f"sure {card} {holder}")
        }
        reasoning.announce(talk, found)


def close(talk: Talk, taken_back: int) -> None:
    if _is_new(talk, f"over {talk.public.turn} {taken_back}"):
        if taken_back:
            talk.say("opening.taken_back", count=taken_back)
        reasoning.review(talk, Act("review"))
        talk.ask("again", Act("new_game"))
