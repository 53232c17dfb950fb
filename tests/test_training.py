"""The weights: what they were made from, and that numpy computes what PyTorch trained."""

import json
from random import Random
from string import ascii_lowercase

import numpy as np
import pytest
from support import UK

from parlour import data
from parlour.language import network
from parlour.language.arrays import read_arrays, write_arrays
from parlour.language.lattice import Lattice
from parlour.language.phrases import folder_of
from parlour.language.reader import language_of
from parlour.language.scoring import read_cases
from parlour.language.tagger import FIRST, LATER, Cutter, Tagger
from parlour.training.examples import example_of
from parlour.training.manifest import OUTPUTS, checksums
from parlour.training.marked import read_marked


@pytest.mark.parametrize("language", data.languages())
def test_the_manifest_is_of_these_weights_and_this_corpus(language):
    manifest = json.loads((folder_of(language) / "learned" / "manifest.json").read_text("utf-8"))
    assert manifest["outputs"] == checksums(language, OUTPUTS)
    # A new card or spelling needs no training, so those two files may have moved on.
    inputs = {name: value for name, value in manifest["inputs"].items() if name not in ("cards.toml", "spellings.toml")}
    assert inputs == checksums(language, "training.toml", "corpus/*.jsonl", "corpus/*/*.txt")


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


@pytest.mark.slow
def test_numpy_computes_what_torch_tuned(tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from parlour.training import gists
    from parlour.training.tuning import Model, tune

    torch.manual_seed(0)
    shape = {"hidden_size": 48, "num_hidden_layers": 6, "intermediate_size": 64, "initializer_range": 0.1}
    transformers.BertModel(transformers.BertConfig(vocab_size=60, **shape)).save_pretrained(tmp_path)
    letters = [mark + letter for mark in (FIRST, LATER) for letter in ascii_lowercase]
    pieces = {piece: at for at, piece in enumerate(["<opening>", "<unknown>", *letters])}
    model = Model(str(tmp_path), pieces, gists.names_of(UK.deck))
    speller, cutter, chance = language_of("en", UK.deck).speller, Cutter([*model.pieces]), Random(0)
    lines = [each for each in read_marked([folder_of("en") / "corpus/wishes/rushed-1.txt"]) if len(each.text) < 40]
    examples = [gists.example_of(line, speller, cutter, chance) for line in lines]
    tune(model, lambda: [each for each in examples if each.gists], 10, chance)
    write_arrays(tmp_path / "tagger.npy", model.arrays())
    ours, likeliest = Tagger(read_arrays(tmp_path / "tagger.npy")), []
    for line, example in list(zip(lines, examples, strict=True))[::10]:
        for got, wanted in zip(ours.tags(Lattice(line.text, speller), line.moment), model([example]), strict=True):
            np.testing.assert_allclose(got, wanted.exp().detach(), atol=0.05)  # the weights are stored in bytes
            likeliest.append(got.max())
    assert np.ptp(likeliest) > 0.3

    further = Model(str(tmp_path), pieces, gists.names_of(UK.deck)).eval()
    further.take_up(read_arrays(tmp_path / "tagger.npy"))
    np.testing.assert_allclose(*(each(examples[:1])[0].exp().detach() for each in (further, model)), atol=0.05)
