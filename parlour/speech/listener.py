"""Speech in, through faster-whisper: an optional extra."""

from collections.abc import Callable
from queue import Empty, Queue

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from parlour.narration.phrasebook import phrasebook
from parlour.rules.cards import Deck
from parlour.rules.edition import load_edition
from parlour.speech.hearing import Hearing, likeliest, yes_or_no
from parlour.speech.quiet import quietly
from parlour.speech.script import casting

DEFAULT_MODEL = "Systran/faster-whisper-tiny"
SAMPLE_RATE = 16000
BLOCK = 0.05  # seconds
BREATH, PAUSE, PATIENCE, LONGEST = 0.2, 0.65, 6, 15  # seconds
HEARINGS = 4
MOST_PIECES, LONGEST_REPEAT = 48, 3  # pieces of words
QUIETEST_SPEECH, LOUDNESS, MOST_GAIN = 0.001, 0.5, 30
SPEECH = 0.3  # the chance of a voice, below which nothing is transcribed
Sound = NDArray[np.float32]


class Listener:
    def __init__(self, model: str) -> None:
        name = model or DEFAULT_MODEL
        try:
            self._whisper = WhisperModel(name, device="cpu", compute_type="int8", local_files_only=True)
        except (OSError, RuntimeError):
            self._whisper = WhisperModel(name, device="cpu", compute_type="int8")

    def transcribe(self, sound: Sound, language: str, deck: Deck | None = None, is_asked: bool = False) -> str:
        """`is_asked` says that a question is open, so that a yes or a no is listened for first."""
        sound = sound * (LOUDNESS / max(float(np.abs(sound).max()), LOUDNESS / MOST_GAIN))
        if not get_speech_timestamps(sound, VadOptions(threshold=SPEECH)):  # or silence is heard as words
            return ""
        deck, cast = deck or load_edition().deck, casting(language)
        encoded = self._whisper.encode(pad_or_trim(self._whisper.feature_extractor(sound)))
        if is_asked and (
            answer := yes_or_no(self._hearings(encoded, cast["listen_for_an_answer"], language), language)
        ):
            return answer
        names = ", ".join(map(phrasebook(language, deck).noun, dict.fromkeys((*deck.cards, *deck.persons))))
        return likeliest(self._hearings(encoded, cast["listen_for"].format(cards=names), language), language, deck)

    def _hearings(self, encoded: object, primer: str, language: str) -> list[Hearing]:
        """`WhisperModel.transcribe` gives only its first choice."""
        whisper = self._whisper
        pieces = Tokenizer(whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", language)
        prompt = whisper.get_prompt(pieces, pieces.encode(f" {primer}"), True)
        (found,) = whisper.model.generate(
            encoded,
            [prompt],
            beam_size=HEARINGS,
            num_hypotheses=HEARINGS,
            max_length=len(prompt) + MOST_PIECES,
            no_repeat_ngram_size=LONGEST_REPEAT + 1,  # Whisper grows sure of a phrase by repeating it
            return_scores=True,
        )
        pairs = zip(found.sequences_ids, found.scores, strict=True)
        return [Hearing(pieces.decode(ids).strip(), score, len(ids)) for ids, score in pairs]

    def listen(self, language: str, deck: Deck | None = None, is_asked: bool = False) -> str:
        with quietly():
            import sounddevice  # it needs PortAudio, which `transcribe` does not

        blocks: Queue[Sound] = Queue()

        def keep(block: Sound, *_: object) -> None:
            blocks.put(block[:, 0].copy())

        with quietly():
            stream = sounddevice.InputStream(
                SAMPLE_RATE, int(SAMPLE_RATE * BLOCK), channels=1, latency="low", callback=keep
            )
        with stream:
            try:
                return until_a_pause(
                    lambda: blocks.get(timeout=PATIENCE),
                    lambda sound: self.transcribe(sound, language, deck, is_asked),
                    blocks.empty,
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
