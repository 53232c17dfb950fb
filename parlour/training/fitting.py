"""Trains the networks, each on a core of its own, and packs them as one set of arrays."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import numpy as np
import torch
from tqdm import trange

from parlour.training.batches import LINES, Encoded, Vocabulary, grouped
from parlour.training.model import Model

NETWORKS = 2
RATE = 0.003
WARMING = 0.04  # of the training, in which the rate rises
REWORDED = 0.25  # of the reworded lines, the share that one pass takes


def fit(
    vocabulary: Vocabulary,
    real: Sequence[Encoded],
    reworded: Sequence[Encoded],
    passes: int,
    seed: int,
) -> Model:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    chance, noise, model = Random(seed), np.random.default_rng(seed), Model(vocabulary)
    table, *dense = model.parameters()
    optimisers = (torch.optim.SparseAdam([table]), torch.optim.AdamW(dense, weight_decay=0.05, fused=True))
    for done in (bar := trange(passes, position=seed, unit="pass")):
        groups = list(grouped([*real, *chance.sample(reworded, int(REWORDED * len(reworded)))], chance))
        losses = []
        for index, lines in enumerate(groups):
            progress = (done + index / len(groups)) / passes
            model.zero_grad()
            loss = model.loss(vocabulary.batch(lines, noise)) / LINES
            loss.backward()
            torch.nn.utils.clip_grad_norm_(dense, 2)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = RATE * min(progress / WARMING + 0.01, 1 - progress)
                optimiser.step()
            losses.append(loss.item())
        bar.set_postfix(loss=np.mean(losses))
    model.eval()
    return model


def _fitted_arrays(*arguments: Any) -> dict[str, Any]:
    return fit(*arguments).arrays()


def packed(vocabulary: Vocabulary, networks: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    arrays: dict[str, Any] = {name: np.stack([each[name] for each in networks]) for name in networks[0]}
    for name in [name for name in arrays if not name.endswith(".bias")]:  # a byte each is quick to load, and enough
        step = abs(arrays[name]).max(axis=-2, keepdims=True) / 127
        arrays |= {name: (arrays[name] / step).round().astype(np.int8), f"{name}.step": step}
    return {**arrays, "features": vocabulary.features, "labels": np.array(vocabulary.labels)}


def train(
    vocabulary: Vocabulary,
    real: Sequence[Encoded],
    reworded: Sequence[Encoded],
    passes: int,
) -> dict[str, Any]:
    with ProcessPoolExecutor() as pool:
        networks = list(pool.map(partial(_fitted_arrays, vocabulary, real, reworded, passes), range(NETWORKS)))
    return packed(vocabulary, networks)
