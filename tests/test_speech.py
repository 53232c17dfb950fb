import os
import signal
import subprocess
import time
import wave
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import numpy as np
import pytest
from recording import Recording, has_sound, speak_into_microphone
from support import COMMAND, follow_hints, new_game, run, words_heard

from parlour.language.reader import read
from parlour.narration.line import NARRATOR, Line
from parlour.seat.intent import Cost
from parlour.settings import Settings
from parlour.speech import system
from parlour.speech.hearing import Hearing, likeliest, yes_or_no
from parlour.speech.script import for_the_ear, utterance
from parlour.speech.worker import pick_voice
from parlour.terminal.sound import Sound

pytestmark = pytest.mark.xdist_group("sound")  # there is one sound card
WHISPER = os.environ.get("PARLOUR_TEST_WHISPER")
needs_sound = pytest.mark.skipif(not has_sound(), reason="needs the virtual sound card of .ci/sound")
needs_piper = pytest.mark.skipif(not find_spec("piper"), reason="needs the piper extra")
needs_ears = pytest.mark.skipif(
    not (WHISPER and find_spec("faster_whisper")),
    reason="needs the listen extra, and a model folder in PARLOUR_TEST_WHISPER",
)
SHORT, LONG = Line(NARRATOR, "It was in the hall."), Line(NARRATOR, "The wind tries the door again. " * 10)


@pytest.fixture
def sound():
    speaking = Sound(Settings(speak=True))
    yield speaking
    speaking.close()


def recorded(sound, *lines):
    with Recording() as heard:
        sound.say(lines)
        sound.wait()
    return heard


def workers():
    """The speech processes and players that this test has caused."""
    found, ours = [], os.environ["PARLOUR_HOME"].encode()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_bytes()
            speaks = b"parlour.speech.worker" in command or command.startswith(b"aplay")
            found += [int(process.name)] if speaks and ours in (process / "environ").read_bytes() else []
    return found


def test_text_is_written_for_the_ear():
    assert for_the_ear("Mrs White: “the lead piping, 40%”.", "en") == "Missus White: the led piping, 40 percent."
    assert for_the_ear("\x01<rate speed='9'/> [[h@l'oU]] a_b", "en") == "rate speed '9' h l'oU a b"


def test_nothing_in_a_game_is_a_symbol_to_the_ear():
    game = new_game(1)
    replies = [game.opening, *map(game.say, ["map", "notebook", "odds"]), *(reply for _, reply in follow_hints(game))]
    assert not set("#|*@_=<>^[]{}") & {char for reply in replies for line in reply for char in line.text}


@pytest.mark.parametrize(
    ("hearings", "done", "guessed"),
    [
        ([("Roll the dice.", -0.2), ("Roll the dice!", -0.3)], ["roll"], []),
        ([("Roll the dice.", -0.9)], [], ["roll"]),
        ([("What are my cards?", -0.9)], ["hand"], []),
        ([("Three scarf.", -0.4), ("Three south.", -0.5)], [], ["move"]),
        ([("Don't roll.", -0.1), ("Roll.", -0.5)], [], []),
        ([("Nice weather.", -0.1), ("North three.", -1.5)], [], []),
    ],
)
def test_only_a_clear_first_hearing_makes_a_move(hearings, done, guessed):
    reading = read(likeliest([Hearing(*each) for each in hearings], "en"))
    assert [[each.act() for each in intents] for intents in (reading.intents, reading.guess)] == [done, guessed]


@needs_ears
def test_only_the_last_breath_is_transcribed_when_the_sound_runs_ahead():
    from parlour.speech.listener import until_a_pause

    levels = [0] * 2 + ([0.5] * 5 + [0] * 6) * 3 + [0] * 20
    blocks, heard = (np.full(800, level, np.float32) for level in levels), []
    assert until_a_pause(lambda: next(blocks), lambda sound: heard.append(sound) or "words", lambda: False) == "words"
    assert len(heard) == 1


