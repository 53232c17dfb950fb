"""The files of learned numbers: each is one numpy record, mapped into memory so that the start is quick."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SCALE = 32  # word vectors are stored as whole numbers of this fraction


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    fields = sorted(
        ((name, np.asarray(each)) for name, each in arrays.items()), key=lambda field: -field[1].dtype.alignment
    )
    layout = [(name, each.dtype, each.shape) for name, each in fields]
    np.save(path, np.array([tuple(each for _, each in fields)], layout))


def read_arrays(path: Path) -> dict[str, Any]:
    record = np.asarray(np.load(path, mmap_mode="r"))
    return {name: record[name][0] for name in record.dtype.names or ()}


def as_keys(names: Iterable[str]) -> NDArray[np.bytes_]:
    """Names in a form that is searched as it is stored, with no table to build."""
    return np.array([name.encode() for name in names], "S16")


def rows_of(keys: NDArray[np.bytes_], names: Iterable[str]) -> NDArray[np.intp]:
    """Where each name stands among sorted keys, or -1."""
    wanted = as_keys(names)
    rows = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)
