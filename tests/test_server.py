"""What the server keeps secret, what it turns away, and what it survives."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import closing
from random import Random

import pytest
from serving import FOUR, PATIENCE, Client, dealing, served, server, table_of
from support import COMMAND, DEAL, TESTS, WEAPONS, json_lines, run
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from parlour.server.limits import Limits
from parlour.server.store import Store
from parlour.terminal.link import Link
from parlour.wire import Hello, Opening

KILLS = 100
# Green holds the same cards in both. Mustard can answer Scarlett with one card or with two.
TWIN = {
    "envelope": ["peacock", "revolver", "study"],
    "hands": {
        "scarlett": ["plum", "candlestick", "kitchen", "hall", "library"],
        "mustard": ["scarlett", "green", "dagger", "billiard_room", "ballroom"],
        "white": ["mustard", "lead_pipe", "rope", "lounge"],
        "green": DEAL["hands"]["green"],
    },
}


def frames_sent_to_green(home, deal, seed, private):
    pinned = {**deal, "throws": [9] * 9, "places": dict.fromkeys(WEAPONS, "hall")}
    with server(home, "http://localhost", dealer=dealing(pinned, seed), new_code=lambda: "BCDFGH") as hall:
        ana, bob, cleo, green = (Client(hall, name) for name in ("Ana", "Bob", "Cleo", "Gus"))
        ana.open(friends=3, opponents=0)
        green.connect("BBBBBB")
        green.connect(ana.code)
        green.join(ana.code, "scarlett")
        for client, suspect in zip((green, bob, cleo), ("green", *FOUR[1:]), strict=False):
            client.join(ana.code, suspect)
        steps = [
            (ana, "lounge, Peacock, dagger"),
            (bob, "show the dagger"),
            (bob, "go to the dining room"),
            (bob, "undo"),
        ]
        steps += [(ana, "no"), (bob, "I accuse Mustard with the spanner in the hall"), (bob, "yes")]
        for client, line in steps:
            client.say(line)
            for other, aside in zip((ana, bob, cleo), private, strict=True):
                other.say(aside)
            for asked in ("notebook", "odds", "hint", "who has the dagger?", "show the rope", "load x", "x" * 2000):
                green.say(asked)
        green.send("{")
        green.connect(ana.code, after=0)
        green.connect(ana.code, after=None, client="terminal")
        return green.frames


def test_twin_deals_send_a_seat_the_same_bytes(home):
    one = frames_sent_to_green(home / "one", DEAL, 1, ("what are my cards?", "hint", "note that I have the rope"))
    other = frames_sent_to_green(home / "other", TWIN, 2, ("odds", "notebook", "gibberish"))
    assert one == other
    assert "is choosing a card" in "".join(one)
    assert len(one) > 60


def test_each_deal_is_a_fresh_secret(home):
    with server(home) as hall:
        player = Client(hall, "Ana").open()
        hands = set()
        for _ in range(4):
            player.say("new game")
            hands.add(tuple(player.status["position"]["hand"]))
        assert len(hands) > 1
        assert Client(hall, "Bob").connect("new", sit=True, opening={"settings": {"seed": 1}})["cause"] == "malformed"


def fetch(hall, path="/", **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return opener.open(urllib.request.Request(hall.address.local + path, headers=headers))
    except urllib.error.HTTPError as error:
        return error


@pytest.mark.parametrize(
    ("lan", "host", "status"),
    [
        (False, "localhost:1", 200),
        (False, "games.example", 200),
        (False, "evil.example", 403),
        (False, "192.168.1.5", 403),
        (True, "192.168.1.5:7275", 200),
        (True, "127.0.0.1.evil.example", 403),
        (True, "[", 403),
    ],
)
def test_the_host_is_checked(home, lan, host, status):
    with server(home, "https://games.example/parlour", lan) as hall:
        assert fetch(hall, Host=host).status == status


def test_the_origin_is_checked_and_the_page_has_a_strict_policy(home):
    with server(home, "https://games.example/parlour") as hall:
        for origin in (hall.address.local, "https://games.example"):
            assert Client(hall, "Ana").connect("BBBBBB", {"Origin": origin})["cause"] == "no_table"
        for origin in ("https://evil.example", "http://games.example", "http://127.0.0.1:1", "null"):
            with pytest.raises(InvalidStatus):
                Client(hall, "Ana").connect("BBBBBB", {"Origin": origin})
        policy = fetch(hall).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert fetch(hall, "/parlour/page/main.js").status == fetch(hall, "/page/main.js").status == 200
        assert {fetch(hall, path).status for path in ("/page/../app.py", "/page/%2e%2e/app.py", "/words/x.json")} == {
            404
        }


@pytest.mark.parametrize(
    "message",
    [
        "",
        b"\xff",
        "[" * 9000,
        {"type": "say", "id": "1", "text": "roll"},
        {"type": "hello", "key": "short"},
        {"type": "hello", "key": "k" * 16, "sit": True},
        {"type": "hello", "key": "k" * 16, "sit": True, "opening": {"friends": 9}},
        {"type": "hello", "key": "k" * 16, "sit": True, "opening": {}, "preferences": {"lang": ["xx"]}},
        {"type": "hello", "key": "k" * 16, "sit": True, "opening": {}, "preferences": {"name": "n" * 31}},
    ],
    ids=range(9),
)
def test_a_bad_message_is_refused_with_its_cause(home, message):
    with server(home) as hall:
        client = Client(hall, "Ana")
        client.socket = connect(f"{client.address}/socket/new", proxy=None)
        assert client.send(message)["cause"] == "malformed"


def test_the_limits(home):
    with server(home, limits=Limits(tables=2, wrong_codes=3, lines_a_second=2, windows=1, greeting=0.2)) as hall:
        ana, bob, stranger = Client(hall, "Ana").open(), Client(hall, "Bob").open(), Client(hall, "Eve")
        assert stranger.join("new", opening={})["cause"] == "too_many_tables"
        causes = [stranger.join(code)["cause"] for code in ("BBBBBB", "hello", "CCCCCC", "DDDDDD", ana.code)]
        assert causes == ["no_table"] * 3 + ["too_many_codes"] * 2
        assert Client(hall, "Ana").connect(ana.code)["type"] == "update"
        assert ana.receive()["cause"] == "replaced"
        assert any("more lines than" in bob.say("") for _ in range(200))
        with pytest.raises(ConnectionClosed, match="1009"):
            bob.say("x" * 20_000)
        with pytest.raises(ConnectionClosed):
            connect(f"{ana.address}/socket/new", proxy=None).recv(PATIENCE)


def test_an_idle_table_expires(home):
    with server(home, limits=Limits(idle=0.3, idle_unplayed=0.1)) as hall:
        ana = Client(hall, "Ana").open()
        assert ana.receive()["cause"] == "expired"
        assert ana.connect(ana.code)["cause"] == "no_table"
    with closing(sqlite3.connect(home / "tables.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM lines").fetchone() == (0,)


def test_a_client_that_reads_nothing_holds_up_nobody_and_loses_nothing(home):
    with server(home, limits=Limits(lines_a_second=10_000, unsent=2)) as hall:
        ana, bob = table_of(hall, "Ana", "Bob")
        bob.socket.close()
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", hall.address.port))
        deaf = connect(f"{bob.address}/socket/{ana.code}", sock=narrow, max_queue=1, close_timeout=0)
        deaf.send(json.dumps({"type": "hello", "key": "Bob".ljust(16, "-"), "client": "page", "after": 0}))
        for number in range(900):
            assert str(number) in ana.say(f"{number} " + "la " * 300, chat=True)
        bob.connect(ana.code)
        assert sum(line["cue"] == "chat" for line in bob.lines) == 900
        narrow.close()


def test_a_failed_write_changes_nothing(home, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with server(home) as hall:
        ana = Client(hall, "Ana").open()
        with monkeypatch.context() as patch:
            patch.setattr(Store, "write", full)
            assert "disk is full" in ana.say("roll the dice")
        assert ana.connect(ana.code)["status"]["awaiting"] == "turn"


@pytest.mark.parametrize(("script", "cause"), [("PRAGMA user_version = 2", "newer"), ("CREATE TABLE t (x)", "another")])
def test_a_database_that_is_not_ours_is_left_alone(home, script, cause):
    home.mkdir()
    with closing(sqlite3.connect(home / "tables.sqlite3")) as db:
        db.execute(script)
    before = (home / "tables.sqlite3").read_bytes()
    done = run("serve", "--port", "0", "--no-browser")
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert (home / "tables.sqlite3").read_bytes() == before


class Player:
    """On the terminal's own link."""

    def __init__(self, port, code, hello):
        self.link = Link(f"http://127.0.0.1:{port}", code, hello)
        self.lines = []
        self.take(self.link.open())
        self.link.follow(self.take, lambda _: None)

    def take(self, update):
        self.latest = update
        self.lines += update.lines


