"""Taking back, starting again, watching the others, and leaving."""

from dataclasses import replace
from typing import Any

from parlour.conversation.talk import Talk
from parlour.host import Host
from parlour.language.acts import Act, Reading
from parlour.rules.actions import Refused
from parlour.rules.cards import SUSPECTS
from parlour.rules.events import Rolled


def as_one_new_game(reading: Reading) -> Reading:
    """ "Start again, on hard, and I'll be Plum" asks once and deals once."""
    starts = [act for act in reading.acts if act.name in ("new_game", "play_as")]
    if not starts or reading.acts[-1].name not in ("new_game", "play_as", "option"):
        return reading
    slots = {slot: value for act in starts for slot, value in act.slots.items()}
    others = [act.but(for_next=True) if act.name == "option" else act for act in reading.acts if act not in starts]
    return replace(reading, acts=(*others, Act(starts[0].name if len(starts) == 1 else "new_game", slots)))


def would_lose_something(host: Host) -> bool:
    session = host.session
    return session.is_begun and not (session.is_over or session.all_are_out) and host.kept != session.progress


def stop_if_shared(host: Host) -> None:
    """The rest of the line must not be played for whoever has the first turn."""
    if len(host.session.talks) > 1:
        raise Refused("")


def undo(host: Host, talk: Talk, act: Act) -> None:
    session = host.session
    if session.last_mover() != talk.me:
        raise Refused("others_have_moved" if session.moves else "nothing_to_undo")
    revealed = session.last_move_revealed_something(talk.me)
    if revealed and len(session.talks) > 1:
        raise Refused("undo_reveals")
    thrown_since = any(
        isinstance(event, Rolled) and event.seat == talk.me for event in session.since_last_move(talk.me)
    )
    if (revealed or thrown_since) and not talk.confirmed(act, "undo" if revealed else "undo_before_throw"):
        return
    host.flush()
    session.undo(talk.me)
    talk.say("table.undone")


def new_game(host: Host, talk: Talk, act: Act) -> None:
    people, changes = list(host.session.talks), dict[str, Any]()
    if (suspect := talk.card(act, "suspect")) and suspect != talk.me:
        if suspect in people:
            raise Refused("seat_taken", suspect=suspect)
        changes["people"] = [suspect if seat == talk.me else seat for seat in people]
    if act.get("opponents") is not None:
        fewest, most = max(0, 2 - len(people)), len(SUSPECTS) - len(people)
        if not fewest <= act.get("opponents") <= most:
            raise Refused("opponents", fewest=fewest, most=most)
        changes["opponents"] = act.get("opponents")
    if not would_lose_something(host) or talk.confirmed(act, "new_game"):
        host.settings.people, host.settings.opponents = people, len(host.session.table.levels)
        host.open_another(**changes)
        stop_if_shared(host)


def play_as(host: Host, talk: Talk, act: Act) -> None:
    suspect = talk.card(act, "suspect")
    if not suspect:
        talk.ask("which_suspect", act)
    elif suspect == talk.me:
        talk.say("table.already_you", suspect=suspect)
    else:
        new_game(host, talk, act)


def watch(host: Host, talk: Talk, act: Act) -> None:
    session = host.session
    if not session.all_are_out or session.is_over:
        raise Refused("game_over" if session.is_over else "still_playing")
    talk.memory.question = None
    if act.name == "watch":
        session.settle(until_turn=talk.public.turn + len(session.table.levels))


def skip(host: Host, talk: Talk, act: Act) -> None:
    watch(host, talk, act)
    host.flush()
    host.session.settle()
    talk.memory.heard = max(talk.memory.heard, len(talk.view.log) - 2)  # the last accusation, and the win


def leave(host: Host, talk: Talk, act: Act) -> None:
    safe = host.venue.autosave and not host.warned
    if safe or not would_lose_something(host) or talk.confirmed(act, "quit"):
        talk.say("table.goodbye_saved" if safe and not host.session.is_over else "table.goodbye")
        host.leaving = True


HANDLERS = {"undo": undo, "new_game": new_game, "play_as": play_as, "watch": watch, "skip": skip, "quit": leave}
