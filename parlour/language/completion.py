"""The start of a name that is on offer stands for the name: "cons" for the one room in reach."""

import re
from collections.abc import Sequence

from parlour.language.phrases import card_names
from parlour.language.spelling import SHORTEST, Speller
from parlour.rules.cards import Deck
from parlour.text import fold

_WORD = re.compile(r"[^\W\d_]+")
MOST_STRANGE = 1  # words that are neither real nor the start of a name


def completed(text: str, offered: Sequence[str], speller: Speller, deck: Deck) -> str:
    """A real word is taken so only if it stands alone, and none among strange words: "mon ami" is no wrench."""
    names = {" ".join(name): card for name, card in card_names(speller.language, deck).items() if card in offered}
    is_alone = len(_WORD.findall(text)) == 1

    def whole(match: re.Match[str]) -> str:
        start = fold(match[0])
        if len(start) < SHORTEST or start in speller.listed or (speller.is_real(start) and not is_alone):
            return match[0]
        fitting = {card: name for name, card in names.items() if name.startswith(start)}
        return next(iter(fitting.values())) if len(fitting) == 1 else match[0]

    if not names or (filled := _WORD.sub(whole, text)) == text:
        return text
    strange = [each for each in _WORD.findall(fold(filled)) if not (each in speller.listed or speller.is_real(each))]
    return text if len(strange) > MOST_STRANGE else filled
