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
from parlour.rules.edition import load_edition
from parlour.speech.hearing import Hearing, likeliest
from parlour.speech.script import casting

DEFAULT_MODEL = "Systran/faster-whisper-tiny"
SAMPLE_RATE = 16000
BLOCK = 0.05  # seconds
BREATH, PAUSE, PATIENCE, LONGEST = 0.2, 0.65, 6, 15  # seconds
HEARINGS = 4
MOST_PIECES, LONGEST_REPEAT = 48, 3  # pieces of words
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
        whisper, names = self._whisper, ", ".join(phrasebook(language).noun(card) for card in load_edition().deck.cards)
        pieces = Tokenizer(whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", language)
        prompt = whisper.get_prompt(
            pieces, pieces.encode(" " + casting(language)["listen_for"].format(cards=names)), True
        )
        # `WhisperModel.transcribe` gives only its first choice.
        (found,) = whisper.model.generate(
            whisper.encode(pad_or_trim(whisper.feature_extractor(sound))),
            [prompt],
            beam_size=HEARINGS,
            num_hypotheses=HEARINGS,
            max_length=len(prompt) + MOST_PIECES,
            no_repeat_ngram_size=LONGEST_REPEAT + 1,  # Whisper grows sure of a phrase by repeating it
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
                    lambda: blocks.get(timeout=PATIENCE), lambda sound: self.transcribe(sound, language), blocks.empty
                )
            except Empty:
                return ""


def until_a_pause(
    next_block: Callable[[], Sound], transcribe: Callable[[Sound], str], caught_up: Callable[[], bool]
) -> str:
    """Transcribes at each breath, so that the words are ready by the time that it has become a pause.

    A breath that is already past, because the last transcription took a while, is let go by.
    """
    blocks: list[Sound] = []
    levels: list[float] = []
    text, quiet, spoke = None, 0, False
    while len(blocks) * BLOCK < (LONGEST if spoke else PATIENCE) and not (spoke and quiet * BLOCK >= PAUSE):
        blocks.append(next_block())
        levels.append(float(np.sqrt(np.mean(blocks[-1] ** 2))))
        if levels[-1] > max(QUIETEST_SPEECH, 3 * min(levels)):
            text, quiet, spoke = None, 0, True
        else:
            quiet += 1
        if spoke and text is None and quiet * BLOCK >= BREATH and caught_up():
            text = transcribe(np.concatenate(blocks))
    return transcribe(np.concatenate(blocks)) if spoke and text is None else text or ""
