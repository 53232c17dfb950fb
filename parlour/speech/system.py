"""The system's own voices, through one pyttsx3 process for each utterance."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import asdict

from parlour.speech import worker
from parlour.speech.script import Utterance
from parlour.speech.tones import play

PROBLEMS = {worker.NO_ENGINE: "no_engine", worker.NO_DEVICE: "no_device", worker.NO_VOICE: "no_voice"}
GRACE = 4.0  # seconds, beyond twice the time that a line should take, before it counts as hung
HEAD_START = 0.15  # seconds for which a line has the processor before the next worker starts


class _Worker:
    def __init__(self) -> None:
        self.scratch = tempfile.mkdtemp(prefix="parlour-")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__, self.scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def send(self, request: object) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()

    def end(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        with suppress(OSError, ValueError):
            self.process.communicate()
        shutil.rmtree(self.scratch, ignore_errors=True)


class SoundsAlone:
    """For beside a screen reader, which does the speaking."""

    def speak(self, utterance: Utterance, hushed: threading.Event) -> str:
        with tempfile.TemporaryDirectory(prefix="parlour-") as folder:
            return "" if play(utterance.sounds, utterance.volume, folder) else "no_sounds"

    def close(self) -> None:
        pass


class SystemVoices:
    def __init__(self) -> None:
        self._spare: _Worker | None = _Worker()  # started in advance, so that the first sound comes quickly
        self._heard = False

    def speak(self, utterance: Utterance, hushed: threading.Event) -> str:
        speaking, self._spare = self._spare or _Worker(), None
        if speaking.process.poll() is not None:
            speaking.end()
            speaking = _Worker()
        speaking.send({**asdict(utterance), "probe": not self._heard})
        started, words = time.monotonic(), len(utterance.text) / 5
        while speaking.process.poll() is None and not hushed.wait(0.01):
            waited = time.monotonic() - started
            if waited > GRACE + 2 * 60 * words / utterance.rate:
                break
            if waited > HEAD_START and not self._spare:
                self._spare = _Worker()
        code = speaking.process.returncode
        speaking.end()
        self._spare = self._spare or _Worker()
        self._heard |= code in (0, worker.NO_VOICE)
        return "" if code == 0 or hushed.is_set() else PROBLEMS.get(code, "failed")

    def close(self) -> None:
        if self._spare:
            self._spare.end()
