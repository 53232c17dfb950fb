"""The `parlour` command."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from parlour.cli.arguments import UsageError, parse_arguments
from parlour.terminal import streams

GC_THRESHOLD = 200_000  # starting up and counting deals make many objects, and almost no cycles to sweep


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(GC_THRESHOLD)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on such small arrays, more threads only slow numpy
    streams.prepare()
    try:
        arguments = parse_arguments(argv)
        # Each command imports only what it needs.
        command = import_module(f"parlour.cli.{arguments.command or 'play'}")
        return int(command.run(arguments))
    except UsageError as error:
        print(f"parlour: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 0
    except OSError as error:
        print(f"parlour: {error}", file=sys.stderr)
        return 1