def test_few_voices_are_shared_out():
    david, zira = (
        SimpleNamespace(id=name, gender=sex, languages=["en-US"])
        for name, sex in [("d", "Male"), ("z", "VoiceGenderFemale")]
    )
    assert [pick_voice([david, zira], "en", female, 2) for female in (False, True)] == ["d", "z"]
    assert pick_voice([david], "en", True, 1) == "d"
    assert pick_voice([david, zira], "ro", True, 0) is None


def test_with_no_engine_the_game_says_so_once_and_goes_on(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no engine')")
    done = run("--speak", typed="roll\nhelp\n", env={**os.environ, "PYTHONPATH": str(tmp_path), "PATH": ""})
    assert done.stdout.count("I cannot speak here") == 1
    assert "You throw" in done.stdout


@needs_sound
def test_with_no_device_the_game_says_so_once():
    done = run("--speak", typed="roll\n", env={**os.environ, "PULSE_SERVER": "unix:/nonexistent"})
    assert done.stdout.count("no sound device") == 1


@needs_sound
def test_sound_when_on_and_silence_when_off(home):
    home.mkdir()
    (home / "settings.toml").write_text("rate = 450\ntips = false")
    with Recording() as silent:
        run("--seed", 1, typed="roll\n")
    with Recording() as spoken:
        run("--seed", 1, "--speak", typed="roll\n")
    assert silent.seconds_of_sound == 0
    assert spoken.seconds_of_sound > 4
    assert workers() == []


@needs_sound
def test_every_line_is_heard_and_a_turn_has_its_chime(sound):
    one = recorded(sound, SHORT).seconds_of_sound
    assert recorded(sound, SHORT, SHORT, SHORT).seconds_of_sound == pytest.approx(3 * one, rel=0.12)
    assert recorded(sound, Line(NARRATOR, SHORT.text, sounds=("turn",))).seconds_of_sound > one + 0.08


@needs_sound
@pytest.mark.parametrize("language", ["en", "ro"])
def test_two_characters_sound_different(sound, language):
    sound.preferences = Settings(speak=True, lang=language)
    scarlett, mustard = (recorded(sound, Line(speaker, SHORT.text)).pitch for speaker in ("scarlett", "mustard"))
    assert scarlett > 1.4 * mustard
    assert sound.notices() == []


@needs_sound
@pytest.mark.parametrize("piper", [None, pytest.param("", marks=needs_piper)])
def test_hushing_drops_the_rest_and_the_next_line_is_spoken(sound, piper):
    sound.piper = piper
    with Recording() as heard:
        sound.say([LONG, LONG])
        heard.wait_for_sound()
        sound.hush()
        sound.wait()
    assert heard.seconds_of_sound < 3  # of more than twenty
    assert recorded(sound, SHORT).seconds_of_sound > 0.4
    assert sound.notices() == []


@needs_sound
def test_a_finished_word_is_echoed_only_when_wanted(sound):
    heard = []
    for echo, typed in [(False, "go "), (True, "go t"), (True, "go to ")]:
        sound.preferences = Settings(speak=True, echo=echo)
        with Recording() as recording:
            sound.echo(typed)
            sound.wait()
        heard.append(recording.seconds_of_sound > 0)
    assert heard == [False, False, True]


@needs_sound
def test_a_key_stops_the_voice():
    import pexpect

    with Recording() as heard:
        game = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "--speak", "--seed", "1"], env={**os.environ, "TERM": "xterm"})
        game.expect(r"\x1b\[6n")
        game.send("\x1b[10;1R")
        heard.wait_for_sound()
        game.send("w")
        time.sleep(2)
        before = heard.seconds_of_sound
        time.sleep(1.5)
        game.close(force=True)
    assert heard.seconds_of_sound == before


