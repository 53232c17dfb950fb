"""The `parlour` command."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

GC_THRESHOLD = 20_000  # starting up makes many objects, and almost no cycles to sweep. More would hold 10 MB of garbage


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(GC_THRESHOLD)
    # On such small arrays more threads only slow numpy. It reads this as it loads, so nothing is imported before.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_a_closed_pipe(error):
            print(f"parlour: {error}", file=sys.stderr)
            return 1
        drop_output()
        return 0


def is_a_closed_pipe(error: OSError) -> bool:
    is_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_on_windows


def drop_output() -> None:
    """Or Python complains as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(argv: Sequence[str] | None) -> int:
    from parlour.cli.arguments import UsageError, parse_arguments
    from parlour.terminal import streams

    streams.prepare()
    try:
        arguments = parse_arguments(argv)
        # Each command imports only what it needs.
        status = int(import_module(f"parlour.cli.{arguments.command or 'play'}").run(arguments))
    except UsageError as error:
        print(f"parlour: {error}", file=sys.stderr)
        return 2
    sys.stdout.flush()
    return status
