"""The gists of grammar/gists.toml: the things that chatty lines most often come to, each with what it does."""

from functools import cache
from typing import Any

import msgspec

from parlour import data
from parlour.bots import LEVELS
from parlour.intents import catalogue
from parlour.intents.questions import Question
from parlour.language.phrases import folder_of
from parlour.seat.intent import Cost, Intent, When

MOMENTS = ("turn", "here", "move", "suggestion", "card", "end", "over", "final", "board")
ALWAYS = " ".join(MOMENTS)
OFFER, ASKED = "offer", "asked"  # beside a moment: a yes is awaited, or a question has just been answered
CHAT, FACT, REPORT = "chat", "fact", "report"  # only the grammar of questions, or of reports, can read those two
ASIDES = (CHAT, "thanks", "hello", "luck", "banter", "flattery", "reproach", "gesture", "pause", "unsure")
NO_NAME, NAMED = "none", "named"  # a word that fills no slot, and one that does so with the card of that name


class Gist(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    means: str  # for whoever writes its sentences
    at: str = ALWAYS  # or `OFFER` or `ASKED`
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
    def is_timed(self) -> bool:
        return self.at != ALWAYS

    @property
    def when(self) -> When:
        return catalogue()[self.act].when if self.act else When.ANY_TIME


@cache
def gists() -> dict[str, Gist]:
    return msgspec.convert(data.read_toml(folder_of("") / "gists.toml"), dict[str, Gist])


def serves(intent: Intent, name: str) -> bool:
    """Whether it is what the gist asks for, or as good."""
    gist, like = gists()[name], gists()[name].like.split()
    if isinstance(intent, Question):
        return name == FACT or intent.query.relation in (gist.does.get("query", {}).get("relation"), gist.act, *like)
    slots = intent.to_json()
    if "way" in gist.does and slots.get("way") not in (None, gist.does["way"], *like):
        return False
    if "@level|" in str(gist.does):
        return slots.get("setting") in LEVELS
    if any(value in like or (value is True and slot in like) for slot, value in slots.items()):
        return True
    needed = {slot: value for slot, value in gist.does.items() if not str(value).startswith("@") or "|" not in value}
    is_a_move = gist.when is not When.ANY_TIME and "way" not in needed  # which the grammar reads more exactly
    has_all = all(slot in slots if str(value)[0] == "@" else value == slots.get(slot) for slot, value in needed.items())
    return intent.act() == gist.act and (is_a_move or has_all)


def served_by(intent: Intent) -> list[str]:
    """The gists that it may have been meant for. The tagger has not been taught an intent that has none."""
    is_general = intent.act() in ("help", "examine", "speak") and len(intent.to_json()) > 1  # each topic is a gist
    alike = [name for name, gist in gists().items() if intent.act() == gist.act and not is_general]
    found = [*(name for name in gists() if serves(intent, name)), *alike]
    return [*dict.fromkeys([*found, *[FACT] * (bool(found) and intent.cost is Cost.FREE)])]
