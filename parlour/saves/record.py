"""A game as it is kept: the deal, every action with its dice, and each person's memory."""

from dataclasses import asdict, dataclass, field
from typing import Any

from parlour.bots import LEVELS
from parlour.referee import Referee
from parlour.rules.actions import Accuse, Action, EndTurn, Move, Passage, Resign, Roll, Show, Suggest
from parlour.rules.cards import Theory
from parlour.rules.edition import Edition, load_edition
from parlour.rules.engine import open_turn
from parlour.rules.setup import Setup, SetupError, choose_seats, deal
from parlour.rules.state import Options, Public, State
from parlour.saves.checks import Json, among, place_on, require
from parlour.saves.memories import read_memory, write_memory
from parlour.seat.memory import Memory, Notes
from parlour.settings import SAVED_PREFERENCES, Settings, checked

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


@dataclass
class Record:
    referee: Referee
    memories: dict[str, Memory]
    preferences: dict[str, dict[str, Any]] = field(default_factory=dict)  # those of each person that go with the game
    is_new: bool = True
    story: int = 0  # which of its stories the house tells

    @classmethod
    def dealt(cls, settings: Settings, seed: int, setup: Setup, story: int | None = None) -> "Record":
        edition = settings.box
        if not edition.has_board:
            raise SetupError("a game needs 6 suspects, 6 weapons and 9 rooms. Other boxes are for `parlour companion`")
        people = list(dict.fromkeys(map(edition.seat_of, settings.people)))
        seats = choose_seats(edition.deck, people, settings.opponents, setup)
        levels = {seat: settings.level for seat in seats if seat not in people}
        referee = Referee(deal(edition, seats, settings.options, seed, setup), levels, seed, setup.throws)
        return cls(referee, {seat: Memory() for seat in referee.people}, story=seed if story is None else story)

    @property
    def is_begun(self) -> bool:
        written = any(memory.notes != Notes() for memory in self.memories.values())
        thrown = any(isinstance(action, Roll) and seat in self.memories for seat, action in self.referee.history)
        return written or thrown or bool(self.referee.moves)

    @property
    def progress(self) -> object:
        """All that a person would be sorry to lose."""
        return list(self.referee.history), [asdict(memory.notes) for memory in self.memories.values()]


def write_record(record: Record) -> Json:
    referee, opening = record.referee, record.referee.opening
    return {
        "edition": opening.public.edition.name,
        "seed": referee.seed,
        "story": record.story,
        "throws": referee.throws,
        "levels": referee.levels,
        "options": asdict(opening.public.options),
        "first": opening.public.player,
        "contest": opening.public.contest,
        "deal": {"envelope": opening.envelope, "hands": opening.hands, "places": opening.public.places},
        "actions": [[seat, NAMES[type(action)], *vars(action).values()] for seat, action in referee.history],
        "moves": referee.moves,
        "taken_back": referee.taken_back,
        "people": {
            seat: {**write_memory(memory), "preferences": record.preferences.get(seat, {})}
            for seat, memory in record.memories.items()
        },
    }


def read_record(saved: Json) -> Record:
    """Replays the actions under the rules. Whatever does not fit raises an error."""
    edition = load_edition(saved["edition"])
    require(edition.has_board)
    options = Options(**{key: checked(key, value) for key, value in saved["options"].items()})
    levels = {among(seat, edition.cast): among(level, LEVELS) for seat, level in saved["levels"].items()}
    throws = Setup.from_json({"throws": saved["throws"]}, edition).throws
    require(all(options.dice <= total <= 6 * options.dice for total in throws))
    referee = Referee(_opening(saved, edition, options), levels, int(saved["seed"]), throws)
    for seat, name, *details in saved["actions"]:
        action = ACTIONS[name](*(_detail(name, detail, edition) for detail in details))
        referee.replay(among(seat, referee.public.seats), action)
    referee.moves = [among(index, range(len(referee.history))) for index in saved["moves"]]
    referee.taken_back = int(saved["taken_back"])
    people = {seat: saved["people"][seat] for seat in referee.people}
    require(bool(people) and referee.moves == sorted(set(referee.moves)))
    preferences = {
        seat: {among(key, SAVED_PREFERENCES): checked(key, value) for key, value in person["preferences"].items()}
        for seat, person in people.items()
    }
    memories = {seat: read_memory(person, edition) for seat, person in people.items()}
    return Record(referee, memories, preferences, is_new=False, story=int(saved["story"]))


def _opening(saved: Json, edition: Edition, options: Options) -> State:
    dealt, deck = Setup.from_json(saved["deal"], edition), edition.deck
    require(sorted(sum(dealt.hands.values(), tuple(dealt.envelope or ()))) == sorted(deck.cards))
    require(len(dealt.hands) > 1 and dealt.places.keys() == {*deck.suspects, *deck.weapons})
    sizes = {seat: len(hand) for seat, hand in dealt.hands.items()}
    contest = tuple((among(seat, sizes), int(total)) for seat, total in saved["contest"])
    public = Public(edition, options, sizes, dealt.places, among(saved["first"], sizes), contest)
    return open_turn(State(public, Theory(*dealt.envelope or ()), dealt.hands))


def _detail(action: str, value: Any, edition: Edition) -> Any:
    if action in ("suggest", "accuse"):
        return Theory(*value)
    if action == "move":
        return place_on(edition.board, value)
    return among(value, range(13) if action == "roll" else edition.deck.cards)
