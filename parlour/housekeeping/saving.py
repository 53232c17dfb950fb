"""Saving and loading by name."""

from itertools import count

from parlour.conversation.messages import message
from parlour.conversation.talk import Talk
from parlour.host import Host
from parlour.housekeeping.games import stop_if_shared, would_lose_something
from parlour.language.acts import Act
from parlour.narration.phrasebook import Wording
from parlour.rules.actions import Refused
from parlour.saves.format import BadSave, write_save
from parlour.saves.shelf import LONGEST_NAME


def save(host: Host, talk: Talk, act: Act) -> None:
    shelf, word = host.venue.shelf, Wording(host.settings.lang)
    unused = (word(message("saves.default_name", number=number)) for number in count(1))
    try:
        name = act.get("name") or next(name for name in unused if not shelf.path(name).exists())
        if len(name) > LONGEST_NAME:
            raise Refused("long_name", limit=LONGEST_NAME)
        if shelf.path(name).exists() and not talk.confirmed(act, "overwrite"):
            return
        shelf.put(write_save(host.session, name, host.settings.lang))
    except OSError as error:
        raise Refused("not_saved", cause=str(error)) from None
    host.kept = host.session.progress
    talk.say("saves.saved", name=name)


def load(host: Host, talk: Talk, act: Act) -> None:
    shelf, name = host.venue.shelf, act.get("name")
    labels = shelf.labels()
    name = name or (labels[0].name if len(labels) == 1 else "")
    if not name or shelf.path(name) not in [shelf.path(label.name) for label in labels]:
        if name:
            talk.say("saves.unknown", name=name)
        saves(host, talk, act)
        if labels:
            talk.ask("which_save", Act("load"))
        raise Refused("")
    try:
        session = shelf.open(shelf.path(name))
    except BadSave as bad:
        raise Refused("", said=f"saves.{bad.cause}", file=bad.file) from None
    if not would_lose_something(host) or talk.confirmed(act.but(name=name), "load"):
        host.open(session, resumed=True)
        host.kept = session.progress
        stop_if_shared(host)


def saves(host: Host, talk: Talk, act: Act) -> None:
    labels = host.venue.shelf.labels()
    talk.memory.choices = tuple(Act("load", {"name": label.name}) for label in labels)
    entries = [
        message("saves.entry" if label.turn else "saves.bad_entry", name=label.name, turn=label.turn)
        for label in labels
    ]
    talk.say("saves.list" if labels else "saves.none", entries=entries)


HANDLERS = {"save": save, "load": load, "saves": saves}
