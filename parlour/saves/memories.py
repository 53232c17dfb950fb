"""One person's memory, as plain data."""

from dataclasses import asdict
from typing import Any

from parlour import intents
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import ENVELOPE
from parlour.rules.edition import Edition
from parlour.saves.checks import Json, among, place_on, require
from parlour.seat.intent import Ask, Intent
from parlour.seat.memory import Claim, Dialogue, Memory, Notes, Told
from parlour.settings import Preferences
from parlour.text import plain


def write_memory(memory: Memory) -> Json:
    def written(value: object) -> object:
        if isinstance(value, Ask):
            return {"kind": value.kind, "wants": value.wants, "acts": written(value.intents)}
        if isinstance(value, Intent):
            return value.to_json()
        return [written(item) for item in value] if isinstance(value, tuple) else value

    dialogue = {name: written(value) for name, value in vars(memory.dialogue).items()}
    return {"notes": asdict(memory.notes), "dialogue": dialogue, "told": asdict(memory.told)}


def read_memory(saved: Json, edition: Edition) -> Memory:
    told = saved["told"]
    return Memory(
        _notes(saved["notes"], edition),
        _dialogue(saved["dialogue"], edition),
        Told(
            max(0, int(told["events"])),
            [str(news) for news in told["once"]],
            {str(key): int(times) for key, times in told["lines"].items()},
        ),
    )


def _notes(saved: Json, edition: Edition) -> Notes:
    deck = edition.deck
    marks = {
        among(card, deck.cards): among(seat, ("", ENVELOPE, *deck.persons)) for card, seat in saved["marks"].items()
    }
    claims = [
        Claim(among(holder, deck.persons), tuple(among(card, deck.cards) for card in cards), bool(has_one))
        for holder, cards, has_one in saved["claims"]
    ]
    require(all(claim.cards for claim in claims))
    return Notes([plain(note) for note in saved["lines"]], marks, claims)


def _dialogue(saved: Json, edition: Edition) -> Dialogue:
    deck = edition.deck

    def read(values: Any) -> tuple[Intent, ...]:
        return tuple(intents.from_json(value, deck) for value in values)

    question = None
    if asked := saved["question"]:
        first, *rest = read(asked["acts"])
        question = Ask(str(asked["kind"]), first, tuple(rest), str(asked["wants"]))
        Wording(Preferences.lang, deck)(question.message())  # it must be one that can be put
    return Dialogue(
        question=question,
        offer=read(saved["offer"]),
        choices=read(saved["choices"]),
        passed_over=read(saved["passed_over"]),
        refused=read(saved["refused"]),
        last=intents.from_json(saved["last"], deck) if saved["last"] else None,
        last_was_played=bool(saved["last_was_played"]),
        mentioned=[among(card, (*deck.cards, *deck.persons)) for card in saved["mentioned"]],
        theory={kind: among(card, deck.kinds[kind]) for kind, card in saved["theory"].items()},
        goal=among(saved["goal"], (None, *deck.rooms)),
        plan=intents.from_json(saved["plan"], deck) if saved["plan"] else None,
        path=[place_on(edition.board, place) for place in saved["path"]],
    )
