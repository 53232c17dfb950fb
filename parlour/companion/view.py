"""A pad as the view of a seat, so that all the game's questions can be asked of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from parlour.companion.pad import Accusation, Entry, Holding, Pad, Turn, actor
from parlour.deduction.knowledge import Knowledge, facts_in
from parlour.deduction.odds import is_plainly_impossible, odds
from parlour.deduction.propagation import Contradiction, propagate
from parlour.language.reports.tokens import ME
from parlour.rules.cards import ENVELOPE
from parlour.rules.events import Accused, Answered, Event, Learned, Suggested, Unfinished
from parlour.rules.state import Options, Phase, Public, View


@lru_cache(maxsize=64)
def view_of(pad: Pad) -> View:
    """Without the entries that are set aside."""
    aside = set_aside(pad)
    return _view(pad, [entry for entry in pad.entries if entry not in aside])


@lru_cache(maxsize=64)
def set_aside(pad: Pad) -> tuple[Entry, ...]:
    """Each entry that cannot be true if those before it are."""
    entries, aside = list(pad.entries), list[Entry]()
    while entries and (_is_impossible(pad, entries) or not odds(Knowledge.of(_view(pad, entries))).deals):
        at = bisect_left(range(1, len(entries)), True, key=lambda size: _is_impossible(pad, entries[:size]))
        aside.append(entries.pop(at))
    return tuple(aside)


def culprits(pad: Pad, entry: Entry) -> list[Entry]:
    """Of which one must be wrong, this being set aside: each without which all is well."""
    earlier = [each for each in pad.entries if each.number < entry.number and each not in set_aside(pad)]
    alone = [each for each in earlier if not _is_impossible(pad, [*(e for e in earlier if e is not each), entry])]
    return [*alone, entry]


def witnesses(pad: Pad, entry: Entry) -> list[Entry]:
    """A few entries that it cannot be true beside. With none, it goes against the player's own hand."""
    needed = [each for each in pad.entries if each.number < entry.number and each not in set_aside(pad)]
    for each in list(needed):
        rest = [other for other in needed if other is not each]
        needed = rest if _is_impossible(pad, [*rest, entry]) else needed
    return needed


def next_player(pad: Pad) -> str:
    moves = [entry for entry in pad.entries if not isinstance(entry, Holding)]
    last = pad.idle or (actor(moves[-1]) if moves else "")
    order = (*pad.after(last), last) if last else pad.players
    return next((each for each in order if each not in _out(pad.entries)), order[0])


def events_of(pad: Pad, entry: Entry) -> Iterator[Event]:
    match entry:
        case Turn():
            passed = pad.passed(entry)
            yield Suggested(entry.number, entry.asker, entry.cards, summoned=False)
            for at, (shower, card) in enumerate(entry.shown or [(None, None)]):
                kind = Unfinished if entry.is_open else Answered
                yield kind(entry.number, entry.asker, entry.cards, () if at else passed, shower, card)
        case Accusation():
            yield Accused(entry.number, entry.accuser, entry.cards, entry.right)
            yield from [Learned(entry.number, ENVELOPE, entry.cards, "all")] * entry.right
        case Holding():
            yield Learned(entry.number, entry.holder, entry.cards, entry.has)


def _out(entries: Sequence[Entry]) -> frozenset[str]:
    return frozenset(entry.accuser for entry in entries if isinstance(entry, Accusation) and not entry.right)


def _view(pad: Pad, entries: Sequence[Entry]) -> View:
    box, (sizes, unsure) = pad.box, pad.hand_sizes()
    # Where the pieces stand is not kept, and is never asked.
    places = dict.fromkeys((*box.deck.persons, *box.deck.weapons), next(iter(box.board.starts.values())))
    public = Public(
        box,
        Options(),
        sizes,
        places,
        next_player(pad),
        turn=1 + max((entry.number for entry in pad.entries), default=0),
        phase=Phase.END,
        out=_out(entries),
        spare=pad.spare or 0,
        unsure=unsure,
    )
    return View(ME, public, pad.hand, tuple(event for entry in entries for event in events_of(pad, entry)))


def _is_impossible(pad: Pad, entries: Sequence[Entry]) -> bool:
    view = _view(pad, entries)
    knowledge = Knowledge.of(view)
    try:
        propagate(knowledge.with_facts(fact for fact in facts_in(view.log) if fact.holder == ME))
    except Contradiction:
        return True
    return is_plainly_impossible(knowledge)
