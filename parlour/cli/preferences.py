"""Settles the settings: the locale, then the settings file, then the flags."""

import locale
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from parlour.cli.arguments import UsageError
from parlour.rules.edition import DEFAULT, edition_named
from parlour.settings import CHOICES, SEATS, Preferences, Settings, SettingsFile, checked, user_folder
from parlour.terminal.sound import Sound

if TYPE_CHECKING:
    from parlour.transcripts.recorder import Recorder


def locale_language() -> str:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG"))
    code = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return code[:2].lower() if code[:2].lower() in CHOICES["lang"] else Settings.lang


def settings_file() -> SettingsFile:
    return SettingsFile(user_folder("config") / "settings.toml")


def edition_flag(arguments: Namespace) -> str:
    try:
        return edition_named(arguments.edition) if arguments.edition else DEFAULT
    except ValueError as error:
        raise UsageError(f"--edition: {error}") from None


def preferences(arguments: Namespace, defaults: Mapping[str, Any] | None = None) -> Settings:
    remembered, mistakes = settings_file().read()
    for mistake in mistakes:
        print(f"parlour: {mistake}", file=sys.stderr)
    try:
        given = {key: value for key, value in vars(arguments).items() if key in (*CHOICES, "name")}
        flags = {key: checked(key, value) for key, value in given.items() if value is not None}
    except ValueError as error:
        raise UsageError(f"{'--name' if str(error).startswith('name') else '--as'}: {error}") from None
    if arguments.edition:
        flags["edition"] = edition_flag(arguments)
    settings = Settings(**{"lang": locale_language(), **(defaults or {}), **remembered, **flags})
    seats = len(settings.people) + (settings.opponents or 0)
    if "opponents" not in flags and (arguments.setup or not 2 <= seats <= SEATS):
        settings = replace(settings, opponents=None)  # a remembered number gives way to what the flags need
    if arguments.piper is not None:
        return replace(settings, speak=True)
    both_would_talk = arguments.screen_reader and arguments.speak is None
    return replace(settings, speak=False) if both_would_talk else settings


def recorder_for(arguments: Namespace, heading: Callable[[type["Recorder"]], Sequence[str]]) -> "Recorder | None":
    if not arguments.record:
        return None
    from parlour.transcripts.recorder import Recorder

    try:
        return Recorder(arguments.record, heading(Recorder))
    except FileExistsError:
        raise UsageError(
            f"--record: {arguments.record} is there already. Choose another name, or move it away"
        ) from None
    except OSError as error:
        raise UsageError(f"--record: {error}") from None


def sound_for(arguments: Namespace, own: Preferences) -> Sound:
    sound = Sound(own, arguments.piper)
    if arguments.listen or arguments.listen_model:
        sound.open_ears(arguments.listen_model or "")
    return sound
