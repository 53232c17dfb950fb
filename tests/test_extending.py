"""The worked examples of docs/extending.md, made in a copy of the project and played."""

import re
import shutil
import subprocess

import pytest
from support import COMMAND, ROOT

SECTIONS = {
    part.split("\n")[0]: part for part in (ROOT / "docs" / "extending.md").read_text("utf-8").split("\n## ")[1:]
}


def blocks(section, kind):
    return re.findall(rf"```{kind}\n(.*?)```", SECTIONS[section], re.DOTALL)


def apply(block, project):
    name, *lines = block.splitlines(keepends=True)
    path = project / name.strip()
    old, new = ("".join(line[1:] for line in lines if line[0] in marks) for marks in (" -", " +"))
    text = path.read_text("utf-8") if path.exists() else ""
    assert not old or text.count(old) == 1
    path.write_text(text.replace(old, new) if old else f"{text}\n{new}", "utf-8")


@pytest.mark.parametrize("section", SECTIONS)
def test_a_worked_example_plays_with_no_training(section, tmp_path):
    for folder in ("parlour", "grammar", "voices"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("corpus"), copy_function=shutil.copyfile
        )
    (tmp_path / "example.txt").write_text(*blocks(section, "text"), "utf-8")

    def replay():
        return subprocess.run([*COMMAND, "replay", "example.txt"], cwd=tmp_path, capture_output=True, encoding="utf-8")

    assert replay().returncode == 1
    for block in blocks(section, "diff"):
        apply(block, tmp_path)
    played = replay()
    assert played.returncode == 0, played.stdout + played.stderr
