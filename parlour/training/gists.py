"""Turns labelled lines into examples for the tagger, and makes more of them by joining and rewording."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from parlour.language.features import POINTERS
from parlour.language.gists import ASIDES, ASKED, CHAT, FACT, MOMENTS, NAMED, NO_NAME, OFFER, gists
from parlour.language.lattice import Lattice
from parlour.language.scoring import Case
from parlour.language.spelling import Speller
from parlour.language.tagger import Cutter, Encoded
from parlour.rules.cards import KINDS, Deck
from parlour.rules.edition import load_edition
from parlour.seat.intent import Cost
from parlour.training.marked import Marked, Span

# The lines of `corpus/gists/` under each of these may belong to a narrower gist.
NARROWER = {
    "no_such": "other rule_favours rule_display rule_quicker rule_autoplay rule_prize rule_pacing story rule_export "
    "rule_renaming rule_discretion spell",
    "show": "show_other",
    "show_any": "show_seen",
    "auto_show": "auto_repeat",
    "brief": "shorter throws_off distances_off",
    "remind": "remind_only",
    "house_rule": "one_die two_dice",
    "just_now": "last_turn learned",
    "progress": "solved",
    "hint_accuse": "solved",
    "near": "reach_all reach_chance",
    "banter": "flattery reproach",
    "rule_must_show": "why_shown rule_same_card",
    "rule_named": "harping",
    "rule_staying": "rule_reentering",
    "go_open": "go_new",
    "go": "go_closer",
    "history": "recap",
    "search": "gesture",
    "hint": "hint_suggest",
    "alibi": "vouch",
    "death": "story servants heir",
    "fact": "unseen_card my_result moved_me last_turn clues since",
    "rule_summoned": "moved_me",
    "rule_bluffing": "bluff harping",
    "rule_accuse": "rule_accuse_anywhere",
    "rule_card_list": "rule_weapon_list rule_suspect_list",
    "rule_passage": "rule_passage_after",
    "rule_length": "rule_quicker",
    "suggest_same": "suggest_theirs",
}
ANSWERED = 0.3  # the share of the lines that are taken to follow an answer, where they do not say
ANY_MOMENT, OFFERED = 0.05, 0.25  # shares of the lines that give no moment, so that the moment alone settles nothing
JOINED, BORROWED = 0.6, 0.16  # lines that are made or borrowed, for each with its wishes marked
LOOSE, BARE = 0.35, 0.15  # the share of the other lines that a pass takes, and that of all which lose their punctuation
SHORT, SHORTEST_TALK = 6, 4  # words: in which there is no room for talk, and which cannot be a yes


class Example(NamedTuple):
    encoded: Encoded
    moment: tuple[str, ...]
    gists: list[tuple[str, ...]]  # for each word, those that it may have
    names: list[str | None]  # and what it stands for, where that is known
    wanted: list[tuple[str, ...]]  # where the words are not settled: of each of these, some word must have one


def names_of(deck: Deck) -> list[str]:
    return [NO_NAME, NAMED, *deck.cards, "me", "same", "asker", *KINDS, *"123456", "name", "text"]


def one_pass(exact: Sequence[Marked], loose: Sequence[Marked], cases: Sequence[Case], chance: Random) -> list[Marked]:
    """Each pass has the marked lines, a share of the others, and made ones of its own."""
    wishes = [_cut(line, each.letters) for line in exact for each in line.wishes]
    wishes += [each._replace(is_exact=True) for each in loose if _is_short(each) and each.gists[0] not in NARROWER]
    asides = [each for each in (*exact, *loose) if {*each.gists} <= {CHAT}] + [*_talk_in(exact)]
    counts = Counter(each.gists for each in wishes)
    wishes = chance.choices(wishes, [counts[each.gists] ** -0.7 for each in wishes], k=len(wishes))  # the rare too
    firsts = [chance.choice(chance.choice((exact, wishes, wishes))) for _ in range(int(JOINED * len(exact)))]
    seconds = [chance.choice(chance.choice((asides, wishes))) for _ in firsts]
    made = [_joined(*pair, chance) for pair in zip(firsts, seconds, strict=True) if _suit(*pair)]
    lines = [*exact, *chance.sample(loose, int(LOOSE * len(loose))), *made, *_renamed(exact, chance)]
    for some in (cases, [each for each in cases if not each.readings[0]]):  # as many again that only look like requests
        lines += filter(None, map(_borrowed, chance.sample(some, int(BORROWED * len(exact)))))
    return [_dictated(each) if chance.random() < BARE else each for each in lines]


def _dictated(line: Marked) -> Marked:
    return line._replace(text=re.sub("[,.?!;:]", " ", line.text))


def _moved(spans: Iterable[Span], by: int) -> tuple[Span, ...]:
    return tuple(Span(label, range(letters.start + by, letters.stop + by)) for label, letters in spans)


def _cut(line: Marked, letters: range) -> Marked:
    inside = ([each for each in spans if each.letters.start in letters] for spans in (line.wishes, line.names))
    wishes, names = (_moved(each, -letters.start) for each in inside)
    return Marked(line.text[letters.start : letters.stop], line.moment, wishes, names)


def _talk_in(lines: Sequence[Marked]) -> Iterator[Marked]:
    for line in (each for each in lines if each.wishes):
        for talk in (line.text[: line.wishes[0].letters.start], line.text[line.wishes[-1].letters.stop :]):
            yield from [Marked(talk.strip(" ,.?!"), (), (), ())] * (len(talk.split()) >= SHORTEST_TALK)


def _renamed(lines: Sequence[Marked], chance: Random) -> Iterator[Marked]:
    """With another way of alluding to a card in the place of a name, since the ways are many and each is rare."""
    kind_of = load_edition().deck.kind_of
    named = [(line, name) for line in lines for name in line.names if name.label in kind_of]
    for line, name in named:
        other, allusion = chance.choice([each for each in named if kind_of[each[1].label] == kind_of[name.label]])
        words, old = _cut(other, allusion.letters).text, name.letters
        grown = len(words) - len(old)

        def stretched(span: Span, old: range = old, grown: int = grown) -> Span:
            start, stop = (end + grown * (end > old.start) for end in (span.letters.start, span.letters.stop))
            return Span(span.label, range(start, stop))

        names = (stretched(each._replace(label=allusion.label) if each is name else each) for each in line.names)
        text = line.text[: old.start] + words + line.text[old.stop :]
        yield Marked(text, line.moment, tuple(map(stretched, line.wishes)), tuple(names))


def _is_short(line: Marked) -> bool:
    return len(line.wishes) == 1 and len(line.text.split()) <= SHORT and not re.search(r"[,.?!] ", line.text)


def _moments(line: Marked) -> list[str]:
    if line.moment:
        return [line.moment[0]]
    return [moment for moment in MOMENTS if all(_suits(name, moment) for name in line.gists)]


def _suits(name: str, moment: str) -> bool:
    times = gists()[name.split()[0]].at.split()
    return moment in times or (not {OFFER, ASKED}.isdisjoint(times) and moment not in ("final", "board"))


def _suit(first: Marked, second: Marked) -> bool:
    """Two moves in one line would be a change of mind, and a yes would be to another question."""
    is_timed = any(gists()[name].is_timed for name in second.gists)
    is_twice = bool({*first.gists} & {*second.gists} - {CHAT})
    return bool(first.text and second.text) and not (is_timed or is_twice or _moments(first) in ([], ["final"]))


def _joined(first: Marked, second: Marked, chance: Random) -> Marked:
    moment = first.moment or _any_moment(first, chance)
    head, tail = chance.sample([first, second], 2)
    lead = head.text + (" " if head.text[-1] in ".?!" else chance.choice((". ", ", ", " ")))

    wishes, names = (*head.wishes, *_moved(tail.wishes, len(lead))), (*head.names, *_moved(tail.names, len(lead)))
    return Marked(lead + tail.text, moment, wishes, names)


def _any_moment(line: Marked, chance: Random) -> tuple[str, ...]:
    moment = chance.choice(MOMENTS if chance.random() < ANY_MOMENT else _moments(line) or MOMENTS)
    is_a_reply = any(OFFER in gists()[name.split()[0]].at for name in line.gists)
    return (moment, OFFER) if moment != "final" and (is_a_reply or chance.random() < OFFERED) else (moment,)


def _borrowed(case: Case) -> Marked | None:
    """A plain sentence is labelled with its acts, which rule out most gists and seldom settle one."""
    acts, whole = case.readings[0], range(len(case.text))
    if not acts:
        label = {"trap": CHAT, "off-topic": "no_such"}.get(case.tag)
        return Marked(case.text, (), (Span(label, whole),), (Span("?", whole),), False) if label else None
    labels = [_fitting(act["act"]) for act in acts]
    if len(case.readings) > 1 or not all(labels) or any(act["act"] in ("cards", "pick", "yes", "no") for act in acts):
        return None
    return Marked(case.text, (), tuple(Span(label, whole) for label in labels), (Span("?", whole),), False)


def _fitting(act: str) -> str:
    own = [name for name, each in gists().items() if each.act == act]
    alike = [name for name, each in gists().items() if act in each.like.split()]
    is_a_question = own and gists()[own[0]].cost is Cost.FREE
    return " ".join([*own, *alike, *[FACT] * bool(is_a_question)]) if own else ""


def example_of(line: Marked, speller: Speller, cutter: Cutter, chance: Random) -> Example:
    lattice = Lattice(line.text, speller)
    spans = [[each.label for each in line.wishes if word.start in each.letters] for word in lattice.words]
    names = [_name(line, lattice, at) for at in range(len(lattice.words))]
    moment = line.moment or _any_moment(line, chance)
    leans = any(ASKED in gists()[name.split()[0]].at for name in line.gists)
    is_a_name = _is_short(line) and line.gists[0] in ("go", "suggest")  # which after an answer may ask of that card
    moment += (ASKED,) * (ASKED not in moment and (leans or (chance.random() < ANSWERED and not is_a_name)))
    if line.is_exact or (_is_short(line) and " " not in line.gists[0] and line.gists[0] not in NARROWER):
        return Example(cutter.encode(lattice), moment, [tuple(each) or (CHAT,) for each in spans], names, [])
    wanted = [(*label.split(), *NARROWER.get(label, "").split()) for label in line.gists]
    allowed = (*(name for each in wanted for name in each), *ASIDES)
    return Example(cutter.encode(lattice), moment, [allowed] * len(spans), names, wanted)


def _name(line: Marked, lattice: Lattice, at: int) -> str | None:
    span = next((each for each in line.names if lattice.words[at].start in each.letters), None)
    if not span:
        return NO_NAME if line.is_exact or lattice.token_at[at].card not in (None, *POINTERS) else None
    tokens = [token for word, token in zip(lattice.words, lattice.token_at, strict=True) if word.start in span.letters]
    cards = {token.card for token in tokens} - {None, *POINTERS}
    if cards and span.label in ("", *cards):
        return NAMED if lattice.token_at[at].card in cards else None
    is_a_person = line.moment[:1] == ("board",)  # by their own name, which the word lists have in play
    return span.label or (NAMED if is_a_person else None)
