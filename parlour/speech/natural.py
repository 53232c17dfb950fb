"""Natural voices through Piper, an optional extra."""

import threading
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from parlour.speech.quiet import quietly
from parlour.speech.script import Utterance, casting
from parlour.speech.system import SystemVoices
from parlour.speech.tones import SAMPLE_RATE, tones

with quietly():
    import sounddevice

HUB = "rhasspy/piper-voices"
USUAL_RATE = 180  # words a minute at which a Piper voice speaks
BLOCK = 1024  # bytes written between two looks at whether to stop


def model_file(name: str) -> Path:
    """A model from a file, from a folder, or by its name from the hub, which shows a progress bar."""
    if Path(name).exists():
        found = sorted(Path(name).glob("*.onnx")) if Path(name).is_dir() else [Path(name)]
        if not found:
            raise FileNotFoundError(f"no .onnx file in {name}")
        return found[0]
    locale, speaker, quality = name.split("-")
    remote = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    try:
        fetched = [hf_hub_download(HUB, each, local_files_only=True) for each in (remote, f"{remote}.json")]
    except OSError:
        fetched = [hf_hub_download(HUB, each) for each in (remote, f"{remote}.json")]
    return Path(fetched[0])


class NaturalVoices:
    """One model speaks for everyone: each character has it at another pitch and pace."""

    def __init__(self, name: str, language: str) -> None:
        self._name = name
        self._models: dict[str, Any] = {}
        self._lacking: set[str] = set()  # languages, which the system's voices then speak
        self._system: SystemVoices | None = None
        self._model(language)

    def _model(self, language: str) -> Any:
        name = self._name or casting(language)["piper"]
        if name not in self._models:
            self._models[name] = PiperVoice.load(model_file(name))
        return self._models[name]

    def speak(self, utterance: Utterance, hushed: threading.Event) -> str:
        try:
            model = None if utterance.language in self._lacking else self._model(utterance.language)
        except Exception:  # the hub and the runtime each fail in their own way
            model = None
        if not model:
            self._lacking.add(utterance.language)
            self._system = self._system or SystemVoices()
            return "no_natural_voice" + "_either" * bool(self._system.speak(utterance, hushed))
        # Playing faster raises the pitch; the model makes up for the lost time.
        style = SynthesisConfig(length_scale=USUAL_RATE / utterance.rate * utterance.pitch, volume=utterance.volume)
        try:
            if utterance.sounds:
                _play([tones(utterance.sounds, utterance.volume)], SAMPLE_RATE, hushed)
            sentences = (chunk.audio_int16_bytes for chunk in model.synthesize(utterance.text, style))
            _play(sentences, round(model.config.sample_rate * utterance.pitch), hushed)
        except sounddevice.PortAudioError:
            return "no_device"
        return ""

    def close(self) -> None:
        self._models.clear()
        if self._system:
            self._system.close()


def _play(sounds: Any, sample_rate: int, hushed: threading.Event) -> None:
    with quietly():
        opened = sounddevice.RawOutputStream(sample_rate, channels=1, dtype="int16")
    with opened as stream:
        for sound in sounds:
            for start in range(0, len(sound), BLOCK):
                if hushed.is_set():
                    stream.abort()
                    return
                stream.write(sound[start : start + BLOCK])
