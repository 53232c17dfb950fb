"""What the house says unasked: the opening, a recap, tips, new certainties, the prompt and the close."""

from collections.abc import Collection, Iterator

from parlour.bots import LEVELS
from parlour.deduction.odds import odds
from parlour.intents.games import NewGame
from parlour.intents.marks import contradicted_marks
from parlour.intents.preferences import Option
from parlour.intents.puzzles import Resume, introduction, proof_of, result_of
from parlour.intents.reasoning import hands_and_hindsight
from parlour.intents.watching import Watch
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import Message, entry, located, message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import ENVELOPE
from parlour.rules.events import Answered
from parlour.rules.state import Phase
from parlour.seat.examples import example, situation
from parlour.seat.intent import Ask
from parlour.seat.seat import Seat
from parlour.table.prompts import prompt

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


def welcome(seat: Seat, is_new: bool) -> None:
    view = seat.view
    if puzzle := seat.table.puzzle:
        seat.tell(*introduction(*puzzle, seat))
        return
    if is_new:
        word = Wording(seat.preferences.lang, seat.deck, seat.style, manners=seat.manners)
        seat.feed.add(Line(NARRATOR, word(said), public=True) for said in _scene(seat))
        seat.say("opening.you", suspect=seat.me, others=view.public.after(seat.me))
        seat.say("opening.hand", cards=view.hand)
        return
    recap(seat)


def recap(seat: Seat) -> None:
    view = seat.view
    place = located(seat.board, view.place)
    seat.say("opening.resumed", suspect=seat.me, turn=view.public.turn, place=place, cards=view.hand)
    heard = [answer for answer in view.answers if answer in view.log[: seat.memory.told.events][-20:]]
    seat.tell(*(entry(seat.me, answer) for answer in heard[-RECAPPED:]))


def brief(seat: Seat, taken_back: int, prompting: bool, leaving: bool) -> None:
    """Tells the news, and asks for what comes next."""
    if not (seat.view.envelope or seat.is_puzzling):
        warn_of_marks(seat)
        announce_certainties(seat)
    if seat.public.phase is Phase.OVER:
        _close(seat, taken_back)
    elif seat.all_are_out and not seat.dialogue.question:
        seat.dialogue.question = Ask("watch", Watch())
    question = seat.dialogue.question
    if question and question.is_at_the_end and not seat.is_new(f"asked {question.kind} {taken_back}"):
        return  # it holds nothing up, so it is put only once
    if not leaving and (prompting or question or seat.view.showable):
        has_tips = seat.preferences.tips and seat.preferences.detail == "full" and not seat.table.puzzle
        seat.tell(*prompt(seat))
        if has_tips:
            _teach(seat)
            seat.tell(*_tip(seat))


def tips_heard(seat: Seat, but: Collection[str]) -> list[str]:
    """They are not given again in the next game."""
    return [each for each in seat.memory.told.once if each.startswith("tip ") and each not in but]


def _teach(seat: Seat) -> None:
    """What the words of the game mean, just after each is first heard."""
    for answer in seat.view.answers:
        heard = {"passing": answer.passed, "shown": answer.card and answer.seat == seat.me}
        for name in heard:
            if heard[name] and seat.is_new(f"tip {name}") and answer in seat.view.log[seat.memory.told.events :]:
                seat.tell_after(answer, message(f"tip.{name}"))


def _scene(seat: Seat) -> Iterator[Message]:
    public = seat.public
    yield seat.tale.opening()
    if public.contest:
        throws = [message("part.throw", seat=each, throw=total) for each, total in public.contest]
        yield message("opening.contest", throws=throws, seat=public.player)


def _tip(seat: Seat) -> Iterator[Message]:
    now, shown = situation(seat), sum(answer.seat == seat.me for answer in seat.view.answers)
    due = (name for when, least, name in TIPS if when == now and shown >= least)
    last = seat.view.log[-1] if now == "end" else None
    if last and not (isinstance(last, Answered) and not last.shower and {*last.theory}.isdisjoint(seat.view.hand)):
        return
    is_fresh_moment = seat.memory.told.events < len(seat.view.log) or not seat.memory.told.once
    if is_fresh_moment and (name := next((name for name in due if seat.is_new(f"tip {name}")), None)):
        yield message(f"tip.{name}", **example(seat).slots)
        yield from [message("tip.difference")] * (name == "suggesting")


def warn_of_marks(seat: Seat) -> None:
    for card in sorted(contradicted_marks(seat)):
        if seat.is_new(f"mark {card} {seat.notes.marks[card]}"):
            seat.say("notebook.contradiction", card=card)


def withdrawn_certainties(seat: Seat) -> list[str]:
    """The cards of which something was announced that no longer follows."""
    known, told = odds(seat.knowledge), (each.split()[1:] for each in seat.memory.told.once if each.startswith("sure "))
    return [card for card, holder in told if (known.chance(card) if holder == "None" else known.holder(card) != holder)]


def announce_certainties(seat: Seat) -> None:
    """The cards that reasoning alone has placed, or has cleared without finding their holder."""
    if seat.preferences.assist != "deduce":
        return
    known, seen = odds(seat.knowledge), seat.knowledge.seen()
    unseen = {card: known.holder(card) for card in seat.deck.cards if card not in seen}
    solved = {seat.deck.kind_of[card] for card in unseen if unseen[card] == ENVELOPE}  # the rest need no naming
    cleared = {card for card in unseen if not known.chance(card) and seat.deck.kind_of[card] not in solved}
    certain = ((card, holder) for card, holder in unseen.items() if holder or card in cleared)
    sure, told = {f"sure {card} {holder}": (card, holder) for card, holder in certain}, seat.memory.told
    news = dict(sure[each] for each in sure if each not in told.once)
    # What no longer follows, once something has been taken back, is news again if it comes to.
    told.once = [*(each for each in told.once if not each.startswith("sure ")), *sure]
    parts = [
        message("notebook.holds" if holder else "deduced.cleared", holder=holder, cards=cards)
        for holder in (*seat.knowledge.holders, None)
        if (cards := [card for card in news if news[card] == holder])
    ]
    if parts:
        seat.say("deduced.news", parts=parts)
        seat.mention(*sorted(news, key=lambda card: news[card] == ENVELOPE))


def _close(seat: Seat, taken_back: int) -> None:
    if not seat.is_new(f"over {seat.public.turn} {taken_back}"):
        return
    if puzzle := seat.table.puzzle:
        unsolved = [message("event.envelope", **puzzle[0].envelope._asdict())] * (not seat.public.winner)
        seat.tell(*unsolved, *proof_of(puzzle[0], seat), result_of(*puzzle))
        seat.dialogue.question = Ask("after_puzzle", Resume())
        return
    if taken_back:
        seat.say("opening.taken_back", count=taken_back)
    seat.tell(
        *hands_and_hindsight(seat), message("review.more" if seat.public.winner != seat.me else "review.more_won")
    )
    if seat.is_guest:
        seat.dialogue.question = None
        seat.say("party.rematch")
    else:
        seat.dialogue.question = _next_level(seat) or Ask("again", NewGame())


def _next_level(seat: Seat) -> Ask | None:
    levels = list(LEVELS)
    is_earned = seat.preferences.coach and seat.table.people == [seat.public.winner] and seat.table.level in levels[:-1]
    if not is_earned:
        return None
    return Ask("again_harder", Option(setting=levels[levels.index(seat.table.level) + 1]), (NewGame(),))
