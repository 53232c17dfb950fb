"""The replies that are worth a button, so that a whole game can be told by touch."""

from collections.abc import Iterable, Iterator
from typing import Any

from parlour.companion.pad import Pad, Turn
from parlour.companion.setting_up import stage
from parlour.companion.talk import Question
from parlour.companion.view import next_player
from parlour.language.reports.tokens import ME
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.cards import KINDS
from parlour.rules.edition import built_in

Offer = dict[str, Any]


class Touches:
    def __init__(self, pad: Pad, question: Question | None, language: str) -> None:
        self._pad, self._question, self._word = pad, question, Wording(language, pad.deck)

    def offers(self) -> list[Offer]:
        if self._question and (answers := list(self._answers(self._question))):
            return [*answers, *self._plain("touch.never_mind")]
        return list(self._in_play() if self._pad.is_ready else self._setting_up())

    def _setting_up(self) -> Iterator[Offer]:
        pad, now = self._pad, stage(self._pad)
        if now == "box":
            yield from self._plain(*(f"pad.touch.{box}" for box in (*built_in(), "own")))
        elif now == "extras":
            yield from self._plain("pad.touch.face_down", "pad.touch.face_up", "pad.touch.unknown")
        if now in ("hand", "more_cards", "extras"):
            yield from self._cards(card for card in pad.deck.cards if card not in pad.hand)

    def _answers(self, question: Question) -> Iterator[Offer]:
        pad, draft = self._pad, question.draft
        missing = [kind for kind in KINDS if kind not in map(pad.deck.kind_of.get, draft.cards)]
        entry = pad.entry(question.numbers[0]) if question.numbers else None
        if question.kind == "draft" and missing:
            yield from self._cards(pad.deck.kinds[missing[0]])
        elif question.kind == "draft" and not draft.asker:
            yield from self._people("asks", pad.players)
        elif question.kind in ("draft", "proposal", "again"):
            yield from self._plain("touch.yes", "touch.no")
        elif question.kind == "culprit":
            yield from (self._offer("pad.touch.remove", turn=number) for number in question.numbers)
        elif isinstance(entry, Turn) and question.kind == "shower":
            yield from self._people("shows", pad.after(entry.asker))
        elif isinstance(entry, Turn):
            yield from self._cards(card for card in entry.cards if (card in pad.hand) != (entry.asker == ME))

    def _in_play(self) -> Iterator[Offer]:
        pad, first = self._pad, next_player(self._pad)
        last = pad.entries[-1] if pad.entries else None
        if isinstance(last, Turn) and (last.is_open or (pad.everyone_answers and last.shown)):
            yield from self._people("shows", (each for each in pad.after(last.asker) if each not in dict(last.shown)))
            yield from self._plain(*["pad.touch.nobody"] * last.is_open)
        if not (isinstance(last, Turn) and last.is_open):
            yield from self._people("asks", (first, *pad.after(first)))
        yield from self._plain("pad.touch.advice", "touch.odds", "pad.touch.undo")

    def _people(self, key: str, people: Iterable[str]) -> Iterator[Offer]:
        return (self._offer(f"pad.touch.{key}{'_me' * (each == ME)}", seat=each) for each in people)

    def _cards(self, cards: Iterable[str]) -> Iterator[Offer]:
        for card in cards:
            yield self._offer("touch.name", card=card) | {"label": self._word.book.noun(card, "short"), "card": card}

    def _plain(self, *keys: str) -> Iterator[Offer]:
        return map(self._offer, keys)

    def _offer(self, key: str, **slots: Any) -> Offer:
        return dict.fromkeys(("say", "label"), self._word(message(key, **slots)))
