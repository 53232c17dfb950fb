import json
from collections import Counter
from itertools import combinations, islice, product
from random import Random

import numpy as np
import pytest
from support import CARDS, KINDS, SUSPECTS, TESTS, UK, json_lines, random_referee, run, views_during

from parlour.deduction.dealing import Dealing
from parlour.deduction.knowledge import Holds, HoldsOne, Knowledge, Lacks, Wrong
from parlour.deduction.odds import best_guess, odds
from parlour.deduction.position import read_position, write_position
from parlour.deduction.proof import explain, first_known, follows
from parlour.deduction.propagation import propagate
from parlour.deduction.puzzle import Puzzle
from parlour.deduction.subsets import count_by_subsets
from parlour.rules.cards import ENVELOPE

POSITIONS = json_lines((TESTS / "positions.jsonl").read_text("utf-8"))


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: case["id"])
def test_known_positions(case):
    knowledge = read_position(case["position"], UK.deck)
    assert {"deals": odds(knowledge).deals, "counts": odds(knowledge).counts} == case["expect"]
    deals, counts = count_by_subsets(Puzzle.of(propagate(knowledge)))
    assert deals == case["expect"]["deals"]
    assert counts.items() <= case["expect"]["counts"].items()


def brute_force(knowledge):
    """Deals every hand that is possible, and shares no code with the product."""

    def fits(holder, hand):
        tests = {Holds: bool, HoldsOne: bool, Lacks: lambda common: not common}
        facts = [fact for fact in knowledge.facts if fact.holder == holder and type(fact) in tests]
        return all(tests[type(fact)](set(hand) & set(fact.cards)) for fact in facts)

    def deals(seats, pack):
        if not seats:
            yield {}
            return
        (seat, size), *others = seats
        for hand in filter(lambda hand: fits(seat, hand), combinations(sorted(pack), size)):
            yield from ({**rest, **dict.fromkeys(hand, seat)} for rest in deals(others, pack - set(hand)))

    pack, total, counts = set(CARDS) - set(knowledge.hand), 0, Counter()
    accused = [tuple(fact.cards) for fact in knowledge.facts if isinstance(fact, Wrong)]
    for envelope in product(*(pack & set(cards) for cards in KINDS.values())):
        others = [seat for seat in knowledge.sizes if seat[0] != knowledge.me]
        for deal in deals(others, pack - set(envelope)) if envelope not in accused else ():
            total += 1
            counts.update(
                {**deal, **dict.fromkeys(envelope, ENVELOPE), **dict.fromkeys(knowledge.hand, knowledge.me)}.items()
            )
    return total, dict(counts)


def random_knowledge(seed):
    """True facts of every kind, and now and then a false one."""
    chance, state = Random(seed), random_referee(seed).opening
    me, *others = state.hands
    facts = []
    for _ in range(18 * len(others) - 12):
        seat, theory = chance.choice(others), tuple(chance.choice(cards) for cards in KINDS.values())
        held = [card for card in theory if card in state.hands[seat]]
        facts.append(
            Lacks(seat, theory)
            if not held
            else HoldsOne(seat, theory)
            if chance.random() < 0.8
            else Holds(seat, (held[0],))
        )
    facts += [Wrong(me, (*state.envelope[:2], chance.choice(KINDS["room"])))]
    facts += [Lacks(others[0], state.hands[others[0]][:1])] * (seed % 7 == 0)
    return Knowledge(UK.deck, tuple(state.public.sizes.items()), me, state.hands[me], tuple(facts))


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_counts_agree_with_brute_force(seed):
    known = odds(random_knowledge(seed))
    counts = {(card, holder): count for card, holders in known.counts.items() for holder, count in holders.items()}
    assert (known.deals, counts) == brute_force(random_knowledge(seed))


def test_both_methods_agree_on_a_tangled_position():
    chance = Random(5)
    facts = [
        HoldsOne(chance.choice(SUSPECTS[1:]), tuple(chance.choice(cards) for cards in KINDS.values())) for _ in range(9)
    ]
    puzzle = Puzzle.of(
        propagate(
            Knowledge(UK.deck, tuple(dict.fromkeys(SUSPECTS, 3).items()), "scarlett", CARDS[4:18:6], tuple(facts))
        )
    )
    assert Dealing(puzzle).deals > 0
    assert count_by_subsets(puzzle) == (Dealing(puzzle).deals, Dealing(puzzle).counts())


