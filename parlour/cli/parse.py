"""`parlour parse`: says what sentences mean."""

import json
from argparse import Namespace

from parlour.cli.preferences import edition_flag, locale_language
from parlour.language.reader import read
from parlour.language.reading import LONGEST_LINE
from parlour.rules.edition import load_edition
from parlour.terminal import streams


def run(arguments: Namespace) -> int:
    language, deck = arguments.lang or locale_language(), load_edition(edition_flag(arguments)).deck
    for line in streams.lines(LONGEST_LINE):
        streams.write(json.dumps(read(line, language, deck, grammar_only=arguments.grammar_only).to_json()) + "\n")
    return 0
