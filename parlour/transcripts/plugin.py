"""Has pytest collect transcripts. In a conftest.py: `pytest_plugins = ["parlour.transcripts.plugin"]`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from parlour import data
from parlour.transcripts.runner import replay
from parlour.transcripts.script import TITLE, Malformed, read_script


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Any .txt whose first line that is no comment begins as a transcript's does."""
    with suppress(OSError, ValueError):
        lines = data.read_text(file_path).lower().split("\n") if file_path.suffix.lower() == ".txt" else []
        if next((line for line in map(str.strip, lines) if line[:1] not in ("", "#")), "").startswith(TITLE.lower()):
            return TranscriptFile.from_parent(parent, path=file_path)
    return None


class TranscriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield Transcript.from_parent(self, name=self.path.stem)


class Transcript(pytest.Item):
    def runtest(self) -> None:
        try:
            problems = list(map(str, replay(read_script(self.path))))
        except Malformed as malformed:
            problems = [str(malformed)]
        if problems:
            pytest.fail("\n".join(problems), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        return self.path, 0, self.name
