"""The prompt in a real pseudo-terminal, read off an emulated screen."""

import os
import signal
import time

import pyte
import pytest
from support import COMMAND

from parlour.terminal import local
from parlour.terminal.local import BOUNCE

pexpect = pytest.importorskip("pexpect", reason="pseudo-terminals need pexpect, which Windows lacks")


class Screen(pyte.HistoryScreen):
    def write_process_input(self, data):
        self.answer(data)  # the cursor's position, without which there is no status line


class Terminal:
    def __init__(self, *flags, **environment):
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *flags],
            dimensions=(24, 80),
            env={**os.environ, "TERM": "xterm", **environment},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job in the background ignores it
        )
        self.screen, self.raw = Screen(80, 24, history=1000), b""
        self.screen.answer = self.child.send
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def scrollback(self):
        return "\n".join("".join(row[column].data for column in range(80)) for row in self.screen.history.top)

    def wait_for(self, words):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            try:
                chunk = self.child.read_nonblocking(65536, timeout=0.15)
                self.raw += chunk
                self.stream.feed(chunk)
            except (pexpect.TIMEOUT, pexpect.EOF):
                if words in " ".join(self.text.split()):
                    return self
        raise AssertionError(f"no {words!r} in:\n{self.text}")

    def type(self, keys, then):
        self.child.send(keys)
        return self.wait_for(then)

    def exit_status(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()}


@pytest.fixture
def terminal():
    opened = []

    def start(*flags, **environment):
        opened.append(Terminal(*flags, **environment))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_the_first_screen_completion_history_and_leaving(terminal):
    game = terminal("--seed", "1").wait_for("Round 1: you | corridor | name a room")
    assert "screen reader" in game.screen.display[0]
    assert len(game.colours()) > 2
    game.type("how far is the conserv\t", "> how far is the conservatory").type("\r", "31 steps")
    game.type("\x1b[A\x01", "> how far").type("\x03", "31 steps").type("\x03", "Control C again")
    game.child.send("\x03")
    assert game.exit_status() == 130


def test_ctrl_d_leaves_and_the_game_is_offered_again(terminal):
    game = terminal("--seed", "1").wait_for("Where to?").type("roll\r", "You throw")
    game.child.sendeof()
    assert game.exit_status() == 0
    terminal().wait_for("Go on with it?").type("yes\r", "Back at Harrow Mere")


def test_the_map_and_the_notebook_fit(terminal):
    game = terminal("--seed", "1", "--opponents", "5").wait_for("Where to?").type("roll\r", "You throw")
    game.type("map\r", "North is up")
    assert all(word in game.text for word in ("@@ you", "Kitchen", "Study", "* "))
    game.type("notebook\r", "@@ is you")
    assert all(word in game.text for word in ("@@ Mu Wh Gr Pe Pl", "spanner", "Study"))


def test_a_narrow_window_gets_words(terminal):
    game = terminal("--seed", "1").wait_for("Where to?")
    game.child.setwinsize(24, 30)
    game.screen.resize(24, 30)
    game.type("map\r", "Professor Plum is in the corridor")
    assert "##" not in game.text


def test_no_color(terminal):
    assert terminal("--seed", "1", NO_COLOR="1").wait_for("Where to?").type("map\r", "North is up").colours() == {
        "default"
    }


def test_screen_reader_mode_has_no_escape_byte_and_is_remembered(terminal):
    game = terminal("--seed", "1").wait_for("Where to?").type("screen reader on\r", "mode is on")
    game.child.sendeof()
    game.exit_status()
    game = terminal("--seed", "1").wait_for("Your turn")
    game.type("map\r", "Nearest first").type("notebook\r", "Suspects not ruled out").type("odds\r", "Likeliest room")
    assert b"\x1b" not in game.raw
    assert b"##" not in game.raw


@pytest.mark.parametrize("flags", [[], ["--screen-reader"]])
def test_nothing_private_outlasts_a_handover(terminal, flags):
    game = terminal("--seed", "1", "--as", "scarlett", "--as", "mustard", *flags).wait_for(
        "Hand the keyboard to Miss Scarlett"
    )
    game.type("\r", "Your turn").type("note that xyzzy\r", "Noted").type("notebook\r", "Plum").type("map\r", "Plum")
    game.type("go to the conservatory and end my turn\r", "Colonel Mustard is next")
    assert "xyzzy" in game.text + game.scrollback
    game.type("\r", "Hand the keyboard to Colonel Mustard")
    assert not any(secret in game.text + game.scrollback for secret in ("Your cards", "xyzzy", "You hold"))
    time.sleep(BOUNCE)
    game.type("\r", "You are Colonel Mustard").type("\x1b[A" * 5, "You are Colonel Mustard")
    assert "xyzzy" not in game.text + game.scrollback


def test_a_missing_speech_engine_is_told_without_waiting_for_a_line(terminal, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no engine')")
    game = terminal("--seed", "1", "--speak", PYTHONPATH=str(tmp_path), PATH="").wait_for("I cannot speak here")
    assert "Traceback" not in game.type("roll\r", "You throw").text


@pytest.mark.parametrize("flags", [[], ["--screen-reader"]])
def test_a_held_enter_and_a_goodbye_show_nobodys_hand(terminal, flags):
    game = terminal("--seed", "1", "--as", "scarlett", "--as", "mustard", *flags).wait_for("Hand the keyboard")
    game.type("\r", "Your turn").type("go to the conservatory and end my turn\r", "Colonel Mustard is next")
    game.type("\r" * 5, "Hand the keyboard to Colonel Mustard")
    time.sleep(BOUNCE)
    assert "You are Colonel" not in game.wait_for("Hand the keyboard").text
    game.type("\r", "You are Colonel Mustard").type("quit\r", "Good night")
    assert "You are Colonel" not in game.text + game.scrollback


def test_a_screen_reader_has_history_and_editing(terminal):
    game = terminal("--seed", "1", "--screen-reader").wait_for("Your turn").type("how far is the hall\r", "steps")
    game.type("\x1b[A" + "\x7f" * 4 + "study\r", "The Study is")
    assert "^[" not in game.text


def test_a_paste_is_taken_a_line_at_a_time(terminal):
    game = terminal("--seed", "1").wait_for("Where to?")
    assert "Noted: it rains" in game.type("\x1b[200~note that it rains\nroll\x1b[201~\r", "You throw").text


def test_a_dumb_terminal_keeps_to_its_width(terminal):
    game = terminal("--seed", "1", TERM="dumb").wait_for("Where to?")
    assert max(map(len, game.raw.decode().splitlines())) < 80


def test_ctrl_z_suspends(terminal):
    game = terminal("--seed", "1").wait_for("Where to?").type("\x1a", "Where to?")
    assert "^Z" not in game.text


def test_ctrl_c_while_starting_is_no_traceback(terminal, tmp_path):
    (tmp_path / "msgspec.py").write_text("import time\nprint('loading', flush=True)\ntime.sleep(30)")
    game = terminal(PYTHONPATH=str(tmp_path)).wait_for("loading")
    game.child.sendintr()
    assert game.exit_status() == 130


def test_one_ctrl_c_lets_a_reply_finish(monkeypatch):
    monkeypatch.setattr(local, "at_a_terminal", lambda: True)
    with local.uninterrupted():
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