def test_each_number_gives_another_deal_and_together_they_are_all():
    case = max((case for case in POSITIONS if case["expect"]["deals"] < 5000), key=lambda case: case["expect"]["deals"])
    dealing = Dealing(Puzzle.of(propagate(read_position(case["position"], UK.deck))))
    hands = dict(dealing.numbered(np.arange(dealing.deals, dtype=float)))
    assert len(set(zip(*hands.values(), strict=True))) == case["expect"]["deals"]
    counts = {card: Counter(dealing.holders[hand] for hand in taken) for card, taken in hands.items()}
    assert counts.items() <= case["expect"]["counts"].items()


@pytest.mark.parametrize("seed", range(15))
def test_the_true_deal_is_always_possible(seed):
    table = random_referee(seed, "easy")
    hands = {**table.opening.hands, ENVELOPE: table.opening.envelope}
    truth = [Holds(holder, (card,)) for holder, hand in hands.items() for card in hand]
    for view in islice(views_during(table), 0, None, 7):
        knowledge = read_position(write_position(view), UK.deck)
        assert odds(knowledge) == odds(Knowledge.of(view))
        assert odds(knowledge.with_facts([*knowledge.facts, *truth])).deals == 1


def test_the_facts_that_a_proof_cites_are_enough():
    rules = Counter()
    for knowledge in (read_position(case["position"], UK.deck) for case in POSITIONS):
        for proof in filter(None, (explain(knowledge, card) for card in CARDS)):
            assert follows(knowledge.with_facts(proof.facts), *proof.conclusion[:3])
            rules[proof.conclusion.rule] += 1
    assert {"counting", "showed", "nobody_else", "only_left", "seen"} <= rules.keys()


def test_a_proof_by_counting_has_no_spare_fact():
    knowledges = [read_position(case["position"], UK.deck) for case in POSITIONS if case["tag"] == "deep"]
    proofs = [(knowledge, explain(knowledge, card)) for knowledge in knowledges for card in CARDS]
    counted = [(knowledge, proof) for knowledge, proof in proofs if proof and proof.conclusion.rule == "counting"]
    assert counted
    for knowledge, proof in counted:
        for spare in proof.facts:
            assert not follows(
                knowledge.with_facts(fact for fact in proof.facts if fact is not spare), *proof.conclusion[:3]
            )


def test_the_first_turn_at_which_the_answer_was_known():
    table = random_referee(2)
    table.play_on()
    knowledge = Knowledge.of(table.view(table.public.winner))
    turn = first_known(knowledge)
    assert odds(knowledge.with_facts(fact for fact in knowledge.facts if fact.turn <= turn)).solution()
    assert not odds(knowledge.with_facts(fact for fact in knowledge.facts if fact.turn < turn)).solution()


def test_deduce_names_a_bad_line_and_answers_the_next():
    good = POSITIONS[0]["position"]
    impossible = {**good, "events": [{"suggester": "white", "cards": ["plum", "rope", "hall"], "passed": ["mustard"]}]}
    lines = ["{oops", json.dumps({**good, "me": "butler"}), json.dumps(impossible), json.dumps(good)]
    answers = json_lines(run("deduce", typed="\ufeff" + "\r\n".join(lines)).stdout)
    assert answers[0]["error"].startswith("line 1: not JSON")
    assert answers[1]["error"].startswith("line 2: 'butler' is not one of")
    assert answers[2:] == [{"deals": 0, "counts": {}}, POSITIONS[0]["expect"]]


def test_the_best_guess_can_be_right():
    """Plum, the rope and the Hall are each the likelier of two, but not all three together."""
    pairs = [("plum", "green"), ("rope", "dagger"), ("hall", "study")]
    possible = [("green", "rope", "hall"), ("plum", "dagger", "hall"), ("plum", "rope", "study")]
    hand = tuple(card for card in CARDS if not any(card in pair for pair in pairs))
    facts = tuple(Wrong("scarlett", theory) for theory in product(*pairs) if theory not in possible)
    knowledge = Knowledge(UK.deck, (("scarlett", len(hand)), ("white", 3)), "scarlett", hand, facts)
    assert odds(knowledge).likeliest() == ("plum", "rope", "hall")
    assert best_guess(knowledge) in possible
