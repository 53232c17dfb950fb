"""Teaches a copy of the first network the gists of chatty lines."""

import re
from collections.abc import Sequence
from random import Random

from parlour.language.gists import FACT, MOMENTS, Written, gists, mark_of
from parlour.language.scoring import Case
from parlour.language.words import split
from parlour.rules.cards import Deck
from parlour.seat.intent import Cost
from parlour.training.examples import Example, example_of

ASIDES = ("chat", "thanks", "luck", "musing", "banter", "not_now")  # beside anything else, these go without saying
PLAIN_ACTS = ("roll", "passage", "undo", "resign", "end_turn", "map", "turn", "repeat", "hand")  # each has one gist
IDLE = {"trap": "not_now", "off-topic": "no_such"}  # the gists of plain sentences with these tags and no act
ANY_MOMENT = 0.1  # of the lines, so that the moment alone settles nothing
PAIRS, WITH_ASIDES, PLAIN = 0.5, 1.0, 3.0  # lines that are made or borrowed, for each that was written


def examples_of(
    written: Sequence[Written], cases: Sequence[Case], language: str, deck: Deck
) -> tuple[list[Example], list[Example]]:
    """Those that every pass takes, and those of which it takes a share."""
    chance = Random(language)
    asides = [each for each in written if each.gists[0] in ASIDES]
    made = [_joined(chance.sample(written, 2), chance) for _ in range(int(PAIRS * len(written)))]
    made += [
        _joined(chance.sample([chance.choice(written), chance.choice(asides)], 2), chance)
        for _ in range(int(WITH_ASIDES * len(written)))
    ]
    made += [each._replace(text=re.sub("[,.?!;:]", " ", each.text)) for each in written]
    real, more = (
        [_example(each, language, deck, chance) for each in lines if _moments(each)] for lines in (written, made)
    )
    borrowed = chance.sample(cases, min(len(cases), int(PLAIN * len(written))))
    return real, more + [_borrowed(each, language, deck, chance) for each in borrowed]


def _moments(line: Written) -> list[str]:
    times = [gists()[name].at.replace("offer", " ".join(MOMENTS[:-1])).split() for name in line.gists]
    return [moment for moment in MOMENTS if all(moment in each for each in times)]


def _joined(lines: Sequence[Written], chance: Random) -> Written:
    told = [each for each in lines if each.gists[0] not in ASIDES] or lines[:1]
    texts = [each.text if each in told else each.typed for each in lines]
    gap = " " if texts[0][-1] in ".?!" else chance.choice((". ", ". ", ", ", " "))
    return Written(gap.join(texts), tuple(dict.fromkeys(name for each in told for name in each.gists)))


def _example(line: Written, language: str, deck: Deck, chance: Random) -> Example:
    text = line.typed
    brackets = enumerate(re.finditer(r"\[[^][]*]", line.text))
    spans = [range(found.start() - 2 * index, found.end() - 2 * index - 2) for index, found in brackets]
    plain = example_of(Case(text, [[]], ""), language, deck)
    meant = [any(word.start in span for span in spans) for word in split(text, language)]
    moment = chance.choice(MOMENTS if chance.random() < ANY_MOMENT else _moments(line))
    return _at(moment, plain._replace(meant=meant, labels={*line.gists}))


def _borrowed(case: Case, language: str, deck: Deck, chance: Random) -> Example:
    """A plain sentence is labelled with its acts, which rule out most gists and seldom settle one."""
    acts = {act["act"] for reading in case.readings for act in reading}
    fitting = {name for name, each in gists().items() if acts & {each.act, *each.like.split()}}
    if any(each.cost is Cost.FREE and each.act in acts for each in gists().values()):
        fitting.add(FACT)
    elif not all(case.readings):
        fitting |= {*ASIDES, *IDLE.values(), "unsure", "pause", "victim", "death", "search", "cheat"}
    sure = {act["act"] for act in case.readings[0] if len(case.readings) == 1 and act["act"] in PLAIN_ACTS}
    sure |= {IDLE[case.tag]} if case.tag in IDLE and not acts else set()
    return _at(chance.choice(MOMENTS), example_of(case, language, deck)._replace(labels=sure, unsettled=fitting - sure))


def _at(moment: str, example: Example) -> Example:
    return example._replace(
        words=[mark_of(moment), *example.words], kinds=[None, *example.kinds], meant=[False, *example.meant]
    )
