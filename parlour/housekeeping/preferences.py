"""Changing the settings by talking."""

from typing import Any

from parlour.conversation.talk import Talk
from parlour.host import Host
from parlour.language.acts import Act
from parlour.rules.actions import Refused
from parlour.settings import CHOICES

RATE_STEP, VOLUME_STEP = 30, 20
PREFERENCES: dict[str, dict[str, Any]] = {
    "facts": {"assist": "facts"},
    "deduce": {"assist": "deduce"},
    **{level: {"level": level} for level in ("easy", "normal", "hard")},
    "reader_on": {"screen_reader": True},
    "reader_off": {"screen_reader": False},
    "echo_on": {"echo": True},
    "echo_off": {"echo": False},
}
HOUSE_RULES: dict[str, dict[str, Any]] = {
    "one_die": {"dice": 1},
    "two_dice": {"dice": 2},
    "first_scarlett": {"first": "scarlett"},
    "first_highest": {"first": "highest"},
    "stay_on": {"allow_stay": True},
    "stay_off": {"allow_stay": False},
    "any_on": {"accuse_after_any": True},
    "any_off": {"accuse_after_any": False},
}


def language(host: Host, talk: Talk, act: Act) -> None:
    if act.get("setting") not in CHOICES["lang"]:
        raise Refused("language")
    host.change(lang=act.get("setting"))
    talk.say("table.language")


def speech(host: Host, talk: Talk, act: Act) -> None:
    settings, setting = host.settings, act.get("setting") or "on"
    if setting in ("on", "off"):
        host.change(speak=setting == "on")
    elif setting in ("faster", "slower"):
        _nudge(host, "rate", settings.rate + (RATE_STEP if setting == "faster" else -RATE_STEP))
    elif setting != "stop":
        _nudge(host, "volume", settings.volume + (VOLUME_STEP if setting == "louder" else -VOLUME_STEP))
    talk.say(f"setting.{setting}", rate=settings.rate, volume=settings.volume, cue="hush" * (setting == "stop"))


def _nudge(host: Host, key: str, value: int) -> None:
    allowed = CHOICES[key]
    assert isinstance(allowed, range)
    host.change(**{key: min(max(value, allowed[0]), allowed[-1])})


def detail(host: Host, talk: Talk, act: Act) -> None:
    host.change(detail=act.get("setting") or "full")
    talk.say(f"setting.{host.settings.detail}")


def option(host: Host, talk: Talk, act: Act) -> None:
    session, setting = host.session, act.get("setting")
    host.change(**{**PREFERENCES, **HOUSE_RULES}[setting])
    if "assist" in PREFERENCES.get(setting, {}):
        session.deduces = setting == "deduce"
    if "level" in PREFERENCES.get(setting, {}):
        session.table.levels = dict.fromkeys(session.table.levels, setting)
    talk.say(f"setting.{setting}")
    in_force = all(getattr(talk.public.options, key) == value for key, value in HOUSE_RULES.get(setting, {}).items())
    if not in_force and not act.get("for_next"):
        talk.ask("restart", Act("new_game", {"confirmed": True}))


def sound_check(host: Host, talk: Talk, act: Act) -> None:
    talk.say("table.sound_check", cue="sound_check")


HANDLERS = {"language": language, "speech": speech, "detail": detail, "option": option, "sound_check": sound_check}
