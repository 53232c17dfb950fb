"""What the network adds to the grammar: it ranks parses, marks chat, vetoes, and offers guesses."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf, log, sqrt
from typing import Any

import msgspec

from parlour.intents import catalogue
from parlour.language.features import CARD_SLOTS, CHOICE_SLOTS, NOTHING, POINTERS, labels_of
from parlour.language.lattice import Edge, Lattice
from parlour.language.lexicon import CARD_CLASSES
from parlour.language.network import Network
from parlour.language.reading import Moment
from parlour.language.scoring import essence
from parlour.language.slots import FREE_TEXT
from parlour.rules.cards import KINDS
from parlour.seat.intent import Cost, Intent

SWAY = 0.8  # words that a parse gains or loses for each unit of the logarithm of the network's odds
POINTER_DOUBT = 0.9
EVEN = 0.5
TOPIC_DOUBT = 0.6
SUREST = 0.002
SURELY_CHAT = 0.6
ABOUT_DOING = ("help", "hint", "history", "about", "reach")
DESCRIPTIONS = ("way", "means")  # no labelled sentence has these slots
UNTRAINED = (
    "IF_IN_REACH",
    "IF_REACHING",
    "WANTS_TO_BE",
    "CIRCLE",
    "STAND_IN",
    "EXPEL",
    "TO_A_COMPUTER",
    "FROM_THE_TABLE",
)
SET_PHRASE = 3  # words
SET_PHRASES = ("YES", "NO", "REFUSAL", "ONWARD", "SAME_AGAIN", "QUIT", "HAVE_I_GOT_IT", "NOTEBOOK", "END_TURN")
UNJUDGED = ("topic=",)  # few labelled sentences give it


def _sway(chance: float) -> float:
    chance = min(max(chance, SUREST), 1 - SUREST)
    return SWAY * log(chance / (1 - chance))


def _doubt(label: str, chance: float) -> float:
    """Pointers are too rare for the network to be sure that there is none."""
    return max(min(0, _sway(chance)), -POINTER_DOUBT if label.endswith(POINTERS) else -inf)


class Judge:
    """With no network, it leaves everything to the grammar."""

    def __init__(self, lattice: Lattice, network: Network | None, moment: Moment) -> None:
        kinds = [token.card_class and token.card_class.lower() for token in lattice.token_at]
        opinion = network.opinion([word.text for word in lattice.words], kinds) if network and kinds else None
        if len(kinds) == 1 and lattice.has("NO", [0]) and moment.choices is not None:
            opinion = None  # it does not know the moment, and only that can say whether "n" is no or north
        self._lattice, self.opinion = lattice, opinion
        self.labels = opinion.labels if opinion else {}
        self._cards: dict[str, float] = {}
        for token in lattice.tokens:
            if opinion and token.card and token.card not in POINTERS:
                self._cards[token.card] = max(self._cards.get(token.card, 0), *opinion.meant[token.start : token.end])

    @property
    def hears_chat(self) -> bool:
        return self.labels.get(NOTHING, 0) > SURELY_CHAT

    @cached_property
    def _has_new_cue(self) -> bool:
        """Beside words that it was not trained on, it cannot tell which names are chat."""
        return any(self._lattice.has(cue, range(len(self._lattice.words))) for cue in UNTRAINED)

    def knows(self, intents: Sequence[Intent]) -> bool:
        """Whether it was trained on such intents and such values."""
        is_described = any(slot in intent.to_json() for intent in intents for slot in DESCRIPTIONS)
        is_of_a_column = any(intent.act() == "unmark" and "suspect" in intent.to_json() for intent in intents)
        return not (is_described or is_of_a_column) and self._labels_of(intents) <= self.labels.keys()

    @staticmethod
    def _labels_of(intents: Sequence[Intent]) -> set[str]:
        return labels_of(essence(each.to_json()) for each in intents)

    def wants(self, name: str) -> bool:
        return self.labels.get(name, 0) > EVEN

    def favour(self, name: str) -> float:
        """For an intent, once in a line."""
        return _sway(self.labels[name]) if name in self.labels else 0

    def most_favour(self) -> float:
        return max((self.favour(name) for name in self.labels if "=" not in name and name != NOTHING), default=0)

    def favours(self) -> dict[str, float]:
        """For the rules that give a slot its value. None gains, or a rule would be used for the gain alone."""
        valued = {label: chance for label, chance in self.labels.items() if "=" in label and label[-1] != "="}
        for slot in CARD_SLOTS if valued else ():  # a pronoun may point at a name in another clause
            valued[f"{slot}=same"] = max(valued.get(f"{slot}=same", 0), self.labels.get(f"{slot}=", EVEN) / 2)
        return {label.replace("=", "_"): _doubt(label, chance) for label, chance in valued.items()}

    def sway(self, edge: Edge) -> float:
        """A name that is only chat costs more to read than to pass over."""
        if not self.opinion:
            return 0
        if edge.terminal == "SAVED":
            return SWAY
        if edge.terminal in ("WORD", "NEW_WORD"):
            return min(_sway(self.opinion.meant[edge.start]), SWAY)
        if edge.terminal.lower() in KINDS and edge.value in self._cards and not self._has_new_cue:
            tokens = self._lattice.token_at
            may_be_corrected = any(token.is_a("CORRECTION", "INSTEAD") for token in tokens[max(0, edge.start - 3) :])
            return 0 if may_be_corrected else min(0, _sway(self._cards[edge.value]) * 2)
        label = f"{edge.terminal.lower()}={edge.value}"
        if edge.value in POINTERS:
            return 0
        if label.startswith(UNJUDGED):
            return TOPIC_DOUBT * (self.labels.get(label, 0) - 1)
        return _doubt(label, self.labels.get(label, EVEN)) / 2

    def chance(self, intents: Sequence[Intent], read: Collection[int] = ()) -> float | None:
        """That the line means just this, whose trees have read these words. None where the network cannot tell."""
        if not (intents and self.opinion and self.knows(intents)):
            return None
        if self._is_a_set_phrase(read) or self._lattice.has("SAVED", read):  # it does not know which games are saved
            return None
        acts, labels = [essence(intent.to_json()) for intent in intents], self._labels_of(intents)
        against = {
            label: 1 - chance for label, chance in self.labels.items() if "=" not in label and label not in labels
        }
        if not any(doubt for index, doubt in enumerate(self._lattice.doubt) if index not in read):
            if self._lattice.has("CIRCLE", read):
                return None
            # Where every word is read it can only veto: as chat, or as a question about what the grammar would do.
            words, does = self._lattice.words, any(intent.cost > Cost.FREE for intent in intents)
            vetoes = (against[name] for name in against if name == NOTHING or (does and name in ABOUT_DOING))
            # It cannot weigh a word that has been listed since it was trained.
            return min(vetoes) if all(self.opinion.known[index] or words[index].corrected for index in read) else None
        cards = {card for act in acts for card in (*map(act.get, CARD_SLOTS), *act.get("cards", ()))}
        has_text = any(slot in act for act in acts for slot in FREE_TEXT)
        slots = [chance if card in cards else 1 - chance for card, chance in self._cards.items() if not has_text]
        for label, chance in self.labels.items():
            if "=" in label and not label.startswith(UNJUDGED):
                slots.append(max(chance, EVEN * label.endswith(POINTERS)) if label in labels else 1 - chance)
        # The errors of the names go together, so only the worst counts. So do those of the slots, which it knows less.
        return min(*against.values(), *(self.labels[act["act"]] for act in acts)) * sqrt(min(slots))

    def _is_a_set_phrase(self, read: Collection[int]) -> bool:
        """A whole line that the word list gives as one phrase, such as "never been surer"."""
        lattice = self._lattice
        said = [index for index, token in enumerate(lattice.token_at) if not token.is_a("PAUSE")]
        telling = [index for index in said if lattice.doubt[index] and not lattice.token_at[index].is_a("CORRECTION")]
        phrases = (edge for found in lattice.edges for name in SET_PHRASES for edge in found.get(name, ()))
        whole = (range(edge.start, edge.end) for edge in phrases if edge.end - edge.start >= SET_PHRASE)
        return any({*telling} <= {*words} <= {*read} for words in whole)

    def guess(self) -> list[Intent]:
        """The likeliest intent, with the names that are no chat, for where the grammar has read nothing like it."""
        names = [name for name in catalogue() if name in self.labels]
        if not names:
            return []
        kind = catalogue()[max(names, key=self.labels.__getitem__)]
        with suppress(msgspec.ValidationError):
            return [msgspec.convert(dict(self._slots(kind.__struct_fields__)), kind, strict=False)]
        return []

    def _slots(self, slots: Sequence[str]) -> Iterator[tuple[str, Any]]:
        named = [token for token in self._lattice.tokens if self._cards.get(token.card or "", 0) > EVEN]
        for slot in slots:
            values = {label.partition("=")[2]: p for label, p in self.labels.items() if label.startswith(f"{slot}=")}
            said = [edge.value for found in self._lattice.edges for edges in found.values() for edge in edges]
            values = {
                value: EVEN + values[value] for value in values if value and value in said and slot == "setting"
            } or values
            value = max(values, key=values.__getitem__, default="")
            cards = [token.card for token in named if slot in ("card", "cards", str(token.card_class).lower())]
            if slot == "cards" and cards:
                yield slot, list(dict.fromkeys(cards))
            elif values.get(value, 0) < EVEN / 2:
                continue
            elif value and slot in (*CHOICE_SLOTS, *CARD_SLOTS):
                yield slot, value
            elif (
                card := cards[-1]
                if cards
                else self._lattice.likest_card(CARD_CLASSES if slot == "card" else [slot.upper()])
            ):
                yield slot, card
