"""The gists of grammar/gists.toml: the things that chatty lines most often come to, each with what it does."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from parlour import data
from parlour.intents import catalogue
from parlour.intents.questions import Question
from parlour.language.phrases import folder_of
from parlour.seat.intent import Cost, Intent, When

MOMENTS = ("turn", "here", "move", "suggestion", "card", "end", "over", "final")
ALWAYS = " ".join(MOMENTS)
FACT = "fact"  # the gist of what only the grammar of questions can answer


class Gist(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    means: str  # for whoever writes its sentences
    at: str = ALWAYS  # or "offer", when a yes would take one up
    does: dict[str, Any] = {}  # an intent, with "@room" or the like where the line fills a slot
    like: str = ""  # other acts, and relations, that serve as well
    talk: str = ""  # a line of `[lost]`, where nothing is wanted

    @property
    def act(self) -> str:
        return str(self.does.get("act", ""))

    @property
    def cost(self) -> Cost:
        return catalogue()[self.act].cost if self.act else Cost.FREE

    @property
    def when(self) -> When:
        return catalogue()[self.act].when if self.act else When.ANY_TIME


@cache
def gists() -> dict[str, Gist]:
    return msgspec.convert(data.read_toml(folder_of("") / "gists.toml"), dict[str, Gist])


def mark_of(moment: str) -> str:
    """The word that goes before a line, to tell the network of the moment."""
    return f"#{moment}"


def serves(intent: Intent, name: str) -> bool:
    """Whether it is what the gist asks for, or as good."""
    gist, like = gists()[name], gists()[name].like.split()
    if isinstance(intent, Question):
        return name == FACT or intent.query.relation in (gist.does.get("query", {}).get("relation"), gist.act, *like)
    slots = intent.to_json()
    if any(value in like for value in slots.values()):
        return True
    if intent.act() != gist.act or gist.when is not When.ANY_TIME:  # the grammar reads a move more exactly
        return intent.act() == gist.act
    needed = {slot: value for slot, value in gist.does.items() if "|" not in str(value)}
    return all(slot in slots if str(value)[0] == "@" else value in slots.values() for slot, value in needed.items())


def is_taught(intent: Intent) -> bool:
    """The network has no say on any other."""
    is_an_answer = intent.cost is Cost.FREE and any(intent.act() == each.act for each in gists().values())
    return is_an_answer or any(serves(intent, name) for name in gists())


class Written(NamedTuple):
    text: str  # with brackets round the names that are meant
    gists: tuple[str, ...]

    @property
    def typed(self) -> str:
        return self.text.replace("[", "").replace("]", "")


def read_written(paths: Iterable[Path]) -> Iterator[Written]:
    for path in paths:
        names: tuple[str, ...] = ()
        for line in filter(None, map(str.strip, data.read_text(path).splitlines())):
            if line.startswith("## "):
                names = tuple(line.removeprefix("## ").split("+"))
            elif names and {*names} <= gists().keys():
                yield Written(line, names)
            else:
                raise ValueError(f"{path}: {line!r} is under no heading of gists.toml")
