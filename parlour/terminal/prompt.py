"""The full console, on prompt_toolkit: colours, pictures, history, completion and a status line."""

import os
import re
import textwrap
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.rules.edition import built_in, load_edition
from parlour.terminal import streams
from parlour.terminal.chair import Chair
from parlour.terminal.completion import Phrases
from parlour.terminal.plain import clear_the_screen
from parlour.terminal.sound import Sound
from parlour.text import plain

STYLES = {
    "token": "reverse",
    "faint": "ansibrightblack",
    "wall": "ansibrightblack",
    "door": "bold ansicyan",
    "reach": "bold ansicyan",
    "lit": "bold ansicyan",
    "tick": "bold",
    "bar": "ansicyan",
    "speech": "italic",
    "asks": "bold",
    "qr": "#000000 bg:#ffffff",
}
WIDEST_PROSE = 100
ASKING = ("turn", "card")  # the cues of a line that waits for a decision


class PromptConsole:
    def __init__(self, chair: Chair, sound: Sound) -> None:
        self.chair = chair
        casts = (load_edition(name).cast.items() for name in built_in())
        colours = {name: f"bold {each.colour and 'ansi'}{each.colour}" for cast in casts for name, each in cast}
        self.style = Style.from_dict(colours | STYLES)
        self.sound = sound
        self._pasted: list[str] = []  # lines that came together, and are still to be said
        self.output = create_output()
        self.depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self.sessions: dict[str, PromptSession[str]] = {}  # one for each person, to keep their histories apart

    @property
    def word(self) -> Wording:
        return Wording(self.chair.preferences.lang, self.chair.edition.deck)

    def show(self, lines: Sequence[Line]) -> None:
        if any(line.cue == "clear" for line in lines):
            self._pasted.clear()
            clear_the_screen()
        fragments = [(style, streams.showable(text)) for style, text in self._laid_out(lines)]
        print_formatted_text(
            FormattedText(fragments),
            end="",
            style=self.style,
            color_depth=self.depth,
            output=self.output,
            include_default_pygments_style=False,
        )

    def _laid_out(self, lines: Sequence[Line]) -> Iterator[tuple[str, str]]:
        """Turns are set apart. Under a rule come what was shown, if that has scrolled by, and the decision."""
        asking = max((at for at, line in enumerate(lines) if line.cue in ASKING), default=None)
        for at, line in enumerate(lines):
            yield "", "\n" * (line.opens_turn and at > 0)
            if at == asking and any(each.opens_turn for each in lines[:at]):
                yield "class:faint", "\n" + "-" * min(self.output.get_size().columns - 1, WIDEST_PROSE) + "\n"
                gists = (Line(NARRATOR, each.gist, "card") for each in lines[:at] if each.gist)
                yield from (fragment for gist in gists for fragment in self._fragments(gist))
            yield from self._fragments(line)

    def _fragments(self, line: Line) -> Iterator[tuple[str, str]]:
        columns = self.output.get_size().columns
        if line.picture and max(len("".join(text for _, text in row)) for row in line.picture) <= columns:
            for row in line.picture:
                yield from ((" ".join(f"class:{name}" for name in style.split()), text) for style, text in row)
                yield "", "\n"
            return
        names = {self.word.book.noun(suspect, "short"): suspect for suspect in self.chair.edition.deck.suspects}
        base = "class:speech" if line.speaker != NARRATOR else "class:asks" if line.cue in ASKING else ""
        wrapped = textwrap.fill(line.text, max(1, min(columns - 1, WIDEST_PROSE)), break_on_hyphens=False)
        for piece in re.split(rf"\b({'|'.join(map(re.escape, names))})\b", wrapped + "\n"):
            yield f"{base} class:{names[piece]}" if piece in names else base, piece

    def ask(self) -> str | None:
        if self._pasted:
            streams.write(f"> {plain(self._pasted[0])}\n")
            return self._pasted.pop(0)
        seat = self.chair.holder
        session = self.sessions.get(seat) or self._new_session()
        if seat:  # nothing typed between two people is kept
            self.sessions[seat] = session
        warned = False
        while True:
            try:
                first, *rest = re.split("\r\n?|\n", session.prompt().strip("\r\n"))
                self._pasted = [line for line in rest if line.strip()]
                return first
            except EOFError:
                return None
            except KeyboardInterrupt:
                if warned:
                    raise
                warned, warning = True, [Line(NARRATOR, self.word(message("table.interrupted")))]
                self.show(warning)
                self.sound.say(warning)

    def _new_session(self) -> PromptSession[str]:
        keys, phrases = KeyBindings(), Phrases(lambda: self.word.book, lambda: self.chair.edition.deck)

        @keys.add("c-c")
        def clear_or_interrupt(event: KeyPressEvent) -> None:
            event.current_buffer.reset() if event.current_buffer.text else event.app.exit(exception=KeyboardInterrupt)

        session = PromptSession[str](
            "> ",
            completer=phrases,
            auto_suggest=phrases,
            complete_style=CompleteStyle.READLINE_LIKE,
            bottom_toolbar=self._status,
            key_bindings=keys,
            enable_suspend=True,
            style=self.style,
            include_default_pygments_style=False,
            color_depth=self.depth,
            output=self.output,
        )
        session.app.key_processor.before_key_press += lambda _: self.sound.hush()
        session.default_buffer.on_text_insert += lambda buffer: self.sound.echo(
            plain(buffer.document.text_before_cursor)
        )
        return session

    def _status(self) -> str:
        return streams.showable(self.chair.bar)
