"""`parlour`: plays a game."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from datetime import date
from pathlib import Path

from parlour import data
from parlour.cli.arguments import UsageError, flag_of
from parlour.cli.preferences import preferences, recorder_for, settings_file, sound_for
from parlour.game import random_seed
from parlour.keyboard import Keyboard
from parlour.language.reader import read
from parlour.language.reading import LONGEST_LINE
from parlour.narration.line import NARRATOR, Line
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.results import RECORD, BadRecord, Results, ResultsFile
from parlour.rules.edition import Edition
from parlour.rules.setup import Setup, SetupError
from parlour.saves.format import BadSave, read_label, write_save
from parlour.saves.record import Record
from parlour.saves.shelf import Shelf
from parlour.settings import CHOICES, Preferences, user_folder
from parlour.table.storage import Storage
from parlour.table.table import Table
from parlour.terminal import streams
from parlour.terminal.local import LocalLoop
from parlour.terminal.loop import at_a_terminal
from parlour.terminal.sound import Sound

LARGEST_SETUP = 100_000  # bytes
NEW_GAME_FLAGS = ("seed", "setup", "edition", "people", "opponents", "dice", "first", "allow_stay", "accuse_after_any")


def run(arguments: Namespace, puzzle: date | None = None) -> int:
    """With a `puzzle`, that comes first, and a new game waits behind it."""
    shelf, results_file = Shelf(user_folder("data")), ResultsFile(user_folder("data") / RECORD)
    results = _results(results_file)
    settings = preferences(arguments, _at_the_prompt(arguments, results))
    sound = sound_for(arguments, settings)
    if arguments.resume and (arguments.seed is not None or arguments.setup):
        raise UsageError("--resume goes on with a game, but --seed and --setup start a new one: choose one")
    setup, seed = (
        _read_setup(arguments.setup, settings.box),
        random_seed() if arguments.seed is None else arguments.seed,
    )
    story = None if arguments.seed is not None else 1 + (seed if results.story is None else results.story)
    resumed, record, language = (None, None, settings.lang) if puzzle else _unfinished_game(arguments, shelf, sound)
    settings = replace(settings, lang=language)
    if resumed and (unused := [flag for flag in NEW_GAME_FLAGS if getattr(arguments, flag) is not None]):
        flags = ", ".join(map(flag_of, unused))
        print(f"parlour: a resumed game keeps its seats and rules, so {flags} must wait for a deal", file=sys.stderr)
    preface = [_line(settings, "saves.nothing_to_resume")] if arguments.resume and not record else []
    try:
        record = record or Record.dealt(settings, seed, setup, story)
    except SetupError as error:
        raise UsageError(
            f"{arguments.setup or ('--opponents' if settings.box.has_board else '--edition')}: {error}"
        ) from None
    save = write_save(record, "", settings.lang) if resumed else ""
    recorder = recorder_for(
        arguments, lambda made: made.header(settings, arguments.json, seed, setup, save, story, puzzle, results)
    )
    shelf = recorder.watching(shelf) if recorder else shelf
    sound.preferences = settings
    storage = Storage(shelf, True, settings_file(), resumed, results_file, by_a_script=not at_a_terminal())
    can_serve = at_a_terminal() and not (arguments.json or recorder)
    table = Table(
        record,
        settings,
        storage,
        for_a_program=arguments.json,
        puzzle=puzzle,
        can_serve=can_serve,
        fate=recorder.fate if recorder else None,
    )
    keyboard = Keyboard(table, handovers=not arguments.json)
    if recorder:
        recorder(None, keyboard.opening)
    if arguments.screen_reader is not None and at_a_terminal():
        keyboard.prefer(screen_reader=arguments.screen_reader)
    loop = LocalLoop(keyboard, sound, arguments.json, recorder)
    loop.run(preface)
    if loop.wants_a_server:
        from parlour.cli.join import host

        host(arguments, replace(table.settings, **vars(keyboard.preferences)), table.game.referee.people[0])
    return 0


def _results(file: ResultsFile) -> Results:
    try:
        return file.read()
    except BadRecord:
        return Results()  # the player is told when there is something to add to it


def _at_the_prompt(arguments: Namespace, results: Results) -> dict[str, object]:
    """The defaults for a person at a terminal. A newcomer begins on easy, and goes on at the level last played."""
    if not at_a_terminal() or arguments.json:
        return {}
    is_plain = all(getattr(arguments, flag) is None for flag in NEW_GAME_FLAGS)
    level = results.games[-1].level if results.games else None if settings_file().path.exists() else "easy"
    return {"rounds": True, "coach": True} | ({"level": level} if level and is_plain else {})


def _line(settings: Preferences, key: str, **slots: object) -> Line:
    return Line(NARRATOR, Wording(settings.lang)(message(key, **slots)))


def _read_setup(path: Path | None, edition: Edition) -> Setup:
    if not path:
        return Setup()
    try:
        if path.stat().st_size > LARGEST_SETUP:
            raise ValueError(f"the file is larger than {LARGEST_SETUP:,} bytes")
        return Setup.from_json(json.loads(data.read_text(path)), edition)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None


def _unfinished_game(arguments: Namespace, shelf: Shelf, sound: Sound) -> tuple[Path | None, Record | None, str]:
    """The last unfinished game, if the flag asks for it or the player takes up the offer; and the language."""
    settings = sound.preferences
    may_offer = (
        at_a_terminal() and not arguments.json and all(getattr(arguments, flag) is None for flag in NEW_GAME_FLAGS)
    )
    paths = shelf.to_resume() if arguments.resume or may_offer else []
    for path in paths:
        try:
            record, label = shelf.open(path), read_label(shelf.text_of(path))
        except BadSave as bad:
            complaint = _line(settings, f"refused.save_{bad.cause}", file=str(path)).text
            if arguments.resume and path == paths[-1]:
                raise UsageError(complaint) from None
            print(complaint, file=sys.stderr)
            continue
        if arguments.resume or (
            record.is_begun and _accepts(_line(settings, "saves.offer_resume", turn=label.turn), sound)
        ):
            record.referee.levels = {seat: arguments.level or level for seat, level in record.referee.levels.items()}
            for own in record.preferences.values():
                own |= {key: value for key in own if (value := getattr(arguments, key))}
            return path, record, arguments.lang or (label.lang if label.lang in CHOICES["lang"] else settings.lang)
    return None, None, settings.lang


def _accepts(offer: Line, sound: Sound) -> bool:
    """Anything but a clear no, or a request for a new game, goes on with the old one."""
    sound.say([offer])
    streams.write(offer.text + "\n")
    answer = streams.read_line(LONGEST_LINE) or ""
    sound.hush()
    return (
        not any(intent.act() in ("no", "new_game") for intent in read(answer, sound.preferences.lang).intents)
        and answer.strip().lower() != "n"
    )
