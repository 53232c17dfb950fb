"""What a line comes to: words, a changed pad, or a question."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from parlour.companion.pad import MOST_ENTRIES, Accusation, Entry, Holding, Pad, Turn, Value
from parlour.language.reports.tokens import ME
from parlour.narration.messages import YOU, Message, message
from parlour.rules.cards import KINDS


class Draft(Value, frozen=True):
    """A turn of which something has still to be told."""

    asker: str | None = None
    cards: tuple[str, ...] = ()
    is_accusing: bool = False
    rest: str = ""  # the words about how it came out


class Question(Value, frozen=True):
    kind: Literal["draft", "proposal", "shower", "card", "culprit", "lists", "again", "advice"]
    draft: Draft = Draft()
    proposal: Turn | None = None  # what a yes would enter
    numbers: tuple[int, ...] = ()  # of the entries that it is about
    lists: tuple[str, ...] = ()  # those of the players' own box so far

    def suits(self, pad: Pad) -> bool:
        """For one from a file."""
        draft, entry = self.draft, self.proposal
        kinds = [pad.deck.kind_of.get(card) for card in draft.cards]
        return (
            draft.asker in (None, *pad.players)
            and kinds == [kind for kind in KINDS if kind in kinds]
            and all(map(pad.entry, self.numbers))
            and len(self.lists) < len(KINDS)
            and (
                pad.with_entry(entry).is_sound
                if entry
                else bool(self.numbers) or self.kind in ("draft", "lists", "again", "advice")
            )
        )

    @property
    def takes_yes_or_no(self) -> bool:
        return self.kind in ("proposal", "again") or (self.kind == "draft" and len(self.draft.cards) == len(KINDS))

    @property
    def holds_up(self) -> bool:
        """Some are only offers, and the next thing that happens may be told instead."""
        return self.kind not in ("card", "advice") and not (
            self.kind == "draft" and not (self.draft.cards or self.draft.is_accusing)
        )


class Outcome(NamedTuple):
    said: Sequence[Message]
    pad: Pad | None = None  # if it has changed
    question: Question | None = None


def saying(key: str, /, **slots: Any) -> Outcome:
    return Outcome([message(f"pad.{key}", **slots)])


def asking(question: Question, key: str, /, **slots: Any) -> Outcome:
    return Outcome([message(f"pad.ask.{key}", cue="asks", **slots)], question=question)


def entering(pad: Pad, *entries: Entry, key: str = "entered") -> Outcome:
    if len(pad.entries) + sum(not entry.number for entry in entries) > MOST_ENTRIES:
        return saying("full", count=MOST_ENTRIES)
    said = []
    for entry in entries:
        pad = pad.with_entry(entry)
        said.append(message(f"pad.{key}", entry=worded(pad, pad.entry(entry.number) or pad.entries[-1])))
    return Outcome(said, pad)


def who(player: str) -> str:
    return YOU if player == ME else player


def whom(players: Iterable[str]) -> list[str]:
    return sorted(map(who, players), key=lambda each: each != YOU)


def worded(pad: Pad, entry: Entry) -> Message:
    match entry:
        case Turn():
            parts = [*outcome_of(pad, entry)]
            return message("pad.turn", turn=entry.number, seat=who(entry.asker), parts=parts, **entry.cards._asdict())
        case Accusation():
            cards = entry.cards._asdict()
            return message("history.accused", turn=entry.number, seat=who(entry.accuser), right=entry.right, **cards)
        case Holding():
            return message(f"pad.has_{entry.has}", turn=entry.number, holder=who(entry.holder), cards=entry.cards)


def outcome_of(pad: Pad, turn: Turn) -> Iterator[Message]:
    if turn.nobody:
        yield message("pad.nobody")
        return
    if (passed := pad.passed(turn)) and not (pad.everyone_answers and turn.shown):
        yield message("pad.passed", seats=whom(passed))
    yield from (message("pad.showed", seat=who(shower), card=card) for shower, card in turn.shown if card)
    if unseen := [shower for shower, card in turn.shown if not card]:
        yield message("pad.showed_one", seats=whom(unseen))
    yield from [message("pad.nobody_else")] * bool(pad.everyone_answers and turn.shown and passed)
