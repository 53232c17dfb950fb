"""Finds the ways in which a line might be several acts: "roll, and then head for the study"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import prod

from parlour.language.acts import NOTHING, PARSED, SEVERAL
from parlour.language.clauses import Clause, tokens_of
from parlour.language.features import Features, log_odds

MOST_CLAUSES = 8
MOST_ACTS = 5
WORTH_TRYING = 0.002  # the loose reader's chance that the line is several acts
Chances = dict[str, float]


@dataclass(frozen=True)
class Run:
    clauses: Sequence[Clause]
    label: str
    chance: float


def for_one_act(chances: Chances) -> Chances:
    rest = sum(chance for label, chance in chances.items() if label != SEVERAL) + 1e-12
    return {label: chance / rest for label, chance in chances.items() if label != SEVERAL}


def divisions(
    clauses: Sequence[Clause], whole: Chances, chances_of: Callable[[Sequence[Clause]], Chances]
) -> Iterator[list[Run]]:
    """The likeliest division into two runs of clauses, the likeliest into three, and so on."""
    if whole[SEVERAL] < WORTH_TRYING or len(clauses) > MOST_CLAUSES:
        return
    cuts = [index for index in range(1, len(clauses)) if not _corrects(clauses[index - 1], clauses[index])]

    @cache
    def run(start: int, end: int) -> Run:
        chances = chances_of(clauses[start:end])
        chances = for_one_act(chances) if end - start == 1 else chances
        cards = [token for token in tokens_of(clauses[start:end]) if token.card]
        if start and len(cards) == 1 and cards[0].is_a("ROOM") and clauses[start - 1].has("ROLL", "DICE"):
            chances = {**chances, "move": chances["move"] + chances["cards"]}  # "roll, then library"
        banned = (NOTHING, SEVERAL, "cards", "pick", *(("yes", "no") if start else ()))
        label = max((label for label in chances if label not in banned), key=chances.__getitem__)
        return Run(clauses[start:end], label, chances[label])

    @cache
    def best(start: int, acts: int, previous: str) -> list[Run]:
        options = []
        for end in [len(clauses)] if acts == 1 else [cut for cut in cuts if cut > start]:
            first = run(start, end)
            rest = best(end, acts - 1, first.label) if acts > 1 else []
            if len(rest) == acts - 1 and _may_follow(previous, first.label):
                options.append([first, *rest])
        return max(options, key=lambda runs: prod(run.chance for run in runs), default=[])

    yield from filter(None, (best(0, acts, "") for acts in range(2, min(len(cuts) + 1, MOST_ACTS) + 1)))


def _may_follow(previous: str, label: str) -> bool:
    """No move comes twice, and a turn has one way of getting about."""
    return label not in PARSED or (label != previous and not {previous, label} <= {"move", "passage", "stay"})


def _corrects(first: Clause, second: Clause) -> bool:
    """Whether "no, wait" stands between two clauses, so that they cannot be two acts."""
    return any(token.is_a("CORRECTION") for token in [*first.words[-1:], *second.words[:1]])


def division_features(runs: Sequence[Run], whole: Chances) -> Features:
    single = max((label for label in whole if label != SEVERAL), key=whole.__getitem__)
    names = [f"acts={len(runs)}", f"single={single}", f"among={any(run.label == single for run in runs)}"]
    for run in runs:
        names += [run.label, f"size={min(5, sum(len(clause.words) for clause in run.clauses))}"]
        names += [f"{run.label} {round(log_odds(run.chance))}", *(f"barred={clause.barred}" for clause in run.clauses)]
    for first, second in pairwise(runs):
        last, following = first.clauses[-1], second.clauses[0]
        joint = f"{following.run_on},{following.sentence != last.sentence},{last.asked}"
        names += [
            f"{first.label}>{second.label}",
            joint,
            f"opens={following.tokens[0].text}",
            f"twice={first.label == second.label}",
        ]
        names += [f"joiner={name}" for name in following.tokens[0].meanings]
    weakest = min(run.chance for run in runs)
    return {
        **dict.fromkeys(names, 1),
        "several": log_odds(whole[SEVERAL]),
        "single": log_odds(whole[single]),
        "weakest": log_odds(weakest),
        "all": log_odds(prod(run.chance for run in runs)),
    }
