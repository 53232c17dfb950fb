"""Settles the settings: the locale, then the settings file, then the flags."""

import locale
import os
import sys
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from parlour.cli.arguments import UsageError
from parlour.settings import CHOICES, Preferences, Settings, SettingsFile, checked, user_folder
from parlour.terminal.sound import Sound


def locale_language() -> str:
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG"))
    code = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return code[:2].lower() if code[:2].lower() in CHOICES["lang"] else Settings.lang


def settings_file() -> SettingsFile:
    return SettingsFile(user_folder("config") / "settings.toml")


def preferences(arguments: Namespace, defaults: Mapping[str, Any] | None = None) -> Settings:
    remembered, mistakes = settings_file().read()
    for mistake in mistakes:
        print(f"parlour: {mistake}", file=sys.stderr)
    try:
        given = {key: value for key, value in vars(arguments).items() if key in (*CHOICES, "name")}
        flags = {key: checked(key, value) for key, value in given.items() if value is not None}
    except ValueError as error:
        raise UsageError(f"{'--name' if str(error).startswith('name') else '--as'}: {error}") from None
    settings = Settings(**{"lang": locale_language(), **(defaults or {}), **remembered, **flags})
    seats = len(settings.people) + (settings.opponents or 0)
    if "opponents" not in flags and (arguments.setup or not 2 <= seats <= len(CHOICES["people"])):
        settings = replace(settings, opponents=None)  # a remembered number gives way to what the flags need
    if arguments.piper is not None:
        return replace(settings, speak=True)
    both_would_talk = arguments.screen_reader and arguments.speak is None
    return replace(settings, speak=False) if both_would_talk else settings


def sound_for(arguments: Namespace, own: Preferences) -> Sound:
    sound = Sound(own, arguments.piper)
    if arguments.listen or arguments.listen_model:
        sound.open_ears(arguments.listen_model or "")
    return sound
