"""`parlour`: plays a game."""

import json
from argparse import Namespace
from pathlib import Path

from parlour import data
from parlour.cli.arguments import UsageError
from parlour.cli.preferences import preferences, settings_file
from parlour.conversation.messages import message
from parlour.game import Evening, random_seed
from parlour.host import Venue, new_session
from parlour.language.reader import LONGEST_LINE, read
from parlour.narration.line import NARRATOR, Line
from parlour.narration.phrasebook import Wording
from parlour.rules.setup import Setup, SetupError
from parlour.saves.format import BadSave, read_label, write_save
from parlour.saves.shelf import Shelf
from parlour.session import Session
from parlour.settings import CHOICES, Settings, user_folder
from parlour.terminal import streams
from parlour.terminal.loop import Loop, at_a_terminal
from parlour.terminal.sound import Sound

LARGEST_SETUP = 100_000  # bytes
NEW_GAME_FLAGS = ("seed", "setup", "people", "opponents", "dice", "first", "allow_stay", "accuse_after_any")


def run(arguments: Namespace) -> int:
    settings = preferences(arguments)
    venue = Venue(
        Shelf(user_folder("data")), autosave=True, settings_file=settings_file(), for_a_program=arguments.json
    )
    sound = Sound(settings, arguments.piper)
    if arguments.resume and (arguments.seed is not None or arguments.setup):
        raise UsageError("--resume goes on with a game, but --seed and --setup start a new one: choose one")
    setup, seed = _read_setup(arguments.setup), random_seed() if arguments.seed is None else arguments.seed
    autosave, session = _unfinished_game(arguments, settings, venue.shelf, sound)
    preface = [_line(settings, "saves.nothing_to_resume")] if arguments.resume and not session else []
    try:
        session = session or new_session(settings, seed, setup)
    except SetupError as error:
        raise UsageError(f"{arguments.setup or '--opponents'}: {error}") from None
    recorder = None
    if arguments.record:
        from parlour.transcripts.recorder import Recorder, header

        heading = header(settings, venue, seed, setup, write_save(session, "", settings.lang) if autosave else "")
        try:
            recorder = Recorder(arguments.record, heading)
        except OSError as error:
            raise UsageError(f"--record: {error}") from None
    if arguments.listen or arguments.listen_model:
        sound.open_ears(arguments.listen_model or "")
    evening = Evening(settings, venue, session, resumed=bool(autosave), autosave=autosave)
    if recorder:
        recorder(None, evening.opening)
    if arguments.screen_reader is not None and at_a_terminal():
        evening.host.change(screen_reader=arguments.screen_reader)
    Loop(evening, sound, recorder).run(preface)
    return 0


def _line(settings: Settings, key: str, **slots: object) -> Line:
    return Line(NARRATOR, Wording(settings.lang)(message(key, **slots)))


def _read_setup(path: Path | None) -> Setup:
    if not path:
        return Setup()
    try:
        if path.stat().st_size > LARGEST_SETUP:
            raise ValueError(f"the file is larger than {LARGEST_SETUP:,} bytes")
        return Setup.from_json(json.loads(data.read_text(path)))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None


def _unfinished_game(
    arguments: Namespace, settings: Settings, shelf: Shelf, sound: Sound
) -> tuple[Path | None, Session | None]:
    """The last unfinished game, if the flag asks for it or the player takes up the offer."""
    may_offer = (
        at_a_terminal() and not arguments.json and all(getattr(arguments, flag) is None for flag in NEW_GAME_FLAGS)
    )
    for path in shelf.to_resume() if arguments.resume or may_offer else ():
        try:
            session, label = shelf.open(path), read_label(shelf.text_of(path))
        except BadSave as bad:
            complaint = _line(settings, f"saves.{bad.cause}", file=str(path)).text
            if arguments.resume:
                raise UsageError(complaint) from None
            streams.write(complaint + "\n")
            continue
        if arguments.resume or (
            session.is_begun and _accepts(_line(settings, "saves.offer_resume", turn=label.turn), sound)
        ):
            settings.lang = arguments.lang or (label.lang if label.lang in CHOICES["lang"] else settings.lang)
            session.table.levels = {seat: arguments.level or level for seat, level in session.table.levels.items()}
            session.deduces = arguments.assist == "deduce" if arguments.assist else session.deduces
            return path, session
    return None, None


def _accepts(offer: Line, sound: Sound) -> bool:
    """Anything but a clear no, or a request for a new game, goes on with the old one."""
    sound.say([offer])
    streams.write(offer.text + "\n")
    answer = streams.read_line(LONGEST_LINE) or ""
    sound.hush()
    return (
        not any(act.name in ("no", "new_game") for act in read(answer, sound.settings.lang).acts)
        and answer.strip().lower() != "n"
    )
