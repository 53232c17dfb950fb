"""How to add an optional extra to this very install."""

import re
import sys
from importlib.metadata import PackageNotFoundError, requires
from importlib.util import find_spec
from pathlib import Path


def install_command(extra: str) -> str:
    """It names the packages themselves, since the index's `parlour` is not this game."""
    try:
        wanted = [each for each in requires("parlour") or () if re.search(f"extra == .{extra}.", each)]
    except PackageNotFoundError:
        return f"python3 run.py --{extra}"
    packages = " ".join(f'"{each.partition(";")[0].strip()}"' for each in wanted)
    if (Path(sys.prefix) / "pipx_metadata.json").exists():
        return f"pipx inject parlour {packages}"
    if find_spec("pip"):
        return f'"{sys.executable}" -m pip install {packages}'
    return f'uv pip install --python "{sys.executable}" {packages}'
