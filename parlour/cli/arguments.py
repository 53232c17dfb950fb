"""The commands and their flags."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from parlour.rules.edition import built_in
from parlour.settings import CHOICES


class UsageError(Exception):
    """A wrong flag or value. It is told in one line, and the exit status is 2."""


def refuse_flags(arguments: argparse.Namespace, names: Iterable[str], why: str) -> None:
    for name in names:
        if getattr(arguments, name, None) is not None and not (name == "resume" and not arguments.resume):
            raise UsageError(f"{flag_of(name)} {why}")


def flag_of(name: str) -> str:
    return f"--{'as' if name == 'people' else name.replace('_', '-')}"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            flags = sorted(
                flag for flag in self._option_string_actions if flag.startswith("--") and not flag.startswith("--no-")
            )
            message += f" (choose from {', '.join(flags)})"
        raise UsageError(message)


def _choice(parser: argparse.ArgumentParser, flag: str, meaning: str, **more: Any) -> None:
    choices = CHOICES[more.get("dest", flag.removeprefix("--"))]
    parser.add_argument(
        flag, choices=choices, type=int if isinstance(choices[0], int) else str.lower, help=meaning, **more
    )


def _switch(parser: argparse.ArgumentParser, flag: str, meaning: str) -> None:
    parser.add_argument(flag, action=argparse.BooleanOptionalAction, help=f"{meaning}: parlour {flag}")


def _edition_flag(parser: argparse.ArgumentParser, **more: Any) -> None:
    meaning = f"the box ({', '.join(built_in())}), or a file of your own names: --edition us"
    parser.add_argument("--edition", metavar="NAME|FILE", help=meaning, **more)


def _table_flags(parser: argparse.ArgumentParser) -> None:
    _choice(
        parser,
        "--as",
        "who you are; repeat it for several people: --as plum --as white",
        dest="people",
        action="append",
    )
    _edition_flag(parser)
    _choice(parser, "--opponents", "computer players, for 2 to 6 seats in all: --opponents 5")
    _choice(parser, "--level", "how well they play: --level hard")
    _choice(parser, "--assist", "how much the notebook works out unasked: --assist deduce")
    _choice(parser, "--dice", "how many dice are thrown: --dice 1")
    _choice(parser, "--first", "who has the first turn: --first highest")
    _switch(parser, "--allow-stay", "a player may stay in a room and suggest again")
    _switch(parser, "--accuse-after-any", "an accusation may follow a disproved suggestion")


def _game_flags(parser: argparse.ArgumentParser) -> None:
    _table_flags(parser)
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed and sentences give the same game: --seed 7"
    )
    parser.add_argument("--setup", type=Path, metavar="FILE", help="start from a given situation: --setup puzzle.json")
    parser.add_argument("--resume", action="store_true", help="go on with the last unfinished game: parlour --resume")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game as a transcript: --record bug.txt")


def _piper_flag(parser: argparse.ArgumentParser, **more: Any) -> None:
    meaning = "speak in a natural voice, by name or folder: --piper en_GB-cori-high"
    parser.add_argument("--piper", nargs="?", const="", metavar="VOICE", help=meaning, **more)


def _front_end_flags(parser: argparse.ArgumentParser) -> None:
    _choice(parser, "--lang", "the language: --lang ro")
    _switch(parser, "--speak", "read everything aloud")
    _switch(parser, "--screen-reader", "plain sentences, and no pictures")
    _piper_flag(parser)
    parser.add_argument(
        "--listen", action="store_true", help="hear you, after Enter on an empty line: parlour --listen"
    )
    parser.add_argument(
        "--listen-model",
        metavar="MODEL",
        help="a Whisper model, by name or folder: --listen-model Systran/faster-whisper-base",
    )
    parser.add_argument(
        "--json", action="store_true", help="one JSON object for each line of input: parlour --json --seed 1"
    )


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="parlour",
        description="An unofficial Cluedo (Clue), played by talking. With no command, it plays.",
        allow_abbrev=False,
    )
    _game_flags(parser)
    _front_end_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, meaning: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=meaning, description=meaning)

    meaning = "the day's puzzle: parlour puzzle --date 2026-12-25"
    puzzle = commands.add_parser("puzzle", help=meaning, description=meaning, argument_default=argparse.SUPPRESS)
    puzzle.add_argument("--date", default="", help="the day, if not today: --date 2026-12-25")
    _front_end_flags(puzzle)
    meaning = "keep your notebook for a game on a real board: parlour companion --edition 2016"
    companion = commands.add_parser("companion", help=meaning, description=meaning, argument_default=argparse.SUPPRESS)
    companion.add_argument("--resume", action="store_true", help="go on with the last notebook: companion --resume")
    companion.add_argument("--record", type=Path, metavar="FILE", help="write a transcript: --record bug.txt")
    _choice(companion, "--assist", "with facts, it is only a pad: --assist facts")
    _edition_flag(companion)
    _front_end_flags(companion)
    serve = command("serve", "play in a browser, alone or with friends: parlour serve --lan")
    serve.add_argument("--port", type=int, metavar="N", help="the port to listen on; 0 picks a free one: --port 8000")
    serve.add_argument("--lan", action="store_true", help="let in others on your network: parlour serve --lan")
    serve.add_argument("--url", metavar="PUBLIC", help="its address behind a proxy: --url https://example.org/parlour")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page: parlour serve --no-browser")
    meaning = "take a seat at a table on a server: parlour join http://192.168.1.5:7275/BCDFGH"
    join = commands.add_parser("join", help=meaning, description=meaning, argument_default=argparse.SUPPRESS)
    join.add_argument("address", metavar="LINK", help="an invitation; or, with --new, the server's address")
    join.add_argument("--new", action="store_true", default=False, help="open a table: parlour join ADDRESS --new")
    join.add_argument(
        "--friends", type=int, choices=range(6), default=None, help="begin when so many have come: --new --friends 2"
    )
    join.add_argument("--name", default=None, help="what the table calls you: --name Ana")
    _table_flags(join)
    _front_end_flags(join)
    parse = command("parse", 'say what each line of input means: echo "roll the dice" | parlour parse')
    _choice(parse, "--lang", "the language: --lang ro", default=argparse.SUPPRESS)
    parse.add_argument(
        "--grammar-only", action="store_true", help="use nothing that was learned: parlour parse --grammar-only"
    )
    deduce = command("deduce", "count the deals that fit each position: parlour deduce < positions.jsonl")
    for each in (parse, deduce):
        _edition_flag(each, default=argparse.SUPPRESS)
    replay = command("replay", "run transcripts: parlour replay transcripts/*.txt")
    replay.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a transcript, or a folder of them")
    replay.add_argument(
        "--update", action="store_true", help="rewrite whole-output transcripts: parlour replay --update won.txt"
    )
    match = command("match", "play computer players against each other: parlour match --seats hard,easy --games 100")
    match.add_argument(
        "--seats", default="hard,easy,easy,easy", help="2 to 6 levels, or bluffer: --seats master,bluffer,normal"
    )
    match.add_argument("--games", type=int, default=100, metavar="N", help="how many games: --games 2000")
    match.add_argument(
        "--seed", type=int, default=argparse.SUPPRESS, metavar="N", help="the same seed gives the same games: --seed 1"
    )
    match.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="print the wins as JSON: parlour match --json"
    )
    check = commands.add_parser("sound-check", help="hear each voice, or learn what to install: parlour sound-check")
    check.set_defaults(command="sound_check")
    _choice(check, "--lang", "the language: --lang ro", default=argparse.SUPPRESS)
    _piper_flag(check, default=argparse.SUPPRESS)
    words = list(sys.argv[1:] if argv is None else argv)
    pairs = zip(words, [*words[1:], ""], strict=False)  # a command is no voice
    return parser.parse_args(
        ["--piper=" if word == "--piper" and after in commands.choices else word for word, after in pairs]
    )
