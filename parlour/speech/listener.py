"""Speech in, through faster-whisper: an optional extra."""

from collections.abc import Callable
from pathlib import Path
from queue import Empty, Queue

import numpy as np
from faster_whisper import WhisperModel
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

from parlour.narration.phrasebook import phrasebook
from parlour.rules.cards import CARDS
from parlour.speech.script import casting

DEFAULT_MODEL = "Systran/faster-whisper-tiny"
SAMPLE_RATE = 16000
BLOCK = 0.05  # seconds
BREATH, PAUSE, PATIENCE, LONGEST = 0.2, 0.65, 6, 15  # seconds
QUIETEST_SPEECH = 0.008
Sound = NDArray[np.float32]


class Listener:
    def __init__(self, model: str) -> None:
        name = model or DEFAULT_MODEL
        folder = name if Path(name).is_dir() else snapshot_download(name)
        self._whisper = WhisperModel(folder, device="cpu", compute_type="int8")

    def transcribe(self, sound: Sound, language: str) -> str:
        names = ", ".join(phrasebook(language).noun(card) for card in CARDS)
        segments, _ = self._whisper.transcribe(
            sound,
            language=language,
            initial_prompt=f"{names}. {casting(language)['listen_for']}",
            beam_size=1,
            temperature=0,
            max_new_tokens=60,
            without_timestamps=True,
            vad_filter=True,  # or silence is heard as words
        )
        return " ".join(segment.text.strip() for segment in segments)

    def listen(self, language: str) -> str:
        import sounddevice  # it needs PortAudio, which `transcribe` does not

        blocks: Queue[Sound] = Queue()

        def keep(block: Sound, *_: object) -> None:
            blocks.put(block[:, 0].copy())

        with sounddevice.InputStream(SAMPLE_RATE, int(SAMPLE_RATE * BLOCK), channels=1, latency="low", callback=keep):
            try:
                return until_a_pause(
                    lambda: blocks.get(timeout=PATIENCE), lambda sound: self.transcribe(sound, language)
                )
            except Empty:
                return ""


def until_a_pause(next_block: Callable[[], Sound], transcribe: Callable[[Sound], str]) -> str:
    """Transcribes at each breath, so that the words are ready by the time that it has become a pause."""
    blocks: list[Sound] = []
    levels: list[float] = []
    text, quiet, spoke = "", 0, False
    while len(blocks) * BLOCK < (LONGEST if spoke else PATIENCE):
        blocks.append(next_block())
        levels.append(float(np.sqrt(np.mean(blocks[-1] ** 2))))
        loud = levels[-1] > max(QUIETEST_SPEECH, 3 * min(levels))
        quiet, spoke = 0 if loud else quiet + 1, spoke or loud
        if spoke and quiet == round(BREATH / BLOCK):
            text = transcribe(np.concatenate(blocks))
        if spoke and quiet * BLOCK >= PAUSE:
            return text
    return transcribe(np.concatenate(blocks)) if spoke else ""
