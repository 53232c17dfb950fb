"""The short sounds that mark a turn or a request for a card."""

import math
from array import array
from collections.abc import Sequence

SAMPLE_RATE = 22050
NOTE_SECONDS = 0.08


def tones(notes: Sequence[int], volume: float) -> bytes:
    """16-bit mono samples. Each note fades, so that it does not click."""
    length = int(SAMPLE_RATE * NOTE_SECONDS)
    waves = (
        (1 - tick / length) * math.sin(math.tau * note * tick / SAMPLE_RATE) for note in notes for tick in range(length)
    )
    return array("h", (int(12000 * volume * wave) for wave in waves)).tobytes()
