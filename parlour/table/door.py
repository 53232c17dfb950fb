"""All that a client may know of a table. Each call names its seat, and gives only what that seat may know."""

from dataclasses import dataclass
from typing import Any, Protocol

from parlour.deduction.position import write_position
from parlour.language.reading import Reading
from parlour.narration.line import Line
from parlour.narration.messages import YOU, message
from parlour.narration.phrasebook import Wording
from parlour.rules.state import View
from parlour.settings import Preferences


@dataclass(frozen=True)
class Reply:
    """What came of a line. Its words are in the seat's feed."""

    seat: str  # the speaker, who after a new deal may be another suspect
    leaving: bool = False
    understood: bool = True
    answer: object = None  # where the line asked one question of fact

    def to_json(self) -> dict[str, Any]:
        return {"understood": self.understood} | ({} if self.answer is None else {"answer": self.answer})


@dataclass(frozen=True)
class Status:
    view: View
    preferences: Preferences
    awaiting: str
    situation: str  # the same, but fine enough to choose an example by
    is_asked: bool  # a question is open
    game: int  # how many have been opened at this table
    began: int  # the number of the seat's last line before this game
    rounds: tuple[int, ...] = ()  # that of each turn, if the seat counts in rounds

    @property
    def bar(self) -> str:
        """In one line: the time, whose turn it is, where the player stands, and what can be said."""
        view, can = self.view, message(f"status.{self.situation}")
        player = YOU if view.public.player == view.me else view.public.player
        place = view.room or message("status.corridor")
        said = message("status.line", turn=view.public.turn, player=player, place=place, can=can)
        return Wording(self.preferences.lang, view.public.deck, rounds=self.rounds)(
            can if self.situation == "puzzle" else said
        )

    def to_json(self) -> dict[str, Any]:
        place = self.view.place
        return {
            "awaiting": self.awaiting,
            "place": place if isinstance(place, str) else list(place),
            "winner": self.view.public.winner,
            "position": write_position(self.view),
        }


class Door(Protocol):
    @property
    def people(self) -> list[str]: ...

    @property
    def awaited(self) -> str | None:
        """The person who must act next, if the game waits for one."""

    def say(self, seat: str, text: str) -> Reply: ...

    def since(self, seat: str, number: int, public: bool = False) -> list[Line]:
        """The seat's lines after that of this number; with `public`, just those that anybody may see."""

    def status(self, seat: str) -> Status: ...

    def read(self, seat: str, text: str) -> Reading:
        """What the line would be taken for. Nothing is done."""

    def say_in_public(self, seat: str, text: str) -> tuple[Reply, list[Line]]:
        """For a screen that others can see: does only what anyone may ask for, and tells none of the seat's news."""

    def prefer(self, seat: str, **preferences: Any) -> None:
        """Changes a preference as a sentence would."""

    def close(self) -> None: ...
