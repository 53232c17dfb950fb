"""The words of questions, from grammar/<language>/queries.toml, and the best way to cut a line into them."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from parlour import data
from parlour.cache import built_once
from parlour.language.lexicon import CARD_CLASSES, Lexicon, Meanings, PhraseTable
from parlour.language.names import named
from parlour.language.phrases import Phrase, card_names, expand, folder_of
from parlour.language.spelling import Speller
from parlour.rules.cards import Deck
from parlour.rules.edition import load_edition

SHORTEST_STEM, LONGEST_ENDING = 5, 3  # letters
UNLISTED_COST = 5  # in phrases, of which the fewer the better


class Cut(NamedTuple):
    start: int
    end: int
    meanings: Meanings  # none, for a word that no list has


class Vocabulary(NamedTuple):
    lexicon: Lexicon
    openers: PhraseTable  # phrases that mean something else at the head of a stretch
    closers: PhraseTable  # or at its end
    adverbs: frozenset[str]  # words that may stand inside any phrase
    stems: dict[str, str]
    endings: dict[str, dict[str, list[str]]]  # of a suspect's name, each with the terminal that it stands for

    def cut(self, words: Phrase) -> list[Cut]:
        """Into as few phrases as leave fewest words unlisted. Of two ways that are as good, the greedier."""
        best: dict[int, tuple[int, list[Cut]]] = {len(words): (0, [])}
        heads = self._heads(words)
        for start in reversed(range(len(words))):
            options = [Cut(start, start + 1, {}), *self._phrases(words, start, start in heads)]
            costs = [
                (best[cut.end][0] + (1 if cut.meanings else UNLISTED_COST), -cut.end, -rank)
                for rank, cut in enumerate(options)
            ]
            cost, _, rank = min(costs)
            best[start] = cost, [options[-rank], *best[options[-rank].end][1]]
        return best[0][1]

    def by_its_stem(self, word: str) -> str:
        """The terminal of a form that no list has, if another form of the same verb is listed."""
        stems = (word[:size] for size in range(len(word), max(SHORTEST_STEM, len(word) - LONGEST_ENDING) - 1, -1))
        return next((self.stems[stem] for stem in stems if stem in self.stems), "UNKNOWN")

    def _phrases(self, words: Phrase, start: int, is_head: bool) -> Iterator[Cut]:
        """The later outranks the earlier."""
        kept = [at for at in range(start, len(words)) if at == start or words[at] not in self.adverbs]
        for end, meanings in self.lexicon.classes.at(tuple(words[at] for at in kept), 0):
            yield Cut(start, kept[end - 1] + 1, meanings)
        yield from (Cut(start, *found) for found in self.lexicon.classes.at(words, start))
        for end, meanings in self.closers.at(words, start):
            if start and (end == len(words) or not words[end][0].isalnum()):
                yield Cut(start, end, meanings)
        yield from (Cut(start, *found) for found in self.openers.at(words, start) if is_head)

    def _heads(self, words: Phrase) -> set[int]:
        """Where a stretch may begin: after a pause, and after any fillers that follow it."""
        heads = {0, *(at + 1 for at, word in enumerate(words) if not word[0].isalnum())}
        for start in range(len(words)):
            for table in (self.lexicon.classes, self.openers) if start in heads else ():
                leading = table.at(words, start)
                heads |= {end for end, meanings in leading if _leads_in(next(iter(meanings)))}
        return heads


def _leads_in(terminals: str) -> bool:
    return terminals.partition(".")[0] in ("FILLER", "PAUSE", "AND", "CORRECTION") or terminals == "MARK.follows"


def _built(sources: str) -> Vocabulary:
    text, cards = json.loads(sources)
    lists = data.parse_toml(text)
    lexicon = Lexicon({**lists["words"], **cards}, lists["openers"] | {"closers": lists["closers"]}, {}, {})
    adverbs = frozenset(word for (word,) in expand(lists["adverbs"]))
    openers, closers = PhraseTable(lists["openers"]), PhraseTable(lists["closers"])
    return Vocabulary(lexicon, openers, closers, adverbs, _stems(lexicon.classes), lists["endings"])


def _stems(table: PhraseTable) -> dict[str, str]:
    """Those that only one verb has."""
    found: dict[str, set[str]] = {}
    for (word, *more), meanings in table.items():
        terminal = next(iter(meanings))
        for size in range(max(SHORTEST_STEM, len(word) - 2), len(word) + 1) if not more else ():
            found.setdefault(word[:size], set()).add(terminal)
    return {
        stem: terminal
        for stem, (terminal, *others) in found.items()
        if terminal.startswith("VERB") and " " not in terminal and not others
    }


@cache
def _usual(language: str) -> Vocabulary:
    deck, cards = load_edition().deck, {kind: dict[str, str]() for kind in CARD_CLASSES}
    for name, card in card_names(language, deck).items():
        names = cards[deck.kind_of[card].upper()]
        names[card] = f"{names.get(card, '')}, {' '.join(name)}"
    sources = json.dumps([data.read_text(folder_of(language) / "queries.toml"), cards])
    return built_once(f"{language}-queries", _built, sources)


@lru_cache(maxsize=24)
def vocabulary_of(language: str, deck: Deck) -> tuple[Vocabulary, Speller]:
    lexicon = named(_usual(language).lexicon, language, deck)
    return _usual(language)._replace(lexicon=lexicon), Speller(language, lexicon)
