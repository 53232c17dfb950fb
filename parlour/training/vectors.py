"""Gives each common word a short vector, so that the network knows something of words that it was never taught."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from wordfreq import tokenize, top_n_list

from parlour.language.arrays import SCALE, as_keys
from parlour.text import fold

COMMON_WORDS = 24_000
SIZE = 96


def word_vectors(language: str, encoder: str, sentences: Iterable[str]) -> dict[str, Any]:
    """`encoder` names a sentence encoder on the Hugging Face hub. It reads each word alone."""
    taught = Counter(word for sentence in sentences for word in tokenize(sentence, language))
    spelt: dict[str, str] = {}
    for word in filter(str.isalpha, [*top_n_list(language, COMMON_WORDS), *dict(taught.most_common())]):
        spelt.setdefault(fold(word), word)
    keys, first = np.unique(as_keys(spelt), return_index=True)
    vectors = _encoded([*spelt.values()], encoder)[first]
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False).Vh[:SIZE].T
    vectors /= np.sqrt((vectors**2).mean(axis=1, keepdims=True))
    return {"words": keys, "vectors": (vectors * SCALE).round().clip(-127, 127).astype(np.int8)}


def _encoded(words: list[str], encoder: str) -> np.typing.NDArray[np.float32]:
    tokeniser, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
    pieces = tokeniser(words)["input_ids"]
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in set(map(len, pieces)):  # words of one length need no padding
        rows = [row for row, ids in enumerate(pieces) if len(ids) == length]
        for batch in np.array_split(rows, len(rows) // 256 + 1):
            with torch.no_grad():
                vectors[batch] = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state.mean(dim=1)
    return vectors
