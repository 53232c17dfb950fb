"""What is sent to a client. All of it comes from that client's own seat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from parlour.narration.line import Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.server.house import cast_of
from parlour.server.limits import TurnedAway
from parlour.server.party import Party
from parlour.server.scene import scene_of
from parlour.server.state import Member
from parlour.wire import Porch, Refusal, Update


def update(party: Party, member: Member, lines: Sequence[Line], is_a_page: bool, reply: str = "") -> Update:
    seat, outcome = party.seat_of(member), dict(member.replies.get(reply, {"understood": True}))
    leaving = outcome.pop("leaving", False)
    status, bar = _status(party, member)
    return Update(
        lines=for_a_client(lines, is_a_page),
        last=member.lines,
        code=party.invitation.code,
        invitation=party.invitation.link,
        suspect=member.suspect,
        edition=seat.public.edition.name,
        preferences=seat.preferences,
        status=status | outcome,
        bar=bar,
        reply=reply,
        leaving=leaving,
        scene=scene_of(seat) if is_a_page else None,
    )


def for_a_client(lines: Sequence[Line], is_a_page: bool) -> list[Line]:
    return [replace(line, picture=()) if is_a_page else replace(line, chart=None) for line in lines]


def _status(party: Party, member: Member) -> tuple[dict[str, Any], str]:
    seat = party.seat_of(member)
    if not member.is_dealt_in:
        awaiting = "answer" if seat.dialogue.question else "wait"
        return {"awaiting": awaiting}, Wording(seat.preferences.lang)(message("status.gathering"))
    status = party.table.status(seat.me)
    waits = status.awaiting not in ("answer", "over") and seat.public.awaited != seat.me
    return status.to_json() | ({"awaiting": "wait"} if waits else {}), status.bar


def porch(party: Party, language: str) -> Porch:
    box = party.box
    people = [(member.preferences.name, box.seat_of(member.suspect)) for member in party.members]
    return Porch(cast_of(box, language), party.free_suspects, people, party.host.is_dealt_in)


def refusal(turned_away: TurnedAway, language: str, reply: str = "") -> Refusal:
    said = message(f"turned_away.{turned_away.cause}", **turned_away.slots)
    return Refusal(turned_away.cause, Wording(language)(said), reply)
