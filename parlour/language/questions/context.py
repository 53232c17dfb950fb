"""What a question may point at, and how its pronouns are resolved."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour.language.questions.clauses import Phrase, Unread
from parlour.queries.query import CORRIDOR, Query
from parlour.rules.cards import Deck
from parlour.rules.state import View

HERE, SELF = "here", "self"


@dataclass(frozen=True)
class Context:
    view: View
    mentioned: Sequence[str] = ()  # cards, the latest first
    last: Query | None = None  # if the line before was a question
    found: Sequence[str] = ()  # its answer
    turns: Sequence[int] = ()  # and the turns that this rested on
    theory: Sequence[str] = ()  # the cards of the one that was last heard
    rounds: Sequence[int] = ()  # that of each turn, for a player who counts in rounds

    @property
    def deck(self) -> Deck:
        return self.view.public.deck

    def place_of(self, named: str) -> str:
        """Of a room, a piece or "here"."""
        piece = self.view.me if named == HERE else named
        return (self.view.public.room_of(piece) or CORRIDOR) if piece in self.view.public.places else named

    def turns_of(self, number: int) -> tuple[str, ...]:
        """Those that "turn 2" or "round 2" means to this player."""
        return tuple(str(turn) for turn, each in enumerate(self.rounds) if each == number) or (
            str(number * (not self.rounds)),
        )

    def latest(self, among: Sequence[str]) -> str:
        for card in self.mentioned:
            if card in among:
                return card
        raise Unread

    def called(self, pronoun: str) -> list[str]:
        return [name for name, suspect in self.view.public.edition.cast.items() if suspect.pronoun == pronoun]

    def is_person(self, phrase: Phrase) -> bool:
        if phrase.sense or phrase.state or (phrase.owner and not phrase.owner.is_asked and phrase.kind != "who"):
            return False
        if phrase.ids:
            return all(each in (*self.deck.persons, SELF) for each in phrase.ids)
        return phrase.kind in ("who", "player")

    def is_place(self, phrase: Phrase) -> bool:
        if phrase.ids:
            return not phrase.sense and all(each in (*self.deck.rooms, HERE, CORRIDOR) for each in phrase.ids)
        return phrase.kind in ("room", "place") and not phrase.sense
