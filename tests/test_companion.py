"""The companion. transcripts/companion/ has its conversations."""

import os
from collections import Counter
from random import Random

import pytest
from support import json_lines, random_referee, run
from telling import told_rounds, verdicts_on

from parlour.companion.companion import Companion
from parlour.companion.touches import Touches
from parlour.deduction.dealing import Dealing
from parlour.deduction.estimate import estimate
from parlour.deduction.knowledge import Knowledge
from parlour.deduction.odds import odds
from parlour.deduction.propagation import propagate
from parlour.deduction.puzzle import Puzzle
from parlour.language.reports.roster import roster_in
from parlour.rules.edition import load_edition
from parlour.settings import Preferences

SET_UP = ["me, Dad, Granny and Mum", "British", "Plum, rope, hall, study", "Dad and Granny"]
TURN = "Dad asked Green, dagger, lounge and Mum showed"


def told(*lines, lang="en"):
    companion = Companion(Preferences(lang=lang, assist="deduce"))
    for line in lines:
        companion.say("me", line)
    return companion


@pytest.mark.parametrize(
    "path", [*told_rounds("en"), *told_rounds("ro")], ids=lambda path: f"{path.parent.name}-{path.stem}"
)
@pytest.mark.slow
def test_games_told_in_fresh_words(path):
    verdicts = Counter(verdict for _, verdict, _ in verdicts_on(path, path.parent.name))
    assert verdicts["wrong"] <= 2
    assert verdicts["right"] >= 0.97 * verdicts.total()


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_are_those_of_the_same_game_played_here(seed):
    referee = random_referee(seed)
    referee.play_on(until_turn=30)
    view = referee.view(referee.public.seats[0])
    names = dict(zip(view.public.seats, ["me", "Ann", "Ben", "Cat", "Dan", "Eve"], strict=False))
    longer = [names[each] for each, size in view.public.sizes.items() if size > min(view.public.sizes.values())]
    companion = told(", ".join(names.values()), "uk", ", ".join(view.hand).replace("_", " "))
    if not companion.pad.is_ready:
        companion.say("me", " and ".join(longer))
    for each in view.answers:
        outcome = f"{names[each.shower]} showed {each.card or 'a card'}" if each.shower else "nobody showed"
        companion.say("me", f"{names[each.seat]} asked {', '.join(each.theory)}. {outcome}".replace("_", " "))
    played, kept = odds(Knowledge.of(view)), odds(companion.seat.knowledge)
    assert len(companion.pad.entries) == len(view.answers)
    assert (kept.deals, kept.is_exact) == (played.deals, True)
    assert [kept.chance(card) for card in kept.counts] == [played.chance(card) for card in kept.counts]


def test_unknown_sizes_count_the_deals_of_every_possible_size():
    def deals(extras):
        return odds(told(*SET_UP[:3], extras, TURN).seat.knowledge).deals

    assert deals("I don't know") == sum(map(deals, ["Dad and Granny", "Dad and Mum", "Granny and Mum"]))


def test_an_estimate_is_near_the_count_and_certain_of_nothing_more():
    puzzle = Puzzle.of(propagate(told(*SET_UP, TURN, "Granny asked White, dagger, kitchen, Dad showed").seat.knowledge))
    exact, (deals, counts) = Dealing(puzzle), estimate(puzzle)
    for card, holders in exact.counts().items():
        assert holders.keys() <= counts[card].keys()
        assert all(abs(counts[card][each] / deals - count / exact.deals) < 0.05 for each, count in holders.items())


def test_ten_players_with_thirty_cards_are_told_that_the_odds_are_sampled():
    people = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida"]
    companion = told(f"me, {', '.join(people)}", "Master Detective", "Peach, poison, gazebo", "don't know")
    assert "from a sample" in " ".join(line.text for line in companion.since("me", 0))
    assert sum(map(odds(companion.seat.knowledge).chance, companion.pad.deck.rooms)) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("I'm playing with Mum and Dad. Dad goes first, then me, then Mum", "dad me mum"),
        ("will, grace, me and uncle bob", "will grace me uncle_bob"),
        ("Mum is Scarlett, I'm Plum and Tom is Green", "mum me tom"),
        ("Ana and Mihai", "me ana mihai"),
        ("Hal, Ida and me", "hal ida me"),
        ("I go first, then Dad, then my sister Priya, and Tom is last", "me dad priya tom"),
        ("me, my wife and my brother", "me wife brother"),
        ("what is this thing for", "me"),
    ],
)
def test_the_players_are_found_in_their_order(text, order):
    assert [name.id for name in roster_in(text, "en", load_edition().deck)] == order.split()


