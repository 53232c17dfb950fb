"""`parlour replay`: runs transcripts."""

from argparse import Namespace

from parlour.transcripts.runner import replay, update
from parlour.transcripts.script import Malformed, read_script


def run(arguments: Namespace) -> int:
    paths = [
        path
        for given in arguments.files
        for path in (sorted(given.rglob("*.txt")) if given.is_dir() else []) or [given]
    ]
    failed = 0
    for path in paths:
        try:
            if arguments.update:
                update(read_script(path))
            problems = [str(failure) for failure in replay(read_script(path))]
        except Malformed as malformed:
            problems = [str(malformed)]
        for problem in problems:
            print(problem)
        failed += bool(problems)
    print(f"{len(paths) - failed} passed, {failed} failed")
    return int(failed > 0)
