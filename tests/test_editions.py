import pytest
from support import FAMILY, follow_hints, json_lines, new_game, run, text_of

import parlour
from parlour.rules.edition import edition_named, load_edition, playable


@pytest.fixture
def family(tmp_path):
    (tmp_path / "family.txt").write_text(FAMILY, "utf-8")
    return tmp_path / "family.txt"


@pytest.mark.parametrize("edition", playable()[1:])
@pytest.mark.parametrize("lang", ["en", "ro"])
def test_a_whole_game_uses_only_the_names_of_its_box(edition, lang):
    game = new_game(2, edition=edition, lang=lang, level="easy", opponents=5)
    hints = {"en": ("hint", "do that"), "ro": ("ce să fac?", "fă asta")}[lang]
    told = text_of(game.opening) + " ".join(text_of(reply) for _, reply in follow_hints(game, hints))
    absent = {"us": ["Scarlett", "Reverend", "spanner"], "2016": ["White", "spanner"], "2023": ["Mrs ", "Reverend"]}
    assert [name for name in absent[edition] if name in told] == []
    assert game.status.view.public.winner


def test_a_box_brings_its_own_rules_unless_a_flag_says_otherwise():
    assert new_game(edition="us").status.view.public.options.dice == 1
    assert new_game(edition="us", dice=2).status.view.public.options.dice == 2
    assert new_game(edition="2023").status.view.public.contest


def test_new_names_are_understood_at_once_with_their_slips(family):
    game = parlour.Game(seed=1, edition=family, setup={"places": {"scarlett": [16, 16]}, "throws": [2]})
    reply = text_of(game.say("I think it was Granddad with the tinsle in the shed"))
    assert "You suggest Grandad, with the fairy lights, in Dad's shed" in reply


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(family, tmp_path, encoding):
    text = FAMILY.replace("suspects:", "\n[SUSPECTS] # café").replace("  ", "\t- ").replace("\n", " \r\n")
    (tmp_path / "saved.txt").write_bytes(text.encode(encoding))
    assert (
        load_edition(edition_named(str(tmp_path / "saved.txt"))).deck == load_edition(edition_named(str(family))).deck
    )


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Mustard =", "Custard =", "line 5: 'Custard' is not one of"),
        ("tinsel", "Gramps", "line 7: 'Gramps' already means"),
        ("rooms:", "roms:", "line 8: expected a heading"),
        ("shed\n", "<b>\n", "line 9: '<b>' cannot be a name"),
        ("edition 1", "edition 2", "line 1: this Parlour reads version 1"),
    ],
)
def test_a_mistake_names_its_line(family, old, new, complaint):
    family.write_text(FAMILY.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=complaint):
        edition_named(str(family))


def test_a_save_and_a_recording_open_without_the_file(family, tmp_path):
    run("--edition", family, "--record", tmp_path / "game.txt", typed="roll\n")
    family.unlink()
    assert "Auntie Jo" in json_lines(run("--resume", "--json").stdout)[0]["lines"][0]["text"]
    assert run("replay", tmp_path / "game.txt").returncode == 0


def test_a_box_with_no_board_is_sent_to_the_companion():
    assert "parlour companion" in run("--edition", "master-detective").stderr
