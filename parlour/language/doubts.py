"""The things that players wonder about, which are no fact of the play: "do I need the exact number?"."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from parlour import data
from parlour.cache import built_once
from parlour.intents import catalogue
from parlour.intents.advice import Help, Hint
from parlour.intents.house import Examine, Speak
from parlour.intents.marks import Note
from parlour.intents.questions import Question
from parlour.intents.reasoning import Odds
from parlour.language.lattice import Lattice
from parlour.language.lexicon import PhraseTable
from parlour.language.phrases import folder_of
from parlour.language.reading import Moment, Reading
from parlour.language.stances import DOING, Clause, Stance, clauses_of, sentences_of, text_of
from parlour.rules.state import Phase
from parlour.seat.intent import Cost, Intent

ASKED, SAID, ACT, SIGHT = "#asked", "#said", "ask_", "look_"
MOST_SENTENCES, SHORTEST_REMARK = 4, 4
HARMLESS = ("hand", "look", "notebook", "map")  # it is quicker to give these than to ask whether they were meant
NO_RULE = (Help(), Help(topic="unknown"))
UNREAD = ("", "negation", "unreal", "quotation", "condition")
OF_THE_PAST = ("out", "went", "took", "seated")


def _built(listed: str) -> tuple[PhraseTable, list[tuple[str, list[str]]]]:
    signs = [(key, [each.strip() for each in sign.split("&")]) for key, all_ in json.loads(listed) for sign in all_]
    groups = {group.lstrip("!"): group.lstrip("!") for _, needs in signs for group in needs}
    return PhraseTable(groups), signs


@cache
def _signs(language: str) -> tuple[PhraseTable, list[tuple[str, list[str]]]]:
    listed = data.read_toml(folder_of(language) / "doubts.toml")
    return built_once(f"{language}-doubts", _built, json.dumps(list(listed.items())))


def as_a_doubt(
    reading: Reading, lattice: Lattice, language: str, moment: Moment, read: Callable[[str], Reading]
) -> Reading:
    """Each question is looked for with the remarks that lead up to it. One that is no doubt is read alone."""
    sentences = sentences_of(clauses_of(lattice))
    if not (moment.context and sentences) or reading.why_not == "foreign" or len(sentences) > MOST_SENTENCES:
        return reading
    if note := _noted_after(reading, lattice):
        return note
    if any(each.cost > Cost.FREE for each in reading.intents):
        return reading
    if len(reading.intents) > 1:  # beside a real question, what no rule fits was only a grumble
        reading = replace(
            reading, intents=tuple(each for each in reading.intents if each not in NO_RULE) or reading.intents
        )
    if reading.why_not == "part" and all(each.act() in HARMLESS for each in reading.guess):
        reading = Reading(reading.guess)
    questions = [each for each in sentences if any(clause.asks or clause.is_put for clause in each)]
    if not questions:
        is_unread = all(each.act() in ("examine", "help", "odds", "question") for each in reading.intents)
        doubt = _doubt([clause for each in sentences for clause in each], language, moment, SAID) if is_unread else None
        return Reading((doubt,)) if doubt else _as_table_talk(reading, lattice, moment)
    remarks = [clause for each in sentences if each not in questions for clause in each]
    doubts = [_doubt(each, language, moment, ASKED) for each in questions]
    if not any(doubts):
        doubts[-1] = _doubt([*remarks, *(clause for each in questions for clause in each)], language, moment, ASKED)
        if not doubts[-1]:
            return _unless_supposed(_without_the_lead(reading, lattice, read), lattice)
        return Reading(_for_each_room(doubts[-1], lattice))
    alone = (
        _for_each_room(doubt, lattice) if doubt else read(text_of(each)).intents
        for doubt, each in zip(doubts, questions, strict=True)
    )
    return Reading(tuple(dict.fromkeys(intent for each in alone for intent in each if intent.cost is Cost.FREE)))


def _noted_after(reading: Reading, lattice: Lattice) -> Reading | None:
    """In "I bet he has it, jot that down", the note comes first."""
    clauses = clauses_of(lattice)
    told, last = clauses[:-1], next(reversed(clauses), None)
    is_a_note = [each.act() for each in reading.intents or reading.guess] == ["note"]
    if not (
        told and last and is_a_note and last.has("NOTE_THAT") and last.weight <= SHORTEST_REMARK and not last.names
    ):
        return None
    return Reading((Note(text=lattice.typed(0, told[-1].words.stop)),)) if any(each.names for each in told) else None


def _for_each_room(doubt: Intent, lattice: Lattice) -> tuple[Intent, ...]:
    rooms = dict.fromkeys(each.card for each in lattice.tokens if each.card_class == "ROOM")
    return tuple(doubt.but(room=room) for room in rooms) if doubt.act() == "reach" and rooms else (doubt,)


def _as_table_talk(reading: Reading, lattice: Lattice, moment: Moment) -> Reading:
    """A remark that has nothing of the play in it needs no apology, and a guest answers one that is made to them."""
    clauses = clauses_of(lattice)
    if reading.intents or reading.guess or reading.why_not not in UNREAD or moment.is_final:
        return reading
    names = [each for clause in clauses for each in clause.names]
    is_addressed = any(len(each.tokens) == 1 and each.has("SUSPECT") for each in clauses) and len(clauses) > 1
    if len(names) == 1 and is_addressed and any(each.has("YOU") for each in clauses) and not moment.is_at_a_board:
        return Reading((Speak(suspect=names[0].card, you=True),))
    is_a_remark = all(each.stance is not Stance.WISHED for each in clauses) and len(lattice.words) >= SHORTEST_REMARK
    is_of_play = any(each.has(*DOING, "GAME_WORD") for each in clauses)
    return Reading(why_not="remark") if is_a_remark and not (names or is_of_play) else reading


def _unless_supposed(reading: Reading, lattice: Lattice) -> Reading:
    """What has happened so far is no answer to "if I do that, am I out?"."""
    first = clauses_of(lattice)[0]
    facts = [each.query.relation for each in reading.intents if isinstance(each, Question)]
    is_supposed = first.opens_with("IF") and first.has("ONESELF") and not first.has("NUMBER", "ROOM", "SINCE")
    return Reading(why_not="question") if is_supposed and {*facts} & {*OF_THE_PAST} and not first.names else reading


def _without_the_lead(reading: Reading, lattice: Lattice, read: Callable[[str], Reading]) -> Reading:
    """What a player says before asking is no part of the question, but it may say who "he" is."""
    clauses = clauses_of(lattice)
    put = [each for each in clauses if each.is_put and each.names and not each.opens_with("ONESELF")]
    first = next((each for each in clauses if each.asks), put[0] if put else clauses[0])
    lead, rest = clauses[: clauses.index(first)], clauses[clauses.index(first) :]
    is_unread = not reading.intents or reading.intents == (Help(topic="unknown"),)
    is_a_no = len(lead) == 1 and len(lead[0].tokens) == 1 and lead[0].has("NO")
    is_apart = any(each.weight for each in lead) and not any(each.has("IF", "KIND") for each in lead)
    names = [lattice.typed(each.start, each.end) for clause in lead for each in clause.names]
    is_of_oneself = not names and any(each.opens_with("ONESELF") for each in lead)
    if not (is_a_no or (is_apart and (is_of_oneself or is_unread))) or len(names) > 1:
        return reading
    words = [lattice.words[at].text for at in range(first.words.start, rest[-1].words.stop)]
    pronouns = [at for at in range(len(words)) if lattice.has("PRONOUN", [first.words.start + at])]
    for at in pronouns[: len(names)]:
        words[at] = names[0]
    if names and not (pronouns or any(each.names for each in rest)):
        return reading
    alone = read(" ".join(words) + "?" if names and pronouns else text_of(rest))
    return alone if alone.intents and all(each.cost is Cost.FREE for each in alone.intents) else reading


def _doubt(clauses: Sequence[Clause], language: str, moment: Moment, mood: str) -> Intent | None:
    table, signs = _signs(language)
    words = (*(word for clause in clauses for word in _words(clause)), mood, *_of_the_moment(moment))
    found = {group for start in range(len(words)) for _, groups in table.at(words, start) for group in groups}
    for key, needs in signs:
        fits = all((need.lstrip("!") in found) != need.startswith("!") for need in needs)
        if fits and (SAID in needs) == (mood == SAID):
            return _meant(key, clauses)
    return None


def _meant(key: str, clauses: Sequence[Clause]) -> Intent:
    if key.startswith(SIGHT):
        return Examine(sight=key.removeprefix(SIGHT))
    if not key.startswith(ACT):
        return Help(topic=key)
    if key == "ask_odds":
        edges = (edge for each in clauses for at in each.words for edge in each.lattice.edges[at].get("KIND", ()))
        return Odds().but(kind=next((edge.value for edge in edges), None))
    kind, names = catalogue()[key.removeprefix(ACT)], [each.card for clause in clauses for each in clause.names]
    return kind().but(
        **{slot: names[0] for slot in ("card", "room") if names and slot in kind.__struct_fields__ and kind is not Hint}
    )


def _words(clause: Clause) -> list[str]:
    """With "@room" or the like for each name."""
    words = clause.lattice.words
    return [
        word
        for token in clause.tokens
        for word in (
            [f"@{token.card_class}".lower()]
            if token.card not in (None, "me", "same")
            else [each.text for each in words[token.start : token.end]]
        )
    ]


def _of_the_moment(moment: Moment) -> list[str]:
    view = moment.context.view if moment.context else None
    if not view or (view.public.awaited != view.me and view.public.phase is not Phase.OVER):
        return []
    signs = {"#final": moment.is_final, "#summoned": view.me in view.public.summoned}
    return [f"#{view.public.phase.value}", *filter(signs.get, signs)]
