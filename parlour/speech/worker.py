"""A process that speaks one utterance through pyttsx3, and ends.

pyttsx3 cannot be interrupted and loses lines when an engine is used twice, so each line has a process of its own.
It reads one line of JSON. If its input then closes, the game has gone, and it stops at once.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import wave
from pathlib import Path
from typing import Any

from parlour.speech.tones import SAMPLE_RATE, tones

NO_ENGINE, NO_DEVICE, NO_VOICE = 3, 4, 5  # exit codes


def main(scratch: str) -> int:
    tempfile.tempdir = scratch  # the espeak driver leaves its sound files there
    engine = _engine()
    line = sys.stdin.readline()
    threading.Thread(target=_end_with_the_game, args=(scratch,), daemon=True).start()
    if not line:
        threading.Event().wait()
    request = json.loads(line)
    if engine is None:
        return _say_command(request) if sys.platform == "darwin" else NO_ENGINE
    if request["chime"]:
        _play(request["chime"], request["volume"])
    has_voice = _choose_voice(engine, request)
    engine.setProperty("rate", request["rate"])
    engine.setProperty("volume", request["volume"])
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", lambda **_: finished.set())
    engine.say(request["text"])
    engine.runAndWait()
    finished.wait()  # with espeak, the first run returns before the sound has begun
    # espeak reports success with no device at all, so the first line is followed by a silent note.
    if request["probe"] and not _play([0], 0):
        return NO_DEVICE
    return 0 if has_voice else NO_VOICE


def _engine() -> Any:
    try:
        import pyttsx3

        return pyttsx3.init()
    except Exception:  # each driver fails in its own way
        return None


def _end_with_the_game(scratch: str) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # the player program too
    os._exit(0)


def _choose_voice(engine: Any, request: dict[str, Any]) -> bool:
    """Returns whether the system has a voice for the language."""
    if engine.driver_name == "espeak":
        try:
            engine.proxy._driver.setProperty("voice", request["espeak"])  # the engine would hide a failure
        except ValueError:
            return False
        return True
    try:
        voices = engine.getProperty("voices")
    except ValueError:  # Windows, on a voice that lists two languages
        return True
    if voice := pick_voice(voices, request["language"], request["female"], request["rank"]):
        engine.setProperty("voice", voice)
    return voice is not None


def pick_voice(voices: list[Any], language: str, female: bool, rank: int) -> str | None:
    """Shares out the system's voices. Where they are too few, pace still tells the speakers apart."""
    native = [voice for voice in voices if any(str(code).lower().startswith(language) for code in voice.languages)]
    fitting = [voice for voice in native if ("female" in str(voice.gender).lower()) == female] or native
    return str(fitting[rank % len(fitting)].id) if fitting else None


def _play(notes: list[int], volume: float) -> bool:
    path = Path(tempfile.gettempdir()) / "chime.wav"
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(tones(notes, volume))
    try:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(path), winsound.SND_FILENAME)
        else:
            subprocess.run(
                ["afplay" if sys.platform == "darwin" else "aplay", path], stdin=subprocess.DEVNULL, check=True
            )
    except (OSError, RuntimeError, subprocess.CalledProcessError):
        return False
    return True


def _say_command(request: dict[str, Any]) -> int:
    """macOS's own command, for where its driver fails."""
    said = subprocess.run(["say", "-r", str(request["rate"])], input=request["text"].encode(), check=False)
    return NO_ENGINE if said.returncode else 0


if __name__ == "__main__":
    os._exit(main(sys.argv[1]))  # espeak asserts on a normal shutdown
