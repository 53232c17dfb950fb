"""A process that speaks one utterance through pyttsx3, and ends.

pyttsx3 cannot be interrupted and loses lines when an engine is used twice, so each line has a process of its own.
It reads one line of JSON. If its input then closes, the game has gone, and it stops at once.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from typing import Any

from parlour.speech.tones import play

FAILED, NO_ENGINE, NO_DEVICE, NO_VOICE = 1, 3, 4, 5  # exit codes
NOVELTIES = re.compile(r"com\.apple\.(speech\.synthesis\.voice\.(?!Alex|Victoria|Vicki|[a-z])|eloquence)")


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
    if request["sounds"]:
        play(request["sounds"], request["volume"], scratch)
    has_voice = _choose_voice(engine, request)
    engine.setProperty("rate", request["rate"])
    engine.setProperty("volume", request["volume"])
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    errors: list[object] = []
    engine.connect("error", lambda **error: (errors.append(error), finished.set()))  # type: ignore[func-returns-value]
    engine.say(request["text"])
    engine.runAndWait()
    finished.wait()  # with espeak, the first run returns before the sound has begun
    # espeak reports success with no device at all, so the first line is followed by a silent note.
    if request["probe"] and not play([""], 0, scratch):
        return NO_DEVICE
    return FAILED if errors else 0 if has_voice else NO_VOICE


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
        voices, own = engine.getProperty("voices"), engine.getProperty("voice")
    except Exception:  # Windows, on a voice that lists two languages or is half installed
        return True
    if voice := pick_voice(voices, request["language"], request["female"], request["rank"], own):
        engine.setProperty("voice", voice)
    return voice is not None


def pick_voice(voices: list[Any], language: str, female: bool | None, rank: int, own: str = "") -> str | None:
    """Shares out the system's voices. The narrator, who is neither sex, begins with the user's `own`."""
    native = [voice for voice in voices if any(str(code).lower().startswith(language) for code in voice.languages)]
    native = [voice for voice in native if voice.id == own or not NOVELTIES.search(str(voice.id))] or native
    native.sort(key=lambda voice: (voice.id == own) == (female is not None))
    fitting = [voice for voice in native if ("female" in str(voice.gender).lower()) == female] or native
    return str(fitting[rank % len(fitting)].id) if fitting else None


def _say_command(request: dict[str, Any]) -> int:
    """macOS's own command, for where its driver fails."""
    said = subprocess.run(["say", "-r", str(request["rate"])], input=request["text"].encode(), check=False)
    return NO_ENGINE if said.returncode else 0


if __name__ == "__main__":
    os._exit(main(sys.argv[1]))  # espeak asserts on a normal shutdown
