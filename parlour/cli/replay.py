"""`parlour replay`: runs transcripts."""

from argparse import Namespace
from pathlib import Path

from parlour.cli import drop_output, is_a_closed_pipe
from parlour.transcripts.runner import replay, update
from parlour.transcripts.script import Malformed, read_script


def run(arguments: Namespace) -> int:
    paths = [path for given in arguments.files for path in _transcripts_in(given) or [given]]
    failed = 0
    for path in paths:
        try:
            if arguments.update:
                update(read_script(path))
            problems = [str(failure) for failure in replay(read_script(path))]
        except Malformed as malformed:
            problems = [str(malformed)]
        for problem in problems:
            _tell(problem)
        failed += bool(problems)
    _tell(f"{len(paths) - failed} passed, {failed} failed")
    return int(failed > 0)


def _transcripts_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".txt") if folder.is_dir() else []


def _tell(text: str) -> None:
    """The exit status must tell of a failure even if nobody is reading."""
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_a_closed_pipe(error):
            raise
        drop_output()
