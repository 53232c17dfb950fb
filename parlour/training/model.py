"""The network in PyTorch, for training. `parlour.language.network` does the same arithmetic in play."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout

from parlour.training.batches import Batch

SIZE = 128
DROPOUT = 0.2
IMPOSSIBLE = -1e4


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int, vector_size: int, labels: int, slots: int, constants: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, SIZE, mode="sum", sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.project = nn.Linear(vector_size, SIZE)
        self.first = nn.GRU(SIZE, SIZE, bidirectional=True, batch_first=True)
        self.second = nn.GRU(2 * SIZE, SIZE, bidirectional=True, batch_first=True)
        self.begin, self.key = nn.Linear(2 * SIZE, SIZE), nn.Linear(2 * SIZE, SIZE // 2)
        self.query, self.passed, self.score = (
            nn.Linear(SIZE, SIZE // 2),
            nn.Linear(1, SIZE // 2),
            nn.Linear(SIZE // 2, 1),
        )
        self.think, self.label = nn.Linear(5 * SIZE, 2 * SIZE), nn.Linear(2 * SIZE, labels)
        self.next, self.act = nn.Linear(2 * SIZE, SIZE), nn.Embedding(labels, SIZE)
        nn.init.normal_(self.act.weight, std=0.3)
        self.around, self.pointers = nn.Linear(2 * SIZE + 2, SIZE // 2), nn.Linear(SIZE, slots * SIZE // 2)
        self.choices = nn.Linear(SIZE, slots * constants)

    def loss(self, batch: Batch) -> Tensor:
        embedded = self.embedding(batch.features, batch.starts).view(*batch.vectors.shape[:2], SIZE)
        seen = embedded + self.project(_thinned(batch.vectors, DROPOUT / 2))
        for layer in (self.first, self.second):
            seen = layer(_thinned(seen, DROPOUT))[0]
        seen = _thinned(seen, DROPOUT / 2)
        keys, whole = self.key(seen), seen.amax(dim=1)
        state, passed = self.begin(whole).tanh(), torch.zeros(*seen.shape[:2], 1)
        total = torch.zeros(())
        for step in batch.steps:
            attention = self.score((keys + self.query(state)[:, None] + self.passed(passed)).tanh()).softmax(dim=1)
            thought = self.think(torch.cat([(attention * seen).sum(dim=1), whole, state], dim=1)).tanh()
            scores = self.label(dropout(thought, DROPOUT))
            total += cross_entropy(scores, step.labels, reduction="sum", label_smoothing=0.01)
            if not (lines := len(step.right)):  # those with the most acts come first, and the others drop out
                break
            state = (self.next(thought) + self.act(step.labels)).tanh()
            seen, keys, whole, state, attention, passed = (
                each[:lines] for each in (seen, keys, whole, state, attention, passed)
            )
            around, by_slot = self.around(torch.cat([seen, attention, passed], dim=2)), (*step.right.shape[:2], -1)
            scores = torch.cat([self.pointers(state).view(by_slot) @ around.mT, self.choices(state).view(by_slot)], 2)
            every, right = (scores.masked_fill(~mask, IMPOSSIBLE).logsumexp(2) for mask in (step.possible, step.right))
            total += (every - right).sum()
            passed = attention.cumsum(dim=1)
        return total

    def arrays(self) -> dict[str, Any]:
        """The weights, laid out so that numpy need only multiply and add."""
        arrays = {"embedding": self.embedding.weight, "act.weight": self.act.weight}
        for name, part in self.named_modules():
            if isinstance(part, nn.Linear):
                arrays |= {f"{name}.weight": part.weight.T, f"{name}.bias": part.bias[None]}
            elif isinstance(part, nn.GRU):
                for ours, theirs in (("input", "ih_l0"), ("state", "hh_l0")):
                    ways = (theirs, f"{theirs}_reverse")
                    arrays[f"{name}.{ours}.weight"] = torch.stack([getattr(part, f"weight_{way}").T for way in ways])
                    arrays[f"{name}.{ours}.bias"] = torch.stack([getattr(part, f"bias_{way}")[None] for way in ways])
        return {name: np.ascontiguousarray(each.detach().numpy()) for name, each in arrays.items()}


def _thinned(words: Tensor, share: float) -> Tensor:
    """Dropout that is the same for every word of a line."""
    return words * dropout(torch.ones_like(words[:, :1]), share)
