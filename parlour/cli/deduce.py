"""`parlour deduce`: counts the deals that fit each position."""

import json
from argparse import Namespace

from parlour.cli.preferences import edition_flag
from parlour.deduction.odds import odds
from parlour.deduction.position import read_position
from parlour.rules.edition import load_edition
from parlour.terminal import streams

LONGEST_POSITION = 1_000_000  # characters


def run(arguments: Namespace) -> int:
    status, deck = 0, load_edition(edition_flag(arguments)).deck
    for number, line in enumerate(streams.lines(LONGEST_POSITION), 1):
        if not line.strip():
            continue
        try:
            if len(line) > LONGEST_POSITION:
                raise ValueError(f"longer than {LONGEST_POSITION:,} characters")
            counted = odds(read_position(json.loads(line), deck))
            answer: dict[str, object] = {"deals": counted.deals, "counts": counted.counts}
        except (ValueError, RecursionError) as error:
            cause = (
                f"not JSON: {error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            )
            answer, status = {"error": f"line {number}: {cause}"}, 1
        streams.write(json.dumps(answer) + "\n")
    return status
