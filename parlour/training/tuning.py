"""Tunes a pretrained sentence encoder into the tagger. `parlour.language.tagger` does the same arithmetic in play."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list

from parlour.language.gists import ASKED, MOMENTS, OFFER, gists
from parlour.language.tagger import FIRST, KINDS, LATER, MOST_PIECES
from parlour.text import fold
from parlour.training.gists import Example

COMMON_WORDS, PIECES = 12_000, 8_000
LAYERS, LINES = 6, 48
RATE, NEW_RATE, WARMING = 0.0003, 0.004, 0.05  # of what is pretrained, of what is not, and the share in which they rise
NAME_WEIGHT, SMOOTHING = 0.25, 0.001
STAGES = (*MOMENTS, OFFER, ASKED)


def pieces_of(encoder: str, language: str, words: Iterable[str]) -> dict[str, int]:
    """The commonest of the encoder's pieces, folded as our words are, each with its number there."""
    tokeniser, counts = AutoTokenizer.from_pretrained(encoder), Counter(words)
    counts.update(top_n_list(language, COMMON_WORDS))
    counts.update(dict.fromkeys([*"abcdefghijklmnopqrstuvwxyz0123456789"], len(counts)))
    numbers = Counter[int]()
    for word, cut in zip(counts, tokeniser(list(counts), add_special_tokens=False)["input_ids"], strict=True):
        numbers.update(dict.fromkeys(cut, counts[word]))
    is_marked = FIRST in tokeniser.tokenize("word")[0]  # one kind marks the first piece, and the other the later ones
    pieces = {"<opening>": tokeniser.cls_token_id, "<unknown>": tokeniser.unk_token_id}
    for number, _ in numbers.most_common(PIECES):
        piece = fold(tokeniser.convert_ids_to_tokens(number))
        piece = piece if is_marked else LATER + piece[2:] if piece.startswith("##") else FIRST + piece
        pieces.setdefault(piece if piece.isalnum() or len(piece) > 1 else FIRST + piece, number)
    return {piece: number for piece, number in pieces.items() if piece.split() == [piece]}


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: str, pieces: dict[str, int], names: Sequence[str]) -> None:
        super().__init__()
        self.pieces, self.gists, self.names = pieces, list(gists()), list(names)
        self.encoder = AutoModel.from_pretrained(
            encoder, num_hidden_layers=LAYERS, hidden_act="gelu_pytorch_tanh", add_pooling_layer=False
        )
        given, size = self.encoder.embeddings, self.encoder.config.hidden_size
        given.word_embeddings = nn.Embedding.from_pretrained(given.word_embeddings.weight[[*pieces.values()]])
        self.kinds, self.moment = (nn.Parameter(torch.zeros(len(each), size)) for each in (KINDS, STAGES))
        self.gist, self.name = nn.Linear(size, len(self.gists)), nn.Linear(size, len(self.names))

    def forward(self, lines: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """The logarithms of the chances, for the words of all the lines in a row."""
        pieces, kinds = (_padded([line.encoded[column] for line in lines]) for column in range(2))
        moments = torch.tensor([[float(each in line.moment) for each in STAGES] for line in lines])
        given = self.encoder.embeddings.word_embeddings(pieces) + self.kinds[kinds] + (moments @ self.moment)[:, None]
        present = _padded([[1] * len(line.encoded.pieces) for line in lines])
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training and torch.cpu._is_avx512_bf16_supported()):
            seen = self.encoder(inputs_embeds=given, attention_mask=present).last_hidden_state
        rows = [row for row, line in enumerate(lines) for _ in line.encoded.heads]
        words = seen[rows, [head for line in lines for head in line.encoded.heads]].float()
        return self.gist(words).log_softmax(dim=1), self.name(words).log_softmax(dim=1)

    def loss(self, lines: Sequence[Example]) -> Tensor:
        """Each wish counts alike, however long."""
        (chances, names), sizes = self(lines), [len(line.gists) for line in lines]
        shares = torch.tensor([share for line in lines for share in _shares(line)])
        of_words = self._among(chances, [each for line in lines for each in line.gists]) + SMOOTHING * chances.mean(1)
        total = (of_words * shares).sum()
        for line, own in zip(lines, chances.split(sizes), strict=True):
            for wanted in line.wanted:  # in about half of the words, or in their part of those
                most = max(1, len(own) // (1 + len(line.wanted)))
                total = total + self._among(own, [wanted] * len(own)).topk(most).values.mean()
        labels = [self.names.index(each) if each in self.names else -1 for line in lines for each in line.names]
        of_names = nn.functional.nll_loss(names, torch.tensor(labels), ignore_index=-1, reduction="none")
        return ((of_names * (shares + NAME_WEIGHT * (torch.tensor(labels) > 0))).sum() - total) / LINES

    def _among(self, chances: Tensor, allowed: Sequence[Sequence[str]]) -> Tensor:
        numbers, barred = {name: at for at, name in enumerate(self.gists)}, np.full(chances.shape, -1e4, np.float32)
        for row, names in enumerate(allowed):
            barred[row, [numbers[name] for name in names]] = 0
        return (chances + torch.from_numpy(barred)).logsumexp(dim=1)

    def arrays(self) -> dict[str, Any]:
        """With a byte for each weight of a matrix, and a step for each of its rows."""
        given = self.encoder.embeddings
        matrices = {"embedding": given.word_embeddings.weight}
        places = given.position_embeddings.weight[:MOST_PIECES] + given.token_type_embeddings.weight[0]
        others = {"places": places, "kinds": self.kinds, "moment": self.moment}
        for name, parts in self._parts():
            (others if isinstance(parts[0], nn.LayerNorm) else matrices)[name] = torch.cat([p.weight for p in parts])
            others[f"{name}.bias"] = torch.cat([part.bias for part in parts])
        for name, matrix in matrices.items():
            others[f"{name}.step"] = step = matrix.abs().amax(dim=1, keepdim=True) / 127
            others[name] = (matrix / step).round().to(torch.int8)
        labels = {"gists": self.gists, "names": self.names, "moments": STAGES, "layers": LAYERS}
        pieces = np.frombuffer(" ".join(self.pieces).encode(), np.uint8)
        return {**{name: each.detach().numpy() for name, each in others.items()}, **labels, "pieces": pieces}

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def take_up(self, arrays: Mapping[str, Any]) -> None:
        """The reverse of `arrays`. A gist, a name or a moment that those have not begins untrained."""
        rows = {"gist": (self.gists, arrays["gists"]), "name": (self.names, arrays["names"])}
        for name, parts in self._parts():
            weights = torch.tensor(arrays[name] * arrays.get(f"{name}.step", 1)).chunk(len(parts))
            for part, weight, bias in zip(
                parts, weights, torch.tensor(arrays[f"{name}.bias"]).chunk(len(parts)), strict=True
            ):
                _copy(weight, part.weight, *rows.get(name, ()))
                _copy(bias, part.bias, *rows.get(name, ()))
        given = self.encoder.embeddings
        given.position_embeddings.weight[:MOST_PIECES] = (
            torch.tensor(arrays["places"]) - given.token_type_embeddings.weight[0]
        )
        _copy(torch.tensor(arrays["kinds"]), self.kinds)
        _copy(torch.tensor(arrays["moment"]), self.moment, STAGES, arrays["moments"])

    def _parts(self) -> Iterator[tuple[str, list[Any]]]:
        yield from (("first", [self.encoder.embeddings.LayerNorm]), ("gist", [self.gist]), ("name", [self.name]))
        for at, layer in enumerate(self.encoder.encoder.layer):
            attention, output = layer.attention.self, layer.attention.output
            yield f"{at}.attend", [attention.query, attention.key, attention.value]
            yield from ((f"{at}.gather", [output.dense]), (f"{at}.attended", [output.LayerNorm]))
            yield from ((f"{at}.widen", [layer.intermediate.dense]), (f"{at}.narrow", [layer.output.dense]))
            yield f"{at}.thought", [layer.output.LayerNorm]


def _copy(old: Tensor, new: Tensor, labels: Sequence[str] = (), old_labels: Iterable[str] = ()) -> None:
    """Row by row, where the rows have labels."""
    for at, label in enumerate(old_labels):
        if label in labels:
            new[labels.index(label)] = old[at]
    if not labels:
        new.copy_(old)


def _shares(line: Example) -> list[float]:
    counts = Counter(line.gists)
    return [1 / counts[each] / len(counts) ** 0.5 for each in line.gists]


def _padded(rows: Sequence[list[int]]) -> Tensor:
    """To a few lengths only, since each new shape costs a compilation."""
    length = -(-max(map(len, rows)) // 4) * 4
    return torch.tensor([row + [0] * (length - len(row)) for row in rows])


def tune(model: Model, one_pass: Callable[[], list[Example]], passes: int, chance: Random) -> None:
    pretrained = [each for each in model.encoder.parameters() if each.requires_grad]
    new = [model.kinds, model.moment, *model.gist.parameters(), *model.name.parameters()]
    optimiser = torch.optim.AdamW([{"params": pretrained}, {"params": new}], fused=True)
    model.train()
    for done in range(passes):
        lines = sorted(one_pass(), key=lambda line: (len(line.encoded.pieces), chance.random()))
        groups = [lines[at : at + LINES] for at in range(0, len(lines), LINES)]
        for index, group in enumerate(tqdm(chance.sample(groups, len(groups)), f"pass {done + 1}", mininterval=20)):
            progress = (done + index / len(groups)) / passes
            for each, rate in zip(optimiser.param_groups, (RATE, NEW_RATE), strict=True):
                each["lr"] = rate * min(progress / WARMING + 0.01, 1 - progress)
            optimiser.zero_grad()
            model.loss(group).backward()
            nn.utils.clip_grad_norm_(pretrained, 1)
            optimiser.step()
    model.eval()
