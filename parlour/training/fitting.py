"""Trains the networks, each on a core of its own, and writes them as one file."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from tqdm import trange

from parlour.language.arrays import write_arrays
from parlour.training.batches import LABELS, LINES, SLOT_NAMES, Course, Lesson, grouped
from parlour.training.model import Model

NETWORKS = 2
RATE = 0.003
WARMING = 0.04  # of the training, in which the rate rises
REWORDED = 0.25  # of the reworded lines, the share that one pass takes


def fit(course: Course, real: Sequence[Lesson], reworded: Sequence[Lesson], passes: int, seed: int) -> dict[str, Any]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    chance, noise = Random(seed), np.random.default_rng(seed)
    model = Model(len(course.features), course.vectors.shape[1], len(LABELS), len(SLOT_NAMES), course.most_constants)
    table, *dense = model.parameters()
    optimisers = (torch.optim.SparseAdam([table]), torch.optim.AdamW(dense, weight_decay=0.05, fused=True))
    for done in (bar := trange(passes, position=seed, unit="pass")):
        groups = list(grouped([*real, *chance.sample(reworded, int(REWORDED * len(reworded)))], chance))
        losses = []
        for index, lessons in enumerate(groups):
            progress = (done + index / len(groups)) / passes
            model.zero_grad()
            loss = model.loss(course.batch(lessons, noise)) / LINES
            loss.backward()
            torch.nn.utils.clip_grad_norm_(dense, 2)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = RATE * min(progress / WARMING + 0.01, 1 - progress)
                optimiser.step()
            losses.append(loss.item())
        bar.set_postfix(loss=np.mean(losses))
    return model.arrays()


def write_network(path: Path, course: Course, real: Sequence[Lesson], reworded: Sequence[Lesson], passes: int) -> None:
    with ProcessPoolExecutor() as pool:
        networks = list(pool.map(partial(fit, course, real, reworded, passes), range(NETWORKS)))
    arrays: dict[str, Any] = {name: np.stack([each[name] for each in networks]) for name in networks[0]}
    for name in [name for name in arrays if not name.endswith(".bias")]:  # a byte each is quick to load, and enough
        step = abs(arrays[name]).max(axis=-2, keepdims=True) / 127
        arrays |= {name: (arrays[name] / step).round().astype(np.int8), f"{name}.step": step}
    arrays |= {f"constants.{slot}": values for slot, values in course.constants.items()}
    write_arrays(path, {**arrays, "features": course.features, "labels": LABELS, "slots": SLOT_NAMES})