def play_through(folder, kills=0, rounds=None):
    """Two people play and make notes until the kills are done, or for so many rounds."""
    command = [sys.executable, TESTS / "serving.py", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as keeper:
        port, chance = int(keeper.stdout.readline()), Random(1)
        ana = Player(port, "", Hello("a" * 16, sit=True, opening=Opening(1)))
        bob = Player(port, ana.latest.code, Hello("b" * 16, sit=True))

        def kill():
            for _ in range(kills):
                heard = len(ana.lines) + len(bob.lines)
                while len(ana.lines) + len(bob.lines) == heard and keeper.poll() is None:
                    time.sleep(0.002)
                time.sleep(chance.uniform(0, 0.03))
                print(file=keeper.stdin, flush=True)
                keeper.stdout.readline()

        killer, played = threading.Thread(target=kill, daemon=True), 0
        killer.start()
        while killer.is_alive() or played < (rounds or 0):
            for player in (ana, bob):
                player.link.say(f"note that this is {played}")
                replies = {"answer": ["yes"], "over": ["new game"], "wait": []}
                for line in replies.get(player.latest.status["awaiting"], ["hint", "do that"]):
                    player.link.say(line)
            played += 1
        for player in (ana, bob):
            player.link.say("")
            player.link.close()
    return played, [
        [(line.number, line.text) for line in player.lines if line.cue != "invitation"] for player in (ana, bob)
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the server is restarted by fork")
@pytest.mark.slow
def test_killing_the_server_loses_no_line_and_repeats_no_move(home):
    rounds, with_kills = play_through(home / "killed", kills=KILLS)
    assert with_kills == play_through(home / "calm", rounds=rounds)[1]
    assert sum("needs to see" in text for _, text in with_kills[0] + with_kills[1]) > 1


def joined(home, *arguments):
    environment = {**os.environ, "PARLOUR_HOME": str(home)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
    return subprocess.Popen([*COMMAND, "join", *arguments, "--json"], env=environment, **pipes)


def test_join_speaks_json_and_returns_to_its_seat(home):
    with served("--port", "0") as address, joined(home / "host", address, "--new", "--friends", "1") as host:
        assert address.startswith("http://127.0.0.1:")
        first = json.loads(host.stdout.readline())
        assert (first["awaiting"], "reply" in first) == ("wait", False)
        hands = []
        for _ in range(2):
            guest = joined(home / "guest", first["invitation"], "--as", "plum", "--lang", "ro")
            start, reply = json_lines(guest.communicate("ce cărți am?\n", PATIENCE)[0])
            assert (start["awaiting"], reply["reply"], reply["position"]["me"]) == ("wait", True, "plum")
            hands.append(reply["answer"])
        assert hands[0] == hands[1]
        news = json.loads(host.stdout.readline())
        assert (news["awaiting"], "reply" in news) == ("turn", False)
        taken = run("join", first["invitation"], "--as", "plum")
        assert (taken.returncode, "already that suspect" in taken.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["join", "http://127.0.0.1:1"], "--new"),
        (["join", "ftp://127.0.0.1/BCDFGH"], "no link"),
        (["--seed", "1", "join", "http://127.0.0.1:1", "--new"], "secret"),
        (["join", "http://127.0.0.1:1/BCDFGH", "--level", "hard"], "whoever opens"),
        (["join", "http://127.0.0.1:1", "--new", "--friends", "3", "--opponents", "3"], "6 seats"),
        (["serve", "--port", "70000"], "65535"),
        (["serve", "--url", "games.example"], "https://"),
    ],
)
def test_a_wrong_flag_is_told_in_one_line(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)
