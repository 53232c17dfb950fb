"""Says what a language's weights were made from."""

import hashlib
import json
import sys
from importlib.metadata import version
from pathlib import Path

from parlour import data
from parlour.language.phrases import folder_of

VERSION = 1
INPUTS = ("training.toml", "spellings.toml", "cards.toml", "corpus/*.jsonl", "corpus/*/*.txt")
OUTPUTS = "learned/*.npy"
LIBRARIES = ("torch", "numpy", "transformers", "wordfreq")


def checksum(path: Path) -> str:
    """Of a text file, whatever its line endings."""
    content = path.read_bytes() if path.suffix == ".npy" else data.read_text(path).encode()
    return hashlib.sha256(content).hexdigest()


def checksums(language: str, *patterns: str) -> dict[str, str]:
    folder = folder_of(language)
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return {path.relative_to(folder).as_posix(): checksum(path) for path in paths}


def write_manifest(language: str, sentences: int, gists: int, begun_from: str = "") -> None:
    """`begun_from` is the checksum of the tagger that was tuned further."""
    manifest = {
        "version": VERSION,
        "command": " ".join(["uv run --group training python -m parlour.training", *sys.argv[1:]]),
        "begun_from": begun_from,
        "libraries": {name: version(name) for name in LIBRARIES},
        "sentences": sentences,
        "gists": gists,
        "inputs": checksums(language, *INPUTS),
        "outputs": checksums(language, OUTPUTS),
    }
    path = folder_of(language) / "learned" / "manifest.json"
    path.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8", newline="\n")
