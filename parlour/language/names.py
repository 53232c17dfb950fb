"""An edition's names, laid over a word list that was compiled for the usual cards. Nothing is compiled again."""

from collections import Counter
from collections.abc import Iterator

from parlour import data
from parlour.language.lexicon import Lexicon
from parlour.language.phrases import Phrase, card_names, folder_of
from parlour.language.words import split
from parlour.rules.cards import Deck, Name
from parlour.rules.edition import load_edition

SHORTEST_PART = 3  # letters


def named(lexicon: Lexicon, language: str, deck: Deck) -> Lexicon:
    usual = load_edition().deck
    if deck == usual:
        return lexicon
    names = {phrase: (deck.kind_of[card].upper(), card) for phrase, card in card_names(language, deck).items()}
    for phrase, card in own_phrases(lexicon, language, (*deck.names, *deck.people)).items():
        names[phrase] = deck.kind_of.get(card, "suspect").upper(), card
    return lexicon.renamed(card_names(language, usual), names)


def own_phrases(lexicon: Lexicon, language: str, names: tuple[Name, ...]) -> dict[Phrase, str]:
    """Each name whole, and any word of one that means nothing else: "Bob", of "Uncle Bob"."""
    whole = {
        _words(text, language): name.id for name in names if name.id != "me" for text in (name.text, *name.nicknames)
    }
    owners = Counter(word for word, _ in {(word, card) for phrase, card in whole.items() for word in phrase})
    parts = {
        (word,): card
        for phrase, card in whole.items()
        for word in phrase
        if owners[word] == 1 and len(word) >= SHORTEST_PART and word not in lexicon.words
    }
    plain = parts | whole
    inflected = {form: card for phrase, card in plain.items() for form in _inflected(phrase, language)}
    return {form: card for form, card in inflected.items() if len(form) > 1 or form[0] not in lexicon.words} | plain


def _words(text: str, language: str) -> Phrase:
    words = tuple(word.text for word in split(text, language) if word.text[0].isalnum())
    return words[words[0] == "the" and len(words) > 1 :]


def _inflected(phrase: Phrase, language: str) -> Iterator[Phrase]:
    for ending, others in data.read_toml(folder_of(language) / "reports.toml")["endings"].items():
        if phrase[-1].endswith(ending):
            yield from ((*phrase[:-1], phrase[-1].removesuffix(ending) + other) for other in others)
