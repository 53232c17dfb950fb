"""Friends at one table, over real sockets."""

import pytest
from serving import IN_THE_LOUNGE, Client, dealing, server, table_of

from parlour.server.limits import Limits

pytestmark = pytest.mark.usefixtures("hall")


@pytest.fixture
def hall(home):
    with server(home, dealer=dealing(IN_THE_LOUNGE), limits=Limits(lines_a_second=1000, grace=0.05)) as running:
        yield running


@pytest.fixture
def three(hall):
    return table_of(hall, "Ana", "Bob", "Cleo", opponents=1)


def test_the_game_begins_when_the_friends_have_come_each_in_their_own_language(hall):
    host, guest = Client(hall, "Ana").open(friends=1, opponents=2), Client(hall, "Radu")
    assert host.status["awaiting"] == "wait"
    assert host.latest["invitation"] == f"{hall.address.local}/{host.code}"
    assert guest.connect(host.code.lower())["people"] == [["Ana", "scarlett"]]
    assert guest.join(host.code, "scarlett")["cause"] == "taken"
    guest.join(host.code, "mustard", "ro")
    host.hears("Your turn, Ana")
    assert "Urmează Ana (Scarlett)." in [line["text"] for line in guest.lines]
    assert (host.status["awaiting"], guest.status["awaiting"]) == ("turn", "wait")
    assert "Lounge" not in guest.say("mergi în salon")
    assert guest.status["place"] == [17, 0]


def test_before_the_deal_the_table_is_set_by_talking(hall):
    host, guest = Client(hall, "Ana").open(friends=None), Client(hall, "Bob")
    guest.join(host.code)
    assert "You are Mrs White" in guest.say("I'll be Mrs White")
    assert "already Mrs White" in host.say("I want to play as White")
    assert "Only the host" in guest.say("let's start")
    assert "dealt in" in guest.say("what are my cards?")
    assert "Bob (White)" in host.say("who's here?")
    host.say("two opponents please")
    assert host.status["awaiting"] == "answer"
    host.say("not yet")
    assert "position" not in host.status
    host.say("let's start")
    assert len(host.status["position"]["seats"]) == 4


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("tell everyone go to the lounge", "go to the lounge"),
        ("Tell the others that I accuse Plum. Roll the dice, and quit!", "I accuse Plum. Roll the dice, and quit!"),
        ("say go to the lounge", "go to the lounge"),
        ("chat: yes", "yes"),
        ("ok, tell Bob roll the dice", "roll the dice"),
        ("tell Mustard I give up", "I give up"),
        ("bob, go to the lounge", "bob, go to the lounge"),
        ("tell everyone \x1b[2Ja <b>{0}</b> :)", "a <b>{0}</b> :)"),
    ],
)
def test_talk_to_the_table_is_never_a_move(three, typed, heard):
    ana, bob, _ = three
    before = ana.status
    ana.say(typed)
    assert ana.status == before
    assert [line["text"] for line in bob.receive()["lines"]] == [f"Ana (Scarlett) says: {heard}"]


def test_the_page_marks_its_own_talk_and_a_lost_line_is_passed_on_only_if_asked(three):
    ana, bob, _ = three
    assert "says: roll the dice" in ana.say("roll the dice", chat=True)
    assert "says: roll the dice" in ana.say("say that again")
    assert "do that" in ana.say("gosh my cocoa has gone cold")
    assert "cocoa" not in bob.say("")
    ana.say("do that")
    assert "cocoa" in bob.say("")
    assert ana.status["awaiting"] == "turn"


def test_a_name_takes_no_word_from_the_game(hall):
    ana, _, _ = table_of(hall, "Ana", "Lounge", "Yes", opponents=1)
    assert "You suggest Professor Plum" in ana.say("Lounge, Plum, rope")


def test_undo_needs_everybody(three):
    ana, bob, cleo = three
    ana.say("go to the lounge")
    assert "asked the others" in ana.say("take that back")
    bob.say("yes")
    cleo.say("no")
    assert "it stands" in ana.say("")
    assert ana.status["place"] == "lounge"
    ana.say("undo")
    for guest in (bob, cleo):
        assert ana.status["place"] == "lounge"
        guest.say("fine by me, yes")
        told = ana.say("")
    assert "taken back" in told
    assert ana.status["awaiting"] == "move"


