"""Two games that differ only in what a seat cannot see are the same game to that seat."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from support import CARDS, DEAL, UK, Game, new_game, question_rounds, random_referee, text_of

from parlour import bots
from parlour.queries.answers import answer
from parlour.queries.facts import EVENTS, RELATIONS, World
from parlour.queries.query import Query, Term
from parlour.queries.soundness import is_sound
from parlour.referee import Referee
from parlour.rules.actions import Refused
from parlour.rules.cards import Theory
from parlour.saves.record import Record
from parlour.seat.memory import Memory
from parlour.settings import Settings

QUESTIONS = ["notebook", "map", "what has happened?", "who most likely did it?", "why?", "what should I do?"]
QUESTIONS += ["who has the rope?", "what do I know of White's cards?", "help", "where is everyone?", "review the game"]


def exchanged(state, one, other):
    def swap(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    hands = {seat: tuple(sorted(swap(hand), key=CARDS.index)) for seat, hand in state.hands.items()}
    return replace(state, envelope=Theory(*swap(state.envelope)), hands=hands)


def replayed(opening, history, levels, seed):
    table = Referee(opening, levels, seed)
    for seat, action in history:
        table.replay(seat, action)
    return table


def twins(seed):
    """A game played a while, and the same actions on a deal with another envelope."""
    table = random_referee(seed)
    me = table.public.seats[0]
    while len(table.view(me).answers) < 1 + seed % 2 or table.public.awaited != me:
        table.play_for(table.public.awaited, "easy")
    levels = dict.fromkeys(table.public.after(me), "hard")
    for hidden, card in product(table.opening.envelope, CARDS):
        if UK.deck.kind_of[hidden] == UK.deck.kind_of[card] and card not in (hidden, *table.view(me).hand):
            try:
                twin = replayed(exchanged(table.opening, hidden, card), table.history, levels, seed)
            except Refused:
                continue
            passes = [[(answer.passed, answer.shower) for answer in game.view(me).answers] for game in (table, twin)]
            if passes[0] == passes[1] and twin.public.pending == table.public.pending:
                return me, replayed(table.opening, table.history, levels, seed), twin
    raise AssertionError("no twin")


@pytest.mark.parametrize("seed", range(10))
def test_the_same_choices(seed):
    me, one, other = twins(seed)
    assert one.opening.envelope != other.opening.envelope
    for level in bots.LEVELS:
        assert bots.decide(level, one.view(me), seed) == bots.decide(level, other.view(me), seed)


@pytest.mark.parametrize("seed", range(10))
def test_the_same_output(seed):
    me, *tables = twins(seed)
    heard = []
    for table in tables:
        game = Game(Record(table, {me: Memory()}), Settings(people=[me], assist=["deduce", "facts"][seed % 2]))
        heard.append([game.opening, *(game.say(question) for question in QUESTIONS), game.status.to_json()])
    assert heard[0] == heard[1]


def every_query(view):
    """Each relation, in each form, about each card and player."""
    who = [
        Term("who", kind="holder", quantifier="which"),
        *(Term("who", (name,)) for name in (*view.public.seats, "envelope")),
    ]
    what = [Term("what", quantifier="which"), Term("what", kind="weapon"), *(Term("what", (card,)) for card in CARDS)]
    for relation, one, other in product(RELATIONS, who, what):
        for terms, form in product([(one,), (other,), (one, other)], ["whether", "which", "how_many", "measure"]):
            query = Query(relation, terms, form, measured="turn" if relation in EVENTS else "number")
            yield from (query, query.but(negated=True), query.but(modality="possible"))


@pytest.mark.parametrize("seed", range(3))
def test_every_query_has_the_same_answer(seed):
    me, *tables = twins(seed)
    one, other = (World(table.view(me), reasons=bool(seed % 2)) for table in tables)
    queries = {query for query in every_query(one.view) if is_sound(query, UK.deck)}
    assert {query.relation for query in queries} == RELATIONS.keys()
    for query in Random(seed).sample(sorted(queries, key=repr), 1500):
        assert answer(one, query) == answer(other, query), query


@pytest.mark.parametrize("language", ["en", "ro"])
@pytest.mark.slow
def test_every_question_and_its_grounds_are_worded_the_same(language):
    me, *tables = twins(4)
    why = {"en": "why?", "ro": "de ce?"}[language]
    lines = [line for case in question_rounds(language)[0][1] for line in (case["text"], why)]
    games = [Game(Record(table, {me: Memory()}), Settings(people=[me], lang=language)) for table in tables]
    for line in lines:
        assert games[0].say(line) == games[1].say(line), line
        assert games[0].to_json() == games[1].to_json()


@pytest.mark.parametrize("shown", ["the dagger", "the lounge"])
def test_a_third_seat_cannot_tell_which_card_was_shown(shown):
    setup = {**DEAL, "places": {"scarlett": [18, 6]}, "throws": [2, 2]}
    game = new_game(setup=setup, people=["scarlett", "mustard", "white"], for_a_program=True)
    for line in ["go to the lounge", "suggest Plum with the dagger", f"show {shown}"]:
        game.say(line)
    told = text_of(game.say("go to the kitchen"))
    assert game.status.to_json()["position"]["me"] == "white"
    assert "Mustard shows Scarlett a card." in told
    assert game.status.to_json()["position"]["events"][0]["shown"] is None


def test_wording_leaves_the_game_alone():
    """Questions and chatter draw on no stream that the deal, the dice or the opponents use."""
    quiet, chatty, chance = new_game(5), new_game(5, detail="brief"), Random(1)
    for line in ["go to the lounge", "keep going", "keep going"]:
        chatty.say(chance.choice(QUESTIONS))
        quiet.say(line), chatty.say(line)
    assert quiet.table.referee.history == chatty.table.referee.history


@pytest.mark.parametrize("is_in_company", [False, True])
def test_a_repeat_is_shown_unasked_only_where_nobody_could_notice(is_in_company):
    for table in map(random_referee, range(40)):
        while not (table.is_over or table.view(table.public.awaited).shown_before):
            table.play_for(table.public.awaited, "normal")
        if not table.is_over:
            break
    me, before = table.public.awaited, len(table.history)
    table.levels = {seat: level for seat, level in table.levels.items() if seat != me}
    table.repeated_for, table.asks_for_sole_card = [me], is_in_company
    table.play_on()
    assert (len(table.history) == before) is is_in_company
