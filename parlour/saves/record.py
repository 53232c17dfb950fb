"""A game as plain data: the deal, every action with its dice, and each person's memory."""

from dataclasses import asdict
from typing import Any

from parlour.bots import LEVELS
from parlour.conversation.memory import Memory, Question
from parlour.conversation.prompts import prompt
from parlour.language.acts import Act, checked_act
from parlour.narration.phrasebook import Wording
from parlour.rules.actions import Accuse, Action, EndTurn, Move, Passage, Resign, Roll, Show, Suggest
from parlour.rules.board import CORRIDOR, Place
from parlour.rules.cards import CARDS, ENVELOPE, KINDS, ROOMS, SUSPECTS, WEAPONS, Theory
from parlour.rules.engine import open_turn
from parlour.rules.setup import Setup
from parlour.rules.state import Options, Public, State
from parlour.session import Session
from parlour.settings import Settings, checked
from parlour.table import Table
from parlour.text import plain

Json = dict[str, Any]
ACTIONS: dict[str, type[Action]] = {
    "roll": Roll,
    "move": Move,
    "passage": Passage,
    "suggest": Suggest,
    "show": Show,
    "accuse": Accuse,
    "end_turn": EndTurn,
    "resign": Resign,
}
NAMES = {kind: name for name, kind in ACTIONS.items()}


def write_record(session: Session) -> Json:
    table, opening = session.table, session.table.opening
    return {
        "seed": table.seed,
        "throws": table.throws,
        "levels": table.levels,
        "options": asdict(opening.public.options),
        "first": opening.public.player,
        "contest": opening.public.contest,
        "deal": {"envelope": opening.envelope, "hands": opening.hands, "places": opening.public.places},
        "actions": [[seat, NAMES[type(action)], *vars(action).values()] for seat, action in table.history],
        "moves": session.moves,
        "taken_back": session.taken_back,
        "deduces": session.deduces,
        "people": {seat: _write_memory(memory) for seat, memory in session.memories.items()},
    }


def _write_memory(memory: Memory) -> Json:
    def plainly(value: object) -> object:
        if isinstance(value, Question):
            return {"kind": value.kind, "acts": plainly(value.acts)}
        if isinstance(value, Act):
            return value.to_json()
        return [plainly(item) for item in value] if isinstance(value, tuple) else value

    return {name: plainly(value) for name, value in vars(memory).items()}


def read_record(record: Json) -> Session:
    """Replays the actions under the rules. Whatever does not fit raises an error."""
    options = Options(**{key: checked(key, value) for key, value in record["options"].items()})
    levels = {_among(seat, SUSPECTS): _among(level, LEVELS) for seat, level in record["levels"].items()}
    throws = Setup.from_json({"throws": record["throws"]}).throws
    _require(all(options.dice <= total <= 6 * options.dice for total in throws))
    table = Table(_opening(record, options), levels, int(record["seed"]), throws)
    for seat, name, *details in record["actions"]:
        table.replay(_among(seat, table.public.seats), ACTIONS[name](*(_detail(name, detail) for detail in details)))
    memories = {seat: _read_memory(record["people"][seat]) for seat in table.people}
    moves = [_among(index, range(len(table.history))) for index in record["moves"]]
    _require(bool(memories) and moves == sorted(set(moves)))
    session = Session(table, memories, bool(record["deduces"]), moves, int(record["taken_back"]))
    for talk in session.talks.values():  # an open question must be one that can be put
        _require(not talk.memory.question or all(map(Wording(Settings.lang), prompt(talk))))
    return session


def _opening(record: Json, options: Options) -> State:
    deal = Setup.from_json(record["deal"])
    _require(sorted(sum(deal.hands.values(), tuple(deal.envelope or ()))) == sorted(CARDS) and len(deal.hands) > 1)
    _require(deal.places.keys() == {*SUSPECTS, *WEAPONS} and deal.envelope is not None)
    sizes = {seat: len(hand) for seat, hand in deal.hands.items()}
    contest = tuple((_among(seat, sizes), int(total)) for seat, total in record["contest"])
    public = Public(options, sizes, deal.places, _among(record["first"], sizes), contest)
    return open_turn(State(public, Theory(*deal.envelope or ()), deal.hands))


def _detail(action: str, value: Any) -> Any:
    if action in ("suggest", "accuse"):
        return Theory(*value)
    return _place(value) if action == "move" else _among(value, range(13) if action == "roll" else CARDS)


def _place(value: Any) -> Place:
    place: Place = _among(value, ROOMS) if isinstance(value, str) else _among(tuple(map(int, value)), CORRIDOR)
    return place


def _read_memory(saved: Json) -> Memory:
    def acts(values: Any) -> tuple[Act, ...]:
        return tuple(map(checked_act, values))

    question, last, intent = saved["question"], saved["last_act"], saved["intent"]
    _require(not question or bool(question["acts"]))
    return Memory(
        notes=[plain(note) for note in saved["notes"]],
        marks={_among(card, CARDS): _among(seat, ("", ENVELOPE, *SUSPECTS)) for card, seat in saved["marks"].items()},
        question=Question(str(question["kind"]), acts(question["acts"])) if question else None,
        offer=acts(saved["offer"]),
        choices=acts(saved["choices"]),
        last_act=checked_act(last) if last else None,
        mentioned=[_among(card, CARDS) for card in saved["mentioned"]],
        theory={kind: _among(card, KINDS[kind]) for kind, card in saved["theory"].items()},
        goal=_among(saved["goal"], (None, *ROOMS)),
        intent=checked_act(intent) if intent else None,
        path=[_place(place) for place in saved["path"]],
        announced=[str(news) for news in saved["announced"]],
        heard=max(0, int(saved["heard"])),
        said={str(key): int(times) for key, times in saved["said"].items()},
    )


def _among(value: Any, choices: Any) -> Any:
    _require(value in choices and not isinstance(value, float))
    return value


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