@pytest.mark.parametrize(
    "line",
    [
        "does Mum have the rope",
        "if Mum has the dagger then I've won",
        "should I ask Plum, dagger, kitchen?",
        "Dad has gone to the kitchen",
        "don't delete that",
        "Granny has the dice",
        "Dad showed Granny the dagger (?)",
        "taie pumnalul",
    ],
)
def test_what_is_no_report_changes_no_entry(line):
    assert told(*SET_UP, TURN, line).pad == told(*SET_UP, TURN).pad


@pytest.mark.parametrize("who", ["my wife", "gran e", "ok so the neighbour"])
def test_an_asker_who_is_not_known_is_not_taken_for_me(who):
    line = f"{who} asked about Green with the dagger in the lounge and Mum showed"
    assert not told(*SET_UP, line).pad.turns
    assert told(*SET_UP, line, "Granny").pad.turns[0].asker == "granny"


@pytest.mark.parametrize("line", ["I also have the kitchen", "my hand is Plum, rope, hall, study, kitchen"])
def test_a_card_that_was_left_out_of_the_hand_can_be_added(line):
    pad = told(*SET_UP, line).pad
    assert (len(pad.hand), pad.adds_up, pad.turns) == (5, True, [])


def test_a_turn_with_a_card_misheard_is_no_answer_to_the_turn_before():
    lines = ("I asked White, dagger, lounge", "Dad asked White, dagger, hole, Mum showed", "the hall")
    first, second = told(*SET_UP, *lines).pad.turns
    assert (first.shown, second.cards.room, second.shown) == ((), "hall", (("mum", None),))


@pytest.mark.parametrize("lang", ["en", "ro"])
def test_a_game_can_be_told_by_touch_alone(lang):
    companion, chance = told({"en": "me, Ana, Dan, Ion", "ro": "eu, Ana, Dan, Ion"}[lang], lang=lang), Random(1)
    for _ in range(120):
        offers = Touches(companion.pad, companion.notebook.question, lang).offers()
        offers = offers[:1] if not companion.pad.edition else offers[:3] if not companion.pad.is_ready else offers[:-1]
        line = chance.choice(offers)["say"]
        assert companion.say("me", line).understood, line
    assert len(companion.pad.turns) > 3


def test_it_saves_itself_after_every_line_and_goes_on():
    objects = json_lines(run("companion", "--json", typed="\n".join([*SET_UP, TURN, "Granny asked White"])).stdout)
    assert [each["awaiting"] for each in objects] == [*["answer"] * 4, "report", "report", "answer"]
    for flags, typed in ((["--resume"], ""), ([], "carry on\n")):
        last = json_lines(run("companion", "--json", *flags, typed=f"{typed}does Granny have the dagger?").stdout)[-1]
        assert (last["answer"], last["understood"]) == (False, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"), [('"dad"', '"ghost"', "damaged"), ('"version":1', '"version":2', "newer Parlour")]
)
def test_a_bad_notebook_is_named_and_left_alone(home, old, new, cause):
    run("companion", typed="\n".join([*SET_UP, TURN]))
    (path,) = (home / "companion").iterdir()
    path.write_text(spoiled := path.read_text().replace(old, new, 1))
    done = run("companion", "--resume")
    assert (done.returncode, cause in done.stderr, path.read_text()) == (2, True, spoiled)


def test_a_box_made_by_talking_can_be_used_again(home):
    run("companion", typed="me, Ann\nour own\nTom, Jerry\nfork and spoon\nattic, shed, yard\n")
    (path,) = (home / "editions").iterdir()
    assert "You hold Tom and the spoon" in run("companion", "--edition", path, typed="me, Ann\ntom, spoon").stdout


@pytest.mark.skipif(os.name == "nt", reason="a file in a folder's place fails differently there")
def test_a_disk_that_cannot_be_written_to_is_told_once(home):
    home.mkdir()
    (home / "companion").touch()
    assert run("companion", typed="\n".join(SET_UP)).stdout.count("cannot write") == 1
