"""The game's short sounds. They are made here, from notes, and played by the system's own player."""

import math
import subprocess
import sys
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path

SAMPLE_RATE = 22050
SOUNDS = {  # each note is its hertz, or 0 for a rest, and its milliseconds
    "turn": ((660, 80), (880, 80)),
    "dice": ((1900, 18), (0, 40), (1500, 18), (0, 25), (2100, 18), (0, 60), (1300, 22), (0, 30), (1700, 18)),
    "door": ((165, 70), (0, 50), (123, 140)),
    "card": ((880, 80), (660, 80), (880, 80)),
    "end": ((523, 130), (659, 130), (784, 130), (1047, 380)),
}
BETWEEN = (0, 90)


def tones(names: Sequence[str], volume: float) -> bytes:
    """16-bit mono samples. Each note fades, so that it does not click."""
    notes = [(hertz, SAMPLE_RATE * time // 1000) for name in names for hertz, time in (*SOUNDS.get(name, ()), BETWEEN)]
    waves = (
        (1 - at / size) * math.sin(math.tau * hertz * at / SAMPLE_RATE) for hertz, size in notes for at in range(size)
    )
    return array("h", (int(12000 * volume * each) for each in waves)).tobytes()


def play(names: Sequence[str], volume: float, folder: str) -> bool:
    """Returns whether there was anything to play them on."""
    path = Path(folder) / "sound.wav"
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(tones(names, volume))
    try:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(path), winsound.SND_FILENAME)
        else:
            quiet = subprocess.DEVNULL
            player = "afplay" if sys.platform == "darwin" else "aplay"
            subprocess.run([player, path], stdin=quiet, stdout=quiet, stderr=quiet, check=True, timeout=10)
    except (OSError, RuntimeError, subprocess.SubprocessError):
        return False
    return True
