"""The weights: what they were made from, and that numpy computes what PyTorch trained."""

import json

import numpy as np
import pytest
from support import UK

from parlour import data
from parlour.language import network
from parlour.language.arrays import read_arrays
from parlour.language.phrases import folder_of
from parlour.language.scoring import read_cases
from parlour.training.examples import example_of
from parlour.training.manifest import OUTPUTS, checksums


@pytest.mark.parametrize("language", data.languages())
def test_the_manifest_is_of_these_weights_and_this_corpus(language):
    manifest = json.loads((folder_of(language) / "learned" / "manifest.json").read_text("utf-8"))
    assert manifest["outputs"] == checksums(language, OUTPUTS)
    # A new card or spelling needs no training, so those two files may have moved on.
    inputs = {name: value for name, value in manifest["inputs"].items() if name not in ("cards.toml", "spellings.toml")}
    assert inputs == checksums(language, "training.toml", "corpus/*.jsonl", "corpus/gists/*.txt")


@pytest.mark.slow
def test_numpy_computes_what_torch_trained():
    torch = pytest.importorskip("torch")
    from parlour.training.batches import Vocabulary
    from parlour.training.fitting import fit, packed

    cases = read_cases(folder_of("en") / "corpus" / "practice.jsonl")[::3]
    examples = [example for case in cases if (example := example_of(case, "en", UK.deck)).words]
    vectors = read_arrays(folder_of("en") / "learned" / "vectors.npy")
    vocabulary = Vocabulary(examples, vectors)
    model = fit(vocabulary, [*map(vocabulary.encode, examples)], [], passes=8, seed=0)
    ours = network.Network({**vectors, **packed(vocabulary, [model.arrays()])})
    likeliest = []
    for example in examples[::8]:
        labels, meant = (
            torch.sigmoid(each)[0].tolist() for each in model(vocabulary.batch([vocabulary.encode(example)]))
        )
        opinion = ours.opinion(example.words, example.kinds)
        # The tolerance is that of weights kept in one byte.
        np.testing.assert_allclose([*opinion.labels.values(), *opinion.meant], [*labels, *meant], atol=0.02)
        likeliest.append(max(labels))
    assert np.ptp(likeliest) > 0.3  # it has learned enough for a mistake to show
