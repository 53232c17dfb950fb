"""Questions of fact. `benchmarks/questions.py` lists the misses of a round."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support import TESTS, UK, game_in, question_rounds, text_of, verdicts_on

from parlour.intents import from_json
from parlour.intents.questions import Question
from parlour.language.questions import clauses
from parlour.language.reader import read
from parlour.language.scoring import RISKY, read_cases
from parlour.rules.state import Phase
from parlour.table.conversation import moment_of

LANGUAGES = ("en", "ro")


@pytest.mark.parametrize("index", [0, -3, -2, -1])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_a_round(language, index):
    situation, cases = question_rounds(language)[index]
    verdicts = Counter(verdict for _, verdict in verdicts_on(situation, cases, language))
    assert verdicts["moved"] == 0
    assert verdicts["right"] >= 0.9 * len(cases)
    assert verdicts["wrong"] <= 0.03 * len(cases)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_answers_are_whole_sentences(language):
    situation, cases = question_rounds(language)[1]
    game = game_in(situation, language)
    for case in (case for case in cases if "answer" in case and "before" not in case):
        said = text_of(game.say(case["text"]))
        assert not re.search(r"[{}_\0]|None|  | [,.]|^[a-z]", said), said


@pytest.mark.parametrize(("language", "name"), [("en", "round-24"), ("ro", "round-12")])
@pytest.mark.slow
def test_no_request_is_taken_for_a_question(language, name):
    game = game_in(question_rounds(language)[0][0], language)
    moment = moment_of(game.table.seats[game.seat])
    view = replace(moment.context.view, public=replace(moment.context.view.public, phase=Phase.SUGGESTION))
    moment = replace(moment, context=replace(moment.context, view=view))
    cases = read_cases(TESTS / "sentences" / language / f"{name}.jsonl")
    requests = [case.text for case in cases if any(act["act"] in RISKY for act in case.readings[0])]
    stolen = [
        text
        for text in requests
        if read(text, language).intents
        and any(isinstance(each, Question) for each in read(text, language, moment=moment).intents)
    ]
    assert len(requests) > 150
    assert len(stolen) <= len(requests) / 100, stolen


def test_no_question_is_read_without_its_grammar(monkeypatch):
    game = game_in(question_rounds("en")[0][0], "en")
    game.say("who has asked about the rope?")
    assert "answer" in game.to_json()

    def refuse(_):
        raise clauses.UnexpectedInput

    monkeypatch.setattr(clauses.parser(), "parse", refuse)
    game.say("who has asked about the rope?")
    assert game.to_json()["understood"] is False


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_shuffled_questions_never_crash_and_can_be_saved(language):
    situation, cases = question_rounds(language)[2]
    game, chance = game_in(situation, language), Random(1)
    seat = game.table.seats[game.seat]
    for _ in range(400):
        words = " ".join(case["text"] for case in chance.sample(cases, 2)).split()
        line = " ".join(words[chance.randrange(len(words)) :][: chance.randint(2, 9)]) + "?"
        for question in (each for each in game.table.read(seat.me, line).intents if isinstance(each, Question)):
            assert from_json(question.to_json(), UK.deck) == question
            assert game.say(line)


@pytest.mark.parametrize(
    "query",
    [
        {"relation": "owns"},
        {"relation": "holds", "form": "which"},
        {"relation": "holds", "terms": [{"role": "who", "ids": ["rope"]}]},
        {"relation": "passed", "terms": [{"role": "turn", "ids": ["first"]}]},
    ],
)
def test_a_damaged_query_is_refused(query):
    with pytest.raises(ValueError, match="no question"):
        from_json({"act": "question", "query": query}, UK.deck)
