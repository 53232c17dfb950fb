"""The game's voice and ears, switched on as the settings and flags ask."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.edition import load_edition
from parlour.settings import Preferences

if TYPE_CHECKING:
    from parlour.speech.listener import Listener
    from parlour.speech.speaker import Speaker, Voices


class Sound:
    """The speech modules are imported only when wanted: most games are silent, and must start quickly."""

    def __init__(self, preferences: Preferences, piper: str | None = None) -> None:
        self.preferences = preferences  # of whoever is listening
        self.deck = load_edition().deck
        self.piper = piper
        self.listener: Listener | None = None
        self.on_notice: Callable[[], None] = lambda: None  # called from the speaking thread too
        self._speaker: Speaker | None = None
        self._player: Speaker | None = None  # of the short sounds, while the voice is off
        self._notices: list[Line] = []

    def line(self, key: str, speaker: str = NARRATOR, **slots: Any) -> Line:
        advice = message(f"sound.{sys.platform if sys.platform in ('darwin', 'win32') else 'linux'}")
        return Line(
            speaker,
            Wording(self.preferences.lang, self.deck)(message(f"sound.{key}", advice=advice, **slots)),
            "notice",
        )

    def notices(self) -> list[Line]:
        """Problems that have not been told yet."""
        notices, self._notices = self._notices, []
        return notices

    def _complain(self, key: str, **slots: Any) -> None:
        self._notices.append(self.line(key, **slots))
        self.on_notice()

    def say(self, lines: Sequence[Line], always: bool = False) -> None:
        if self.preferences.speak or always:
            from parlour.speech.script import utterance
            from parlour.speech.speaker import Speaker

            self._speaker = self._speaker or Speaker(self._voices(), self._complain)
            self._speaker.say(utterance(line, self.preferences) for line in lines if line.cue != "hush")
        elif any(line.sounds for line in lines) and (sys.stdout.isatty() or self.preferences.sounds):
            from parlour.speech.script import utterance
            from parlour.speech.speaker import Speaker
            from parlour.speech.system import SoundsAlone

            self._player = self._player or Speaker(SoundsAlone(), self._complain)
            self._player.say(replace(utterance(line, self.preferences), text="") for line in lines if line.sounds)

    def _voices(self) -> "Voices":
        from parlour.speech.system import SystemVoices

        if self.piper is not None:
            try:
                from parlour.speech.natural import NaturalVoices

                return NaturalVoices(self.piper, self.preferences.lang)
            except Exception as error:
                self._cannot_load("piper", self.piper, error)
        return SystemVoices()

    def open_ears(self, model: str) -> None:
        try:
            from parlour.speech.listener import DEFAULT_MODEL, Listener

            model = model or DEFAULT_MODEL
            self.listener = Listener(model)
            self._complain("listening")
        except Exception as error:
            self._cannot_load("listen", model, error)

    def _cannot_load(self, extra: str, model: str, error: Exception) -> None:
        """The hub, the model and the sound library each fail in their own way."""
        if isinstance(error, ImportError):
            from parlour.terminal.extras import install_command

            self._complain("needs_extra", text=install_command(extra))
        else:
            self._complain("no_model", name=model or extra, cause=str(error).partition("\n")[0][:200])

    def listen(self, is_asked: bool = False) -> str:
        """The voice is silenced first, so that the game cannot hear itself."""
        assert self.listener
        self.hush()
        self.wait()
        try:
            return self.listener.listen(self.preferences.lang, self.deck, is_asked)
        except Exception as error:
            self._complain("no_microphone", cause=str(error))
            return ""

    def check(self) -> list[Line]:
        from parlour.speech.script import speakers

        cast = [each for each in speakers(self.preferences.lang) if each in self.deck.suspects]
        lines = [self.line("sample", speaker, seat=speaker) for speaker in cast] + [self.line("checked")]
        self.say(lines, always=True)
        return lines

    def echo(self, typed: str) -> None:
        if self.preferences.echo and typed.endswith(" ") and typed.split():
            self.say([Line(NARRATOR, typed.split()[-1])])

    def hush(self) -> None:
        for each in filter(None, (self._speaker, self._player)):
            each.hush()

    def wait(self) -> None:
        for each in filter(None, (self._speaker, self._player)):
            each.wait()

    def close(self) -> None:
        for each in filter(None, (self._speaker, self._player)):
            each.close()
