"""`parlour puzzle`: the puzzle of a day."""

from argparse import Namespace
from datetime import date

from parlour.cli import play
from parlour.cli.arguments import UsageError


def run(arguments: Namespace) -> int:
    try:
        day = date.fromisoformat(arguments.date) if arguments.date else date.today()
    except ValueError:
        raise UsageError(f"--date cannot be {arguments.date!r:.40}: give a date such as 2026-12-25") from None
    return play.run(arguments, puzzle=day)
