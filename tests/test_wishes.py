"""The tagger: what it may choose, and what it may not do. `benchmarks/wishes.py` scores every line."""

from collections import Counter

import pytest
from chatting import lines, moment, verdict
from staging import played

from parlour.language.gists import gists
from parlour.language.reader import read
from parlour.language.tagger import tagger
from parlour.seat.intent import Cost
from parlour.training.marked import read_marked


@pytest.mark.parametrize("language", ["en", "ro"])
def test_chatty_lines_that_were_not_learned_from(language):
    verdicts = Counter(verdict(line, language) for line in lines("wishes", language))
    assert verdicts["right"] >= 0.77 * verdicts.total()
    assert verdicts["wrong"] <= 0.1 * verdicts.total()
    assert verdicts["unwanted"] <= 0.025 * verdicts.total()


@pytest.mark.parametrize("language", ["en", "ro"])
def test_every_gist_has_been_learned(language):
    assert tagger(language).gists == list(gists())


def test_a_line_under_no_gist_is_named(tmp_path):
    (tmp_path / "lines.txt").write_text("## turn\n{goo: to the [hall]}\n")
    with pytest.raises(ValueError, match="to the"):
        list(read_marked([tmp_path / "lines.txt"]))


def test_wishes_and_names_are_found_where_they_are_marked(tmp_path):
    (tmp_path / "lines.txt").write_text("## turn offer\nOh well. {go: To [the plants=conservatory]}, then.\n")
    (line,) = read_marked([tmp_path / "lines.txt"])
    spans = [(label, line.text[at.start : at.stop]) for label, at in (*line.wishes, *line.names)]
    assert (line.moment, spans) == (("turn", "offer"), [("go", "To the plants"), ("conservatory", "the plants")])


@pytest.mark.parametrize(
    ("scene", "line", "reply"),
    [
        ("D", "who's the dead guy, anyway? I missed the start", "Sir Ambrose"),
        ("D", "what do those little ticks and dashes in the grid stand for", "holds the card"),
        ("D", "what are the chances that it was the rope please", "the rope is in the envelope"),
        ("D", "what are the odds that Mustard has the dagger", "Mustard holds the dagger is"),
        ("D", "which is the better bet for me, the hall or the dining room?", "I would go to"),
        ("D", "am I getting anywhere with this, how close am I?", "you are down to"),
        ("D", "are the computer players cheating?", "Nobody cheats"),
        ("D", "order me a pizza", "not something that I can do"),
        ("D", "Colonel, you look frightfully pale. Where were you when the lights went out?", "Mustard: “"),
        ("D", "read me the distance to every room", "Nearest first"),
        ("D", "Pencil Mustard in as probably holding Plum.", "Plum down as held by Colonel Mustard"),
        ("G", "same room again, this time Scarlett and the rope", "with the rope, in the Ballroom"),
        ("D", "mi se pare aranjat, prea le iese tot și tot", "Nimeni nu trișează"),
        ("D", "ce șanse sunt să fie frânghia în plic?", "să fie în plic"),
    ],
)
def test_what_is_heard_is_answered(scene, line, reply):
    assert reply in played(scene, line, "ro" if "ș" in line else "en")[1]


@pytest.mark.parametrize(
    "line",
    [
        "I visited the lounge right at the start",
        "I'll wander over to the billiard room in due course",
        "If this theory flops I'm resigning",
        "throw axe at dwarf",
        "🎲",
        "Back down the passage and test Green with the lead pipe. Actually no, roll instead, I need new rooms.",
        "My lodger is adamant it was Green with the dagger",
        "Heading for the hall smells like a trap",
        "Peacock with the revolver? Hardly",
        "who might have the dining room sorry I mean the ballroom",
    ],
)
def test_a_gist_makes_no_move_of_talk(line):
    assert all(each.cost is Cost.FREE for each in read(line, moment=moment("turn", "en")).intents)


def test_talk_that_sounds_like_a_new_game_deals_none():
    assert played("D", "I'd like to make mustard from scratch", "en")[0] == "ask"


def test_a_move_that_is_thought_better_of_is_left_out():
    reading = read("dau cu zarul, ba nu, iau pasajul", "ro", moment=moment("turn", "ro"))
    assert [each.act() for each in reading.intents] == ["passage"]


def test_sounds_good_is_a_yes_and_no_wish_for_sounds():
    assert [each.act() for each in read("sure, sounds good", moment=moment("turn", "en", "offer")).intents] == ["yes"]


def test_one_more_game_before_bed_does_not_quit():
    reading = read("Ultima și mă duc la culcare. Amestecă și împarte!", "ro", moment=moment("over", "ro"))
    assert [each.act() for each in reading.intents] == ["new_game"]


def test_the_closest_of_some_rooms_is_not_the_closest_of_all():
    line = "Only the library, the hall and the study remain. I make for whichever is closest."
    assert played("D", line, "en")[0] == "ask"


def test_a_remark_before_a_card_is_shown_is_no_suggestion():
    line = "Good heavens, I think I may be the murderer. With a trembling hand I pass her the candlestick."
    assert played("C", line, "en")[0] == "show candlestick"


def reading_of(line, at="turn", *offer):
    reading = read(line, moment=moment(at, "en", *offer))
    return [each.to_json() for each in reading.intents], reading.words


@pytest.mark.parametrize(
    ("at", "line", "acts"),
    [
        ("card", "show him Green, and from now on just pick a card for me", ["option", "show"]),
        ("turn", "Nobody has the hall, so it's his or it's the murder room. I'll take the passage.", ["passage"]),
        ("turn", "which rooms have I not ruled out yet and how far are they", ["question", "reach"]),
        ("over", "I want a rematch, and keep doing the deductions for me", ["option", "new_game"]),
        ("final", "no wait, I'm scared. I'll just ask about Green and the dagger", ["no", "suggest"]),
    ],
)
def test_each_wish_of_a_line_is_met(at, line, acts):
    assert [each["act"] for each in reading_of(line, at)[0]] == acts


