"""Works through the intents of one line, stopping at the first that is refused or needs an answer."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from itertools import takewhile
from textwrap import shorten

from parlour.intents.advice import Help
from parlour.intents.choosing import Choose
from parlour.intents.consent import No, Yes
from parlour.intents.describing import room_described
from parlour.intents.follow_ups import Briefly
from parlour.intents.moving import Move, Roll, obvious_room
from parlour.intents.notebook import About, Holdings, tell_what_bears_on
from parlour.intents.preferences import Option, Start, with_one_deal
from parlour.intents.puzzles import in_a_puzzle
from parlour.intents.questions import Question, world_of
from parlour.intents.replies import on_offer
from parlour.intents.saving import Load
from parlour.intents.slots import OnTheory
from parlour.intents.theories import Accuse, CannotShow, EndTurn, Resign, Show, Suggest
from parlour.intents.watching import Watch
from parlour.language.questions.context import Context
from parlour.language.reader import read
from parlour.language.reading import LONGEST_LINE, Moment, Reading
from parlour.queries.answers import answer
from parlour.rules.actions import Refused
from parlour.rules.cards import KINDS
from parlour.rules.events import Moved, Rolled, Suggested
from parlour.rules.state import Phase
from parlour.seat.examples import example, situation, stage
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, Refuse, When, Who, refuse
from parlour.seat.seat import Seat

QUOTED = 60  # characters of the player's own words that are said back
CARD_SLOTS = (*KINDS, "card")
MOVES = ("roll", "move", "passage", "cards")
AWAITED = {  # what would answer the prompt, in each situation
    "turn": MOVES,
    "move": MOVES,
    "here": (*MOVES, "suggest", "stay"),
    "suggestion": ("suggest", "cards"),
    "name": ("suggest", "accuse", "cards"),
    "card": ("show", "cards"),
    "puzzle": ("accuse", "suggest", "cards"),
    "end": ("end_turn", "accuse"),
}


def read_for(seat: Seat, text: str) -> Reading:
    return read(text, seat.preferences.lang, seat.deck, moment_of(seat))


def moment_of(seat: Seat) -> Moment:
    question, choices, last = seat.dialogue.question, on_offer(seat), seat.dialogue.last
    return Moment(
        times=frozenset(filter(seat.may, When)),
        is_answered=bool(last and last.cost is Cost.FREE) and not (question and not question.is_at_the_end),
        situation=stage(seat),
        awaits_yes_or_no=bool(seat.dialogue.offer or (question and not question.wants)),
        awaits_a_name=bool(question and question.wants),
        is_final=bool(question and isinstance(question.intent, Accuse | Resign)),
        choices=len(choices),
        names=tuple(choice.name for choice in choices if isinstance(choice, Load) and choice.name),
        cards=_cards_on_offer(seat),
        awaited=AWAITED.get(situation(seat), ()),
        is_saved=None if seat.is_guest else partial(_is_saved, seat),
        people=tuple((each.name, each.suspect) for each in seat.table.company.others) if seat.table.company else (),
        is_gathering=seat.is_gathering,
        has_pieces=len(seat.pieces) > 1,
        context=_context(seat),
    )


def _is_saved(seat: Seat, name: str) -> bool:
    try:
        return seat.table.is_saved(name)
    except Refused:
        return False


def _cards_on_offer(seat: Seat) -> tuple[str, ...]:
    question, deck = seat.dialogue.question, seat.deck
    if question and question.wants in deck.kinds:
        return tuple(deck.kinds[question.wants])
    if seat.public.phase is Phase.SUGGESTION and seat.public.player == seat.me:
        return (*deck.suspects, *deck.weapons)
    return tuple(card for choice in on_offer(seat) for slot in CARD_SLOTS if (card := getattr(choice, slot, None)))


def _context(seat: Seat) -> Context:
    dialogue, last, answers = seat.dialogue, seat.dialogue.last, seat.view.answers
    is_spoken_of = len(dialogue.theory) == len(KINDS) and last and last.cost is Cost.FREE
    theory = [dialogue.theory[kind] for kind in KINDS] if is_spoken_of else answers[-1].theory if answers else ()
    if not isinstance(last, Question):
        return Context(seat.view, [*_just_heard(seat), *dialogue.mentioned], theory=theory, rounds=seat.rounds)
    result = answer(world_of(seat), last.query)
    return Context(seat.view, dialogue.mentioned, last.query, result.found, result.turns, theory, seat.rounds)


def _just_heard(seat: Seat) -> list[str]:
    """Those who have spoken since the player last did, the latest first. "He" is one of them."""
    last, askers = seat.dialogue.last, (each.seat for each in reversed(seat.view.log) if isinstance(each, Suggested))
    since = list(takewhile(lambda asker: asker != seat.me, askers))
    return since[: 1 if seat.view.showable else 0] if last and last.cost is Cost.FREE else since


def converse(seat: Seat, reading: Reading) -> bool:
    """Returns whether all went smoothly."""
    question = seat.dialogue.question
    if question and isinstance(question.intent, Accuse | Resign) and _is_a_stray_word(reading):
        reading = Reading()
    # A guess would take the place of the open question, which an answer does not.
    in_passing = question and question.kind != "guess" and all(intent.cost is Cost.FREE for intent in reading.guess)
    if intents := reading.intents or (reading.guess if in_passing else ()):
        is_smooth = _carry_out(seat, with_one_deal(intents))
        if reading.intents and reading.words:
            seat.say("_".join(filter(None, ["lost.left", reading.why_not])), words=reading.words[:QUOTED])
        if reading.offer and not any(value is False for value in seat.answers):
            _offer(seat, reading.offer)
        return is_smooth
    if reading.why_not == "empty":
        return bool(question and question.kind == "watch") and _carry_out(seat, [Watch()])
    if question and not question.wants and any(isinstance(each, Yes) for each in reading.guess):
        seat.say("lost.plain_yes")
        return False
    seat.dialogue.offer = ()
    if question and question.kind == "guess" and (reading.guess or reading.why_not == "negation"):  # that turns it down
        seat.dialogue.question, seat.dialogue.refused, question = None, question.intents, None
    if reading.guess and not _is_idle_guess(seat, reading.guess[0]):
        guess = _guess(seat, reading.guess)
        if not (isinstance(guess, Ask) and guess.intents == seat.dialogue.refused):
            if reading.why_not == "part":
                seat.say("lost.part", words=reading.words[:QUOTED])
            _conclude(seat, guess)
            return False
    if reading.names is not None and tell_what_bears_on(seat, reading.names):
        return not question
    key = reading.why_not or ("unsure" if reading.guess else "words" if reading.words else "sense")
    words, instead = shorten(reading.words, QUOTED, placeholder="…"), example(seat)
    seat.feed.is_idle = True
    seat.say(f"lost.{key}", words=words, limit=LONGEST_LINE, example=instead)
    if situation(seat) in ("turn", "move") and not key.startswith("question"):
        seat.mention(instead.slots["room"])  # for "there, then"
    return not question


def _is_a_stray_word(reading: Reading) -> bool:
    """Such as "left" or "go", which is likelier a yes or a no that was misheard."""
    moves = [each for each in (*reading.intents, *reading.guess) if isinstance(each, Move)]
    return any(each == Move() or (len(each.steps) == 1 and each.steps[0][1] is None) for each in moves)


def _offer(seat: Seat, intents: tuple[Intent, ...]) -> None:
    """After "nearest room", a yes goes to the room that was found."""
    if isinstance(intents[0], Choose):
        intents = seat.dialogue.choices if len(seat.dialogue.choices) == 1 else ()
    if intents := tuple(each for each in intents if not (isinstance(each, Option) and each.holds_for(seat))):
        seat.dialogue.offer = intents
        seat.say("reply.offer", acts=[intent.describe() for intent in intents])


def _guess(seat: Seat, guess: Sequence[Intent]) -> Outcome:
    """As what it would come to at this moment: "the rope" may complete an accusation, or be a card to show."""
    guess = with_one_deal(guess)
    meaning = guess[0].interpret(seat) or Done((guess[0],))
    if not isinstance(meaning, Done):
        return meaning
    first, *rest = (_spelled_out(seat, intent) for intent in (*meaning.instead, *guess[1:]))
    return Ask("room_to_go", first, wants="room") if first == Move() and not rest else Ask("guess", first, tuple(rest))


def _spelled_out(seat: Seat, intent: Intent) -> Intent:
    """With its pronouns resolved, so that the player hears just what they would agree to."""
    if isinstance(intent, OnTheory):
        return intent.but(**dict.fromkeys(KINDS) | intent.named(seat))
    if isinstance(intent, Move) and intent.is_described:
        with suppress(Refused):
            return Move(room=room_described(seat, intent.way or "nearest", intent.among))
    elif isinstance(intent, Move) and not (intent.room or intent.steps or intent.way):
        return intent.but(room=obvious_room(seat))
    slots, pronoun = intent.to_json(), getattr(intent, "pronoun", None)
    return intent.but(**{slot: seat.card(slots[slot], slot, pronoun) for slot in CARD_SLOTS if slot in slots})


def _is_idle_guess(seat: Seat, guess: Intent) -> bool:
    """ "Did you mean yes?" helps nobody, nor does a guess that has lost the cards or the rule that was meant."""
    if isinstance(guess, Suggest | Help | Holdings | About | Show) and len(guess.to_json()) == 1:
        return not (isinstance(guess, Show) and len(seat.view.showable) == 1)
    is_a_bare_step = isinstance(guess, Move) and any(count is None for _, count in guess.steps)  # "right, …"
    return is_a_bare_step or isinstance(guess, Yes | No) or (isinstance(guess, CannotShow) and not seat.view.showable)


def _carry_out(seat: Seat, intents: list[Intent]) -> bool:
    turn, start, is_smooth = seat.public.turn, len(seat.view.log), True
    while intents:
        intent = intents.pop(0)
        intent = intent.but(leads_on=True) if isinstance(intent, No | Briefly) and intents else intent
        if isinstance(intent, EndTurn) and seat.public.turn != turn:
            continue  # it has already ended by itself
        if isinstance(intent, Roll) and any(isinstance(each, Rolled | Moved) for each in seat.view.log[start:]):
            continue  # "yes, throw"
        if isinstance(intent, Show) and not seat.view.showable and len(seat.view.log) > start:
            continue  # "yes, let her see it"
        outcome = intent.interpret(seat) or _perform(seat, intent)
        _conclude(seat, outcome)
        if not isinstance(outcome, Done) or outcome.ends_line or _falls_short(seat, intent, intents):
            asked = outcome.intent.act() if isinstance(outcome, Ask) and isinstance(outcome.intent, Accuse) else ""
            if undone := [each.describe() for each in intents if each.act() != asked]:
                seat.say("undone", acts=undone)
            _keep_in_mind(seat, intents)
            return False
        intents[:0], is_smooth = outcome.instead, is_smooth and not outcome.prompts
        if sum(isinstance(each, Start) for each in intents) > 1:  # "yes, and I'll be Plum"
            intents = with_one_deal(intents)
    if seat.public.turn != turn and isinstance(plan := seat.dialogue.plan, Suggest) and not plan.room:
        seat.dialogue.plan = None  # it was for wherever this turn led
    return is_smooth


def _keep_in_mind(seat: Seat, undone: Sequence[Intent]) -> None:
    """For "the hall, then, and the same suggestion"."""
    for intent in (each for each in undone if isinstance(each, Suggest) and each.suspect and each.weapon):
        seat.dialogue.plan = seat.dialogue.plan or intent


def _conclude(seat: Seat, outcome: Outcome) -> None:
    if isinstance(outcome, Ask):
        seat.dialogue.question = outcome
    elif isinstance(outcome, Refuse):
        seat.tell(outcome.reason)


def _perform(seat: Seat, intent: Intent) -> Outcome:
    dialogue, events, preferences = seat.dialogue, len(seat.view.log), seat.preferences
    if dialogue.question and _supersedes(intent, dialogue.question):
        dialogue.question = None
    if isinstance(intent, Move) and dialogue.plan in dialogue.refused:
        dialogue.plan = None
    if not intent.in_passing:
        dialogue.offer = dialogue.refused = seat.pieces = ()
    seat.mention(*(getattr(intent, slot, None) for slot in CARD_SLOTS))
    try:
        with seat.as_curt_as_asked() if intent.cost is Cost.FREE else nullcontext():
            outcome = in_a_puzzle(intent, seat) or _as_allowed(seat, intent)
    except Refused as refused:
        outcome = refuse(refused.reason, **refused.details)
    if not intent.in_passing:
        is_a_move = intent.when is not When.ANY_TIME and len(seat.view.log) > events
        is_a_setting = intent.opposite() is not None and seat.preferences != preferences
        dialogue.last, dialogue.last_was_played = intent, is_a_move or is_a_setting
    return outcome


def _as_allowed(seat: Seat, intent: Intent) -> Outcome:
    seat.require(intent.when)
    return refuse("host_only") if intent.who is Who.HOST and seat.is_guest else intent.perform(seat)


def _supersedes(intent: Intent, question: Ask) -> bool:
    """A move drops the open question, and a guess lapses as soon as the player says something else."""
    if isinstance(intent, Yes | No):
        return False
    plays = intent.when not in (When.ANY_TIME, When.GAME_OVER)
    return plays or type(intent) is type(question.intent) or question.kind == "guess"


def _falls_short(seat: Seat, intent: Intent, rest: Sequence[Intent]) -> bool:
    """A suggestion for a room that the move did not reach waits until it is reached."""
    if not (isinstance(intent, Move) and seat.dialogue.goal and rest and isinstance(rest[0], Suggest)):
        return False
    seat.dialogue.plan = plan = rest[0].but(room=seat.dialogue.goal)
    seat.dialogue.theory = plan.named(seat)
    return True
