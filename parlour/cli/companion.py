"""`parlour companion`: keeps the notebook for a game on a real board."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import Any

from parlour.cli.arguments import UsageError, refuse_flags
from parlour.cli.preferences import preferences, recorder_for, settings_file, sound_for
from parlour.companion.companion import Companion
from parlour.companion.saving import Drawer
from parlour.keyboard import Keyboard
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.saves.format import BadSave
from parlour.settings import GAME_SETTINGS, user_folder
from parlour.terminal.local import LocalLoop


def run(arguments: Namespace) -> int:
    unused = ("seed", "setup", "people", *(flag for flag in GAME_SETTINGS if flag != "edition"))
    refuse_flags(arguments, unused, "is for a game that Parlour deals, and not for one on a real board")
    refuse_flags(arguments, ["edition"] * arguments.resume, "cannot change the box of the notebook that --resume opens")
    settings = replace(preferences(arguments), assist=arguments.assist or "deduce")
    drawer, edition = Drawer(user_folder("data")), settings.edition if arguments.edition else ""
    companion = Companion(settings.preferences, edition, drawer, _remember)
    if path := drawer.latest() if arguments.resume else None:
        try:
            companion.open(*drawer.open(path), path)
        except BadSave as bad:
            raise UsageError(Wording(settings.lang)(message(f"refused.save_{bad.cause}", file=bad.file))) from None
    elif arguments.resume:
        companion.seat.say("pad.nothing_to_resume", cue="notice")
    recorder = recorder_for(
        arguments, lambda made: made.companion_header(settings, edition, companion.text * bool(path))
    )
    companion.welcome()
    keyboard = Keyboard(companion)
    if recorder:
        recorder(None, keyboard.opening)
    LocalLoop(keyboard, sound_for(arguments, settings), arguments.json, recorder).run()
    return 0


def _remember(changes: Any) -> None:
    with suppress(OSError, ValueError):  # the notebook's own warning tells of the disk
        if changes:
            settings_file().remember(changes)