def test_a_wish_that_cannot_be_met_is_named():
    done, reply = played("B", "Peacock with the dagger, and if nobody has them, accuse", "en")
    assert done == "suggest peacock dagger"
    assert "tell me when the moment is here" in reply


def test_a_card_is_known_by_what_it_is_like():
    assert reading_of("Perhaps the vicar did it with the stabby thing", "suggestion")[0] == [
        {"act": "suggest", "suspect": "green", "weapon": "dagger"}
    ]


def test_a_card_that_is_kept_hidden_is_not_shown():
    assert played("C", "Keep the candlestick hidden, they're all fishing for it", "en")[0] != "show candlestick"


def test_a_flourish_does_not_confirm_an_accusation():
    done, reply = played("I", "I'd stake my pension on it.", "en")
    assert (done, "Are you sure?" in reply) == ("ask", True)


def test_the_reasons_for_a_mark_are_not_marked():
    marks = reading_of("Mustard must have the rope, since I hold the candlestick and the hall. Mark that down.")[0]
    assert marks == [{"act": "mark", "card": "rope", "suspect": "mustard"}]


def test_foreign_words_are_not_the_start_of_a_name():
    assert played("B", "Précisément, mon ami.", "en")[0] == "ask"
    assert "spanner" not in played("B", "Précisément, mon ami.", "en")[1]


def test_two_ways_of_asking_for_advice_get_it_once():
    assert played("D", "What would you advise, in one sentence?", "en")[1].count("Go to") == 1


def test_a_room_beside_the_marks_on_offer_is_no_move():
    reading = read("No, only the Conservatory. He hasn't got Mrs White.", moment=moment("turn", "en", "offer"))
    assert "move" not in [each.act() for each in reading.intents]


def test_a_card_that_is_described_to_be_shown_is_not_marked():
    assert "notebook" not in played("C", "The lady, not the room.", "en")[1]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("Am I certain of the weapon, yes or no?", "could still be in the envelope"),
        ("evening all. never played this in my life, what am I meant to be doing then", "accuse"),
    ],
)
def test_a_question_gets_no_truism(line, reply):
    assert reply in played("D", line, "en")[1]


def test_a_supposition_is_not_dropped_from_a_question():
    reply = played("D", "if it's not plum which suspects does that leave", "en")[1]
    assert "Plum" not in reply.partition("That would leave: ")[2].splitlines()[0]


@pytest.mark.parametrize(
    "line", ["pencil the rope in as a hunch", "put a question mark beside the dagger", "the hall, mark it with a star"]
)
def test_a_hunch_is_not_crossed_off(line):
    assert [each.get("suspected") for each in reading_of(line)[0]] == [True]


def test_a_level_that_is_refused_is_not_set():
    reading = read("yes! another one, but not hard, just a bit longer", moment=moment("over", "en", "offer"))
    done = [each.to_json() for each in (*reading.intents, *reading.guess)]
    assert {"act": "option", "setting": "hard"} not in done
    assert {"new_game", "yes"} & {each["act"] for each in done}


def test_a_card_that_is_thought_better_of_is_not_suggested():
    line = "I fancy the Professor, with the dagger... no, stay, the candlestick is so much more Gothic."
    assert "dagger" not in str(reading_of(line, "suggestion")[0])


def test_a_look_back_at_the_game_deals_no_new_one():
    done = reading_of("Objection! Did the Reverend actually know, or was that a lucky punt?", "over", "offer")[0]
    assert [each["act"] for each in done] == ["reasoning"]


def test_a_suggestion_for_the_next_room_keeps_the_yes_that_leads_there():
    done = reading_of("go on then, and I'll try the professor with the dagger when I get there", "turn", "offer")[0]
    assert [each["act"] for each in done] == ["yes", "suggest"]


def test_a_question_about_remembering_is_no_note():
    assert "note" not in [each["act"] for each in reading_of("will you remember my settings next time I come?")[0]]


def test_a_tag_does_not_deny_its_question():
    assert "negated" not in str(reading_of("Green must have Plum, mustn't he?")[0])


def test_two_distances_are_both_from_here():
    done = reading_of("how far's the ballroom from here, and the conservatory?")[0]
    assert [list(each["among"]) for each in done] == [["ballroom", "conservatory"]]


def test_a_name_outranks_the_same_as_before():
    (done,) = reading_of("myself, same weapon as last time", "suggestion")[0]
    assert done["suspect"] in ("me", "scarlett")


def test_a_grunt_before_another_wish_deals_no_new_game():
    assert "yes" not in [each["act"] for each in reading_of("ok longer version", "over", "offer")[0]]


def test_one_short_answer_is_no_lasting_setting():
    done = reading_of("hang on how do you actually win again? short version ive got 20 mins")[0]
    assert [each["act"] for each in done] == ["briefly", "help"]


def test_an_end_of_the_tips_does_not_stand_for_brevity():
    done = reading_of("no more tips pls, I know cluedo. keep it as short as possible")[0]
    assert {"act": "detail", "setting": "brief"} in done


def test_a_flourish_beside_a_question_changes_no_setting():
    assert [each["act"] for each in reading_of("Where did I go wrong? Be kind", "over", "offer")[0]] == ["debrief"]


def test_the_quickest_way_is_told_and_not_taken():
    assert [each["act"] for each in reading_of("quickest way to billiards")[0]] == ["reach"]
