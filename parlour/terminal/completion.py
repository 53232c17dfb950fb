"""Completes the names of cards, and the usual openings."""

from collections.abc import Callable, Iterator

from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from parlour.narration.phrasebook import Phrasebook
from parlour.rules.cards import Deck
from parlour.text import fold


class Phrases(Completer, AutoSuggest):
    def __init__(self, book: Callable[[], Phrasebook], deck: Callable[[], Deck]) -> None:
        self.book, self.deck = book, deck

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """Only the phrases that fit the longest tail of what has been typed."""
        book, deck, typed = self.book(), self.deck(), document.text_before_cursor
        names = [*(book.noun(card, "short") for card in deck.cards), *map(book.noun, deck.persons)]
        starts = [index for index in range(len(typed)) if typed[index] != " " and typed[index - 1 : index] in ("", " ")]
        for start in starts[-6:] or [0]:
            tail = typed[start:]
            phrases = [*(book.language["openings"] if start == 0 else ()), *(names if tail else ())]
            if fits := [
                phrase for phrase in phrases if fold(phrase).startswith(fold(tail)) and len(phrase) > len(tail)
            ]:
                yield from (Completion(phrase[len(tail) :], display=phrase) for phrase in fits)
                return

    def get_suggestion(self, buffer: Buffer, document: Document) -> Suggestion | None:
        """A faint ending, where only one is possible."""
        found = list(self.get_completions(document, CompleteEvent())) if len(document.text) > 2 else []
        return Suggestion(found[0].text) if len(found) == 1 else None
