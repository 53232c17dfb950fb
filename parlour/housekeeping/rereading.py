"""Hearing again what has been said."""

from parlour.conversation.talk import Talk
from parlour.host import Host
from parlour.language.acts import Act


def repeat(host: Host, talk: Talk, act: Act) -> None:
    host.reply += host.scrollbacks[talk.me].last_reply
    host.repeating = True


def step_through(host: Host, talk: Talk, act: Act) -> None:
    back = host.scrollbacks[talk.me]
    cursor = back.cursor + (-1 if act.name == "earlier" else 1)
    if 0 <= cursor < len(back.lines):
        back.cursor = cursor
        host.reply.append(back.lines[cursor])
    else:
        talk.say(f"table.no_{act.name}")
    host.repeating = True


HANDLERS = {"repeat": repeat, "earlier": step_through, "later": step_through}
