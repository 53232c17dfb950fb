"""Speech in, through faster-whisper: an optional extra."""

from collections.abc import Callable
from pathlib import Path
from queue import Empty, Queue

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import get_speech_timestamps
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

from parlour.narration.phrasebook import phrasebook
from parlour.rules.cards import CARDS
from parlour.speech.hearing import Hearing, likeliest
from parlour.speech.script import casting

DEFAULT_MODEL = "Systran/faster-whisper-tiny"
SAMPLE_RATE = 16000
BLOCK = 0.05  # seconds
BREATH, PAUSE, PATIENCE, LONGEST = 0.2, 0.65, 6, 15  # seconds
FRAMES = 1600  # hundredths of a second. Whisper expects 3000, which takes twice as long and hears no better
HEARINGS, MOST_PIECES = 4, 48
QUIETEST_SPEECH = 0.008
Sound = NDArray[np.float32]


class Listener:
    def __init__(self, model: str) -> None:
        name = model or DEFAULT_MODEL
        folder = name if Path(name).is_dir() else snapshot_download(name)
        self._whisper = WhisperModel(folder, device="cpu", compute_type="int8")

    def transcribe(self, sound: Sound, language: str) -> str:
        if not get_speech_timestamps(sound):  # or silence is heard as words
            return ""
        whisper, names = self._whisper, ", ".join(phrasebook(language).noun(card) for card in CARDS)
        pieces = Tokenizer(whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", language)
        prompt = whisper.get_prompt(pieces, pieces.encode(f" {names}. {casting(language)['listen_for']}"), True)
        # `WhisperModel.transcribe` gives only its first choice.
        (found,) = whisper.model.generate(
            whisper.encode(pad_or_trim(whisper.feature_extractor(sound), FRAMES)),
            [prompt],
            beam_size=HEARINGS,
            num_hypotheses=HEARINGS,
            max_length=len(prompt) + MOST_PIECES,
            return_scores=True,
        )
        texts = (pieces.decode(ids).strip() for ids in found.sequences_ids)
        return likeliest(list(map(Hearing, texts, found.scores)), language)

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
