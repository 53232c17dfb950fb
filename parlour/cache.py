"""Keeps what is slow to build from the game's own data files, as Python keeps its bytecode."""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Built = TypeVar("Built")
FOLDER = Path(__file__).with_name("__pycache__")


def built_once(name: str, build: Callable[[str], Built], source: str, version: object = "") -> Built:
    """`build(source)`, from an earlier run unless the source, `version` or the code round the builder has changed."""
    path = FOLDER / f"{name}.{sys.implementation.cache_tag}.pickle"
    package, outer = Path(sys.modules[build.__module__].__file__ or "").parents[:2]
    modules = [*package.glob("*.py"), *(outer.glob("*.py") if FOLDER.parent in outer.parents else ())]
    key = (zlib.crc32(source.encode()), max(module.stat().st_mtime_ns for module in modules), version)
    with suppress(Exception), path.open("rb") as file:  # a damaged file can fail in any way
        if pickle.load(file) == key:
            kept: Built = pickle.load(file)
            return kept
    built = build(source)
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        FOLDER.mkdir(exist_ok=True)  # Python may keep its bytecode elsewhere
        draft.write_bytes(pickle.dumps(key) + pickle.dumps(built))
        draft.replace(path)
    with suppress(OSError):
        draft.unlink()  # if it is still there
    return built
