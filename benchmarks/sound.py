"""Speech out and in: `source .ci/sound; uv run --all-extras python benchmarks/sound.py WHISPER_FOLDER`."""

import os
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path
from statistics import median
from threading import Thread

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import pexpect
from piper import PiperVoice, SynthesisConfig
from recording import Recording, samples_of, speak_into_microphone
from support import COMMAND, TESTS

from parlour.language.reader import read
from parlour.language.scoring import read_cases
from parlour.speech.listener import Listener
from parlour.speech.natural import model_file
from parlour.speech.script import for_the_ear

UNSEEN = {"en": "round-20", "ro": "round-10"}
VOICES = {"en": ("en_US-john-medium", "en_US-ljspeech-medium"), "ro": ("ro", "ro+f3")}


def speaking():
    starts, stops = [], []
    game = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "--speak", "--seed", "1"], env={**os.environ, "TERM": "xterm"})
    game.delaybeforesend = None
    Thread(
        target=lambda: [game.expect(r"\x1b\[6n", timeout=None) + game.send("\x1b[10;1R") for _ in range(21)],
        daemon=True,
    ).start()
    with Recording() as heard:
        heard.wait_for_sound()
        for _ in range(20):
            game.send("how do I win")
            time.sleep(1.5)
            game.send("\r")
            entered = time.monotonic()
            starts.append(heard.wait_for_sound(after=entered) - entered)
            heard.wait_for_sound(after=time.monotonic() + 0.3)
            game.send(" ")
            pressed = time.monotonic()
            time.sleep(0.6)
            stops.append(heard.loud_at[-1] - pressed)
    game.close(force=True)
    for name, times in (("Enter to first sound", starts), ("key to silence", stops)):
        print(f"{name}: median {1000 * median(times):.0f} ms, worst {1000 * max(times):.0f} ms")


def recordings(language, path):
    """Each plain sentence of a round that nothing was tuned on, in two voices, written in turn to one file."""
    cases = read_cases(TESTS / "sentences" / language / f"{UNSEEN[language]}.jsonl")
    plain = [case for case in cases if case.tag == "plain" and len(case.text.split()) > 1]
    for name in VOICES[language]:
        voice = PiperVoice.load(model_file(name)) if "-" in name else None
        for case in plain:
            if voice:
                with wave.open(path, "wb") as file:
                    voice.synthesize_wav(
                        for_the_ear(case.text, language), file, SynthesisConfig(noise_scale=0, noise_w_scale=0)
                    )
            else:
                subprocess.run(
                    ["espeak-ng", "-v", name, "-s", "150", "-w", path, for_the_ear(case.text, language)], check=True
                )
            yield case


def listening(listener, language, path):
    verdicts = []
    for case in recordings(language, path):
        heard = listener.transcribe(samples_of(path), language)
        verdicts.append(case.verdict(read(heard, language).to_json()))
        if verdicts[-1] not in ("understood", "guessed"):
            print(f"  {verdicts[-1]}: {case.text!r} was heard as {heard!r}")
    right = (verdicts.count("understood") + verdicts.count("guessed")) / len(verdicts)
    print(
        f"speech in, {language}: {right:.1%} of {len(verdicts)} right or guessed, {verdicts.count('harmful')} harmful"
    )


def delay(listener, path):
    delays, ended = [], []
    for _, _ in zip(range(40), recordings("en", path), strict=False):
        Thread(target=lambda: (time.sleep(0.5), speak_into_microphone(path), ended.append(time.monotonic()))).start()
        read(listener.listen("en"))
        delays.append(time.monotonic() - ended[-1])
    print(f"end of speech to act: median {median(delays):.2f} s, worst {max(delays):.2f} s")
    print(f"within 1 s: {sum(each < 1 for each in delays)} of {len(delays)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        speaking()
        ears, scratch = Listener(sys.argv[1]), f"{os.environ['PARLOUR_HOME']}/said.wav"
        delay(ears, scratch)
        for code in VOICES:
            listening(ears, code, scratch)
