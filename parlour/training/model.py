"""The network in PyTorch, for training. `parlour.language.network` does the same arithmetic in play."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from torch.nn.functional import dropout

from parlour.training.batches import Batch, Vocabulary

SIZE = 128
DROPOUT = 0.2
RARE = -4.0  # the score that each label starts with: few are true of any one line
WORD_WEIGHT = 0.5
GATES, WAYS = (("input", "ih_l0"), ("state", "hh_l0")), ("", "_reverse")  # our names, and those of PyTorch


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(len(vocabulary.features), SIZE, mode="sum", sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.project = nn.Linear(vocabulary.vectors.shape[1], SIZE)
        self.first = nn.GRU(SIZE, SIZE, bidirectional=True, batch_first=True)
        self.second = nn.GRU(2 * SIZE, SIZE, bidirectional=True, batch_first=True)
        self.attend, self.meant = nn.Linear(2 * SIZE, 1), nn.Linear(2 * SIZE, 1)
        self.think, self.label = nn.Linear(4 * SIZE, 3 * SIZE), nn.Linear(3 * SIZE, len(vocabulary.labels))
        nn.init.constant_(self.label.bias, RARE)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The scores of each line's labels, and of its words."""
        embedded = self.embedding(batch.features, batch.starts).view(*batch.vectors.shape[:2], SIZE)
        seen = embedded + self.project(self._thinned(batch.vectors, DROPOUT / 2))
        for layer in (self.first, self.second):
            seen = layer(self._thinned(seen, DROPOUT))[0]
        seen = self._thinned(seen, DROPOUT / 2)
        whole = torch.cat([seen.amax(dim=1), (self.attend(seen).softmax(dim=1) * seen).sum(dim=1)], dim=1)
        return self.label(dropout(self.think(whole).relu(), DROPOUT, self.training)), self.meant(seen)[..., 0]

    def loss(self, batch: Batch) -> Tensor:
        labels, words = self(batch)
        of_labels = surprise(labels, batch.labels, batch.settled, reduction="sum")
        return of_labels + WORD_WEIGHT * surprise(words, batch.meant, reduction="sum")

    def _thinned(self, words: Tensor, share: float) -> Tensor:
        """Dropout that is the same for every word of a line."""
        return words * dropout(torch.ones_like(words[:, :1]), share, self.training)

    def arrays(self) -> dict[str, Any]:
        """The weights, laid out so that numpy need only multiply and add."""
        arrays = {"embedding": self.embedding.weight}
        for name, part in self.named_modules():
            if isinstance(part, nn.Linear):
                arrays |= {f"{name}.weight": part.weight.T, f"{name}.bias": part.bias[None]}
            elif isinstance(part, nn.GRU):
                for ours, theirs in GATES:
                    ways = [theirs + way for way in WAYS]
                    arrays[f"{name}.{ours}.weight"] = torch.stack([getattr(part, f"weight_{way}").T for way in ways])
                    arrays[f"{name}.{ours}.bias"] = torch.stack([getattr(part, f"bias_{way}")[None] for way in ways])
        return {name: np.ascontiguousarray(each.detach().numpy()) for name, each in arrays.items()}
