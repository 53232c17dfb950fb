"""Finds talk that is meant for the other people at a table. Nothing in it is ever read as a request."""

from collections.abc import Callable

from parlour.intents.party import Chat
from parlour.language.grammar import Grammar
from parlour.language.judge import Judge
from parlour.language.lattice import Lattice
from parlour.language.parses import written
from parlour.language.ranking import Ranking
from parlour.language.reading import Moment, Reading
from parlour.language.slots import intents_from

OPENERS = ("TO_THE_TABLE", "SAY", "TELL_ONE", "PERSON")
RESAYING = ("repeat", "earlier", "later", "speech", "detail", "hand", "language")  # "say that again", "say less"


def as_chat(grammar: Grammar, lattice: Lattice, moment: Moment, otherwise: Callable[[], Reading]) -> Reading:
    first = next((token.start for token in lattice.tokens if not token.is_idle), 0)
    opening = range(min(first + 1, len(lattice.words)))
    if not (moment.people and any(lattice.has(name, opening) for name in OPENERS)):
        return otherwise()
    chart = Ranking(grammar, lattice, Judge(lattice, None, moment), moment).chart
    found = [phrase for phrase in chart.phrases if phrase.rule == Chat.act() and phrase.start in opening]
    if not found:
        return otherwise()
    tree = chart.tree(max(found, key=lambda phrase: (phrase.end, -phrase.start, phrase.score)))
    (chat,) = intents_from(Chat, tree, lattice)
    if isinstance(chat, Chat) and chat.loosely:
        usual = otherwise()
        if usual.intents and all(intent.act() in RESAYING for intent in usual.intents):
            return usual
    return Reading((chat,), trees=(written(tree, lattice),))