def test_a_request_to_undo_lapses_when_play_goes_on(three):
    ana, bob, _ = three
    for line in ("go to the lounge", "undo", "Plum with the rope"):
        ana.say(line)
    assert "Play has gone on" in bob.say("")
    assert bob.status["awaiting"] == "card"


def test_a_yes_that_crosses_a_new_question_does_nothing(three):
    ana, bob, cleo = three
    ana.say("go to the lounge")
    bob.say("I give up")
    seen = bob.latest["last"]
    ana.say("undo")
    cleo.say("yes")
    assert "done nothing" in bob.say("yes", after=seen)
    ana.say("")
    assert ana.status["place"] == "lounge"


def test_a_computer_keeps_a_seat_until_its_owner_is_back(three):
    ana, bob, cleo = three
    assert "is here" in ana.say("let the computer play for Bob")
    bob.socket.close()
    ana.hears("Bob (Mustard) is away")
    assert "Only the host" in cleo.say("let the computer play for Mustard")
    assert "choosing a card" in ana.say("lounge, Peacock, dagger")
    told = ana.say("play on without Bob")
    assert "Mustard shows you" in told
    bob.connect(ana.code)
    assert any("You show" in line["text"] for line in bob.lines)
    assert [line["number"] for line in bob.lines] == list(range(1, len(bob.lines) + 1))
    assert "Bob (Mustard) is back" in ana.say("")
    assert not bob.latest["scene"]["people"][0]["has_stand_in"]


def test_guests_can_play_on_without_their_host(three):
    ana, bob, _ = three
    ana.socket.close()
    bob.hears("is away")
    assert "A computer plays for Ana" in bob.say("let the computer take over")


def test_a_removed_guest_stays_out_and_nobody_inherits_their_hand(hall, three):
    ana, bob, cleo = three
    assert "Only the host" in cleo.say("remove Bob")
    ana.say("kick Bob out")
    assert "removed" in ana.say("yes")
    while (told := bob.receive())["type"] == "update":
        pass
    assert told["cause"] == bob.join(ana.code)["cause"] == "removed"
    again = Client(hall, "Dan")
    again.join(ana.code, "mustard")
    assert "game" not in again.latest["scene"]
    assert "Mustard shows you" in ana.say("lounge, Peacock, dagger")
    assert "dealt in" in again.say("what are my cards?")
    assert "agger" not in "".join(line["text"] for line in again.lines)


def test_a_rematch_keeps_the_table_and_deals_in_whoever_came_late(hall):
    ana, bob = table_of(hall, "Ana", "Bob", opponents=2)
    late = Client(hall, "Cleo")
    late.join(ana.code, "white")
    for line in ("I accuse Plum with the rope in the library", "yes"):
        ana.say(line)
    assert "the host can deal again" in bob.say("")
    assert "Only the host" in bob.say("new game")
    ana.say("call me Nan")
    ana.say("another game with one opponent")
    for client in (bob, late):
        assert "Your cards" in client.say("")
        assert (client.code, client.status["winner"]) == (ana.code, None)


@pytest.mark.parametrize("line", ["save this as friday", "load friday", "which games have I saved?"])
def test_nobody_reaches_the_files(three, home, line):
    ana, bob, _ = three
    assert "has no saves" in ana.say(line)
    assert "Only the host" in bob.say(line)
    assert {path.name.partition(".")[0] for path in home.iterdir()} == {"tables"}


def test_a_guest_changes_only_their_own_settings(three):
    ana, bob, _ = three
    assert "Only the host" in bob.say("make the opponents hard")
    bob.say("play in Romanian")
    assert "normal level" in ana.say("what level is this?")


def test_a_line_sent_twice_is_done_once(three):
    ana = three[0]
    for _ in range(2):
        ana.say("note that Bob is nervous", id="once")
    assert ana.latest["scene"]["game"]["notes"] == ["Bob is nervous"]


def test_a_puzzle_and_a_record_outlast_the_server(home):
    with server(home / "own") as hall:
        player = Client(hall, "Ana").open(puzzle="2026-12-21")
        player.say("cross off the rope")
        position = player.status["position"]
    with server(home / "own") as hall:
        player.address = Client(hall, "").address
        player.connect(player.code)
        assert player.status["position"] == position
        assert "rope crossed off" in player.say("say that again")
        assert player.latest["scene"]["game"]["kind"] == "puzzle"
        for line in ("back to the game", "I give up", "yes"):
            player.say(line)
        assert "one game" in Client(hall, "Ana").open().say("what's my record?")
