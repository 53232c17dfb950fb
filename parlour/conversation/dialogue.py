"""Works through the acts of one line, stopping at the first that fails or needs a choice."""

from collections.abc import Callable, Mapping, Sequence

from parlour.conversation import advice, moving, notebook, reasoning, theories, whereabouts
from parlour.conversation.messages import describe
from parlour.conversation.prompts import example
from parlour.conversation.replies import REPLIES, meant_by
from parlour.conversation.talk import Handler, Talk
from parlour.language.acts import MOVES, QUESTIONS, Act, Reading
from parlour.language.reader import LONGEST_LINE
from parlour.rules.actions import Refused
from parlour.rules.cards import KINDS

HANDLERS = {
    name: handler
    for module in (moving, theories, whereabouts, notebook, reasoning, advice)
    for name, handler in module.HANDLERS.items()
}
QUOTED = 60  # characters of the player's own words that are said back


def hear(current: Callable[[], Talk], reading: Reading, housekeeping: Mapping[str, Handler]) -> bool:
    """Returns whether all went smoothly. `housekeeping` has the acts that reach beyond one seat.

    Those may put another game on the table in mid-line, so the `current` talk is asked for at each act.
    """
    talk = current()
    # A guess would take the place of the open question, which an answer does not.
    in_passing = talk.memory.question and all(act.name in QUESTIONS for act in reading.guess)
    if acts := reading.acts or (reading.guess if in_passing else ()):
        return _carry_out(current, list(acts), {**HANDLERS, **housekeeping})
    if reading.why_not == "empty":
        return False
    talk.memory.offer = ()
    if reading.guess and not _is_idle_guess(talk, reading.guess[0]):
        _offer_guess(talk, reading.guess)
        return False
    key = reading.why_not or ("unsure" if reading.guess else "words" if reading.words else "sense")
    talk.say(f"lost.{key}", words=reading.words[:QUOTED], limit=LONGEST_LINE, example=example(talk))
    return not talk.memory.question


def _offer_guess(talk: Talk, guess: Sequence[Act]) -> None:
    """As what it would come to at this moment: "the rope" may complete an accusation, or be a card to show."""
    try:
        first = meant_by(talk, guess[0]) if guess[0].name in ("cards", "pick", "suggest", "accuse") else guess[:1]
        talk.ask("guess", *(_spelled_out(talk, act) for act in (*first, *guess[1:])))
    except Refused as refused:
        _explain(talk, refused)


def _explain(talk: Talk, refused: Refused) -> None:
    if key := refused.details.get("said") or (refused.reason and f"refused.{refused.reason}"):
        talk.say(str(key), **refused.details)


def _spelled_out(talk: Talk, act: Act) -> Act:
    """With its pronouns resolved, so that the player hears just what they would agree to."""
    if act.get("again"):
        act = act.but(room=talk.view.room if act.name == "suggest" and act.get("room") == "same" else act.get("room"))
    slots = {slot: talk.card(act, slot) if slot in (*KINDS, "card") else value for slot, value in act.slots.items()}
    return Act(act.name, {slot: value for slot, value in slots.items() if value is not None})


def _is_idle_guess(talk: Talk, guess: Act) -> bool:
    """ "Did you mean yes?" helps nobody: the open question is put again instead."""
    return guess.name in ("yes", "no") or (guess.name == "cannot_show" and not talk.view.showable)


def _carry_out(current: Callable[[], Talk], acts: list[Act], handlers: Mapping[str, Handler]) -> bool:
    turn = current().public.turn
    while acts:
        talk, act = current(), acts.pop(0)
        question = talk.memory.question
        try:
            act, *more = meant_by(talk, act)
            acts[:0] = more
            if act.name in REPLIES:  # a guess that has been agreed to may itself be a reply
                acts.insert(0, act)
                continue
            if act.name == "end_turn" and talk.public.turn != turn:
                continue  # it has already ended by itself
            _perform(talk, act, handlers[act.name])
        except Refused as refused:
            _explain(talk, refused)
            _leave_undone(talk, acts)
            return False
        fell_short = act.name == "move" and acts and acts[0].name == "suggest" and talk.memory.goal
        if fell_short:
            talk.memory.intent = acts[0].but(room=talk.memory.goal)
            talk.memory.theory = talk.theory_in(talk.memory.intent)
        if fell_short or (talk.memory.question and talk.memory.question is not question):
            _leave_undone(talk, acts)
            return False
    return True


def _perform(talk: Talk, act: Act, handler: Handler) -> None:
    memory, events = talk.memory, len(talk.view.log)
    if act.name in MOVES or (memory.question and memory.question.acts[0].name == act.name) or _is_passing(talk):
        memory.question = None
    if act.name not in ("why", "repeat"):
        memory.offer = ()
    memory.mention(*(act.get(slot) for slot in ("suspect", "weapon", "room", "card")))
    try:
        handler(talk, act)
    finally:
        if act.name not in ("why", "repeat"):
            memory.last_act = act.but(done=act.name in MOVES and len(talk.view.log) > events)


def _is_passing(talk: Talk) -> bool:
    """A guess lapses as soon as the player says something else."""
    return talk.memory.question is not None and talk.memory.question.kind == "guess"


def _leave_undone(talk: Talk, acts: Sequence[Act]) -> None:
    if acts:
        talk.say("undone", acts=[describe(act) for act in acts])