@needs_sound
@pytest.mark.parametrize("mishap", ["SIGKILL", "SIGSTOP"])
@pytest.mark.slow
def test_a_worker_that_dies_or_hangs_costs_one_line(sound, monkeypatch, mishap):
    monkeypatch.setattr(system, "GRACE", 2)
    monkeypatch.setattr(system, "HEAD_START", 60)
    with Recording() as heard:
        sound.say([SHORT, SHORT, SHORT])
        heard.wait_for_sound()
        for pid in workers():
            os.kill(pid, getattr(signal, mishap))
        sound.wait()
    assert [line.text[:16] for line in sound.notices()] == ["The voice failed"]
    assert heard.seconds_of_sound > 1.8 * recorded(sound, SHORT).seconds_of_sound


@needs_sound
def test_no_worker_outlives_a_killed_game():
    with (
        Recording() as heard,
        subprocess.Popen([*COMMAND, "--speak"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as game,
    ):
        heard.wait_for_sound()
        assert workers()
        game.kill()
    time.sleep(2)
    assert workers() == []


@needs_ears
@pytest.mark.parametrize("level", [0, 0.02, 0.2])
def test_silence_and_noise_are_no_words(level):
    from parlour.speech.listener import Listener

    assert Listener(WHISPER).transcribe(np.random.default_rng(1).normal(0, level, 32000).astype(np.float32), "en") == ""


@needs_ears
@needs_piper
@pytest.mark.parametrize("said", ["Go to the dining room.", "Roll the dice.", "I suggest Plum with the rope."])
def test_speech_played_backwards_moves_nothing(said):
    from piper import PiperVoice, SynthesisConfig

    from parlour.speech.listener import SAMPLE_RATE, Listener
    from parlour.speech.natural import model_file

    voice = PiperVoice.load(model_file("en_US-john-medium"))
    (chunk,) = voice.synthesize(said, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    moments = np.arange(0, len(chunk.audio_float_array), chunk.sample_rate / SAMPLE_RATE).astype(int)
    sound, ears = chunk.audio_float_array[moments], Listener(WHISPER)
    moves = [
        any(intent.cost > Cost.SLIGHT for intent in read(ears.transcribe(each, "en")).intents)
        for each in (sound, sound[::-1])
    ]
    assert moves == [True, False]


@needs_sound
@needs_ears
@needs_piper
def test_a_turn_from_microphone_to_loudspeaker(tmp_path, home):
    from piper import PiperVoice, SynthesisConfig

    from parlour.speech.natural import model_file

    home.mkdir()
    (home / "settings.toml").write_text("rate = 450\ntips = false")
    (tmp_path / "setup.json").write_text('{"throws": [12]}')
    voice, steady = PiperVoice.load(model_file("en_US-john-medium")), SynthesisConfig(noise_scale=0, noise_w_scale=0)
    flags = ["--speak", "--listen-model", WHISPER, "--seed", "1", "--setup", tmp_path / "setup.json"]
    turn = {
        "Go to the dining room.": "You throw 12",
        "I suggest Professor Plum with the candlestick.": "You suggest Plum",
    }
    with (
        Recording() as heard,
        subprocess.Popen([*COMMAND, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game,
    ):
        for said, expected in turn.items():
            with wave.open(str(tmp_path / "said.wav"), "wb") as file:
                voice.synthesize_wav(said, file, steady)
            game.stdin.write("\n")
            game.stdin.flush()
            while b"\n" not in subprocess.check_output(["pactl", "list", "short", "source-outputs"]).strip():
                assert game.poll() is None
                time.sleep(0.05)  # until the game opens the microphone, beside the recording
            speak_into_microphone(tmp_path / "said.wav")
            spoken_at = time.monotonic()
            assert next(line for line in game.stdout if line.startswith("I heard")).startswith("I heard:")
            assert expected in next(game.stdout)
            assert heard.wait_for_sound(after=spoken_at)
        game.kill()


def test_the_users_own_voice_narrates_and_no_novelty_speaks():
    ids = [
        "speech.synthesis.voice.Albert",
        "speech.synthesis.voice.BadNews",
        "voice.compact.en-GB.Daniel",
        "voice.compact.en-IE.Moira",
    ]
    voices = [SimpleNamespace(id=f"com.apple.{each}", gender="Male", languages=["en_US"]) for each in ids]
    assert pick_voice(voices, "en", None, 0, own=voices[3].id) == voices[3].id
    assert {pick_voice(voices, "en", False, rank, own=voices[3].id) for rank in range(4)} == {
        voices[2].id,
        voices[3].id,
    }


def test_each_choice_of_narrator_is_another_voice():
    assert len({utterance(SHORT, Settings(voice=number)).espeak for number in range(1, 6)}) == 5


def test_an_engine_that_crashes_fails_the_sound_check(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("def init():\n    return object()")
    done = run("sound-check", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout.count("The voice failed")) == (1, 1)


@pytest.mark.parametrize(("detail", "opening", "a_round"), [("full", 90, 110), ("brief", 60, 70)])
def test_a_player_by_ear_hears_few_words(detail, opening, a_round):
    games = [words_heard(seed, detail=detail) for seed in range(12)]
    assert median(game[0] for game in games) <= opening
    assert median(words for game in games for words in game[1:]) <= a_round


def test_each_sound_marks_its_moment():
    game = new_game(1, screen_reader=True, level="easy")
    heard = {name: line.text for _, reply in follow_hints(game) for line in reply for name in line.sounds}
    assert heard.keys() == {"turn", "dice", "door", "card", "end"}
    assert ("Your turn" in heard["turn"], "You throw" in heard["dice"]) == (True, True)


@needs_sound
def test_the_sounds_play_without_the_voice_unless_turned_off():
    seconds = []
    for lines in ("sounds on\nroll\n", "sounds off\nroll\n"):
        with Recording() as heard:
            run("--screen-reader", "--seed", 1, typed=lines)
        seconds.append(heard.seconds_of_sound)
    with Recording() as silent:
        run("--screen-reader", "--seed", 1, typed="roll\n")
    assert (0 < seconds[0] < 1, silent.seconds_of_sound) == (True, 0)


@pytest.mark.parametrize(
    ("hearings", "answer"),
    [
        ([("Yes.", -0.7, 2), ("yes.", -0.7, 2), ("Yet.", -2, 2)], "yes"),
        ([("Yes.", -1.5, 2), ("Left.", -1.6, 2)], ""),
        ([("Left.", -0.5, 2), ("Yes.", -0.6, 2)], ""),
        ([("No.", -1.5, 2), ("Go.", -1.6, 2)], "no"),
    ],
)
def test_a_yes_counts_however_it_is_written_but_only_if_sure(hearings, answer):
    assert yes_or_no([Hearing(*each) for each in hearings], "en") == answer


@needs_piper
def test_a_fetched_voice_needs_no_network(monkeypatch):
    from huggingface_hub import file_download

    from parlour.speech.natural import model_file

    fetched = model_file("en_US-john-medium")
    monkeypatch.setattr(file_download, "get_hf_file_metadata", lambda *_, **__: pytest.fail("it asked the hub"))
    assert model_file("en_US-john-medium") == fetched


@needs_sound
@needs_piper
def test_a_language_with_no_natural_voice_is_still_spoken(sound, monkeypatch):
    from parlour.speech import natural

    sound.piper, found = "", natural.model_file
    monkeypatch.setattr(natural, "model_file", lambda name: found(name) if name.startswith("en") else 1 / 0)
    for lang in ("en", "ro", "en"):
        sound.preferences = Settings(speak=True, lang=lang)
        assert recorded(sound, SHORT).seconds_of_sound > 0.4
    assert ["espeak" in line.text for line in sound.notices()] == [False]
