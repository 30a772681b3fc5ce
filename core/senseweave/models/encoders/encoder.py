"""Running an encoder. Nothing here imports torch until some text has no cached vector."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import path_digest
from senseweave.models.encoders.hub import Checkpoint, Precision, best_device, number_type
from senseweave.models.encoders.pieces import Marked, encode_marked

BATCH_TOKENS = 768
GPU_BATCH_TOKENS = 16 * BATCH_TOKENS


@dataclass(frozen=True)
class Encoder:
    """A pretrained model, as it was published."""

    model: str
    precision: Precision = "auto"
    revision: str | None = None

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.model, self.revision)

    @property
    def tokenizer(self) -> Any:
        return self.checkpoint.tokenizer

    @property
    def identity(self) -> list[object]:
        """All that its output depends on, for cache keys."""
        return [self.model, self.precision, self.checkpoint.version, _source_digest()]

    def states(self, texts: Sequence[Marked], layer: int | None, with_mean: bool) -> Floats:
        """The marked part's mean state at a layer, then if asked the whole text's mean state at the last."""
        depth = self.checkpoint.depth
        layer = layer or depth * 3 // 4 or 1
        network = _network(self.checkpoint, "AutoModel", self.precision, max(depth, layer) if with_mean else layer)
        return read_states(network, self.tokenizer, texts, layer, with_mean)

    def sentence_vectors(self, texts: Sequence[str]) -> Floats:
        """Each text's mean state at the last layer, as sentence encoders are read."""
        both = self.states([Marked("", text, "") for text in texts], self.checkpoint.depth, with_mean=True)
        return np.hsplit(both, 2)[1]

    def predictions(self, patterns: Sequence[Sequence[Marked]], count: int) -> Floats:
        """For each item, the ids and then the logits of the likeliest tokens, from its texts' mean state."""
        import torch

        if self.tokenizer.mask_token is None:
            raise SpecError(f"'{self.model}' is not a masked language model, so it has no substitutes.")
        network = _network(self.checkpoint, "AutoModelForMaskedLM", self.precision, None)
        states = read_states(network.base_model, self.tokenizer, [text for texts in patterns for text in texts])
        means = torch.tensor(states.reshape(len(patterns), -1, 1, states.shape[1]).mean(axis=1))
        bias = network.get_output_embeddings().bias
        found = []
        for batch in torch.split(means.to(network.device, network.dtype), 128):
            # The head has no common name, so it is reached by giving the body's output a new value.
            def inject(_module: Any, _inputs: Any, output: Any, batch: Any = batch) -> None:
                output["last_hidden_state"] = batch

            with torch.inference_mode(), network.base_model.register_forward_hook(inject):
                masks = torch.full((len(batch), 1), self.tokenizer.mask_token_id, device=network.device)
                logits = network(masks).logits[:, 0].float()
                if bias is not None:  # a prior for frequent words, which says nothing of the sense
                    logits = logits - bias.float()
                best = logits.topk(min(count, logits.shape[-1]))
                found.append(torch.cat([best.indices.float(), best.values], dim=1).cpu().numpy())
        return np.concatenate(found)


def read_states(
    network: Any, tokenizer: Any, texts: Sequence[Marked], layer: int | None = None, with_mean: bool = False
) -> Floats:
    """The marked part's mean state at `layer` (the last by default), then if asked the whole text's at the last."""
    import torch

    room = min(tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", 512) - 2)
    encoded = encode_marked(tokenizer, texts, room)
    budget = BATCH_TOKENS if network.device.type == "cpu" else GPU_BATCH_TOKENS
    rows = {}
    for batch in _batches([len(ids) for ids, _ in encoded], budget):
        with torch.inference_mode():
            inputs = torch.tensor([encoded[number][0] for number in batch], device=network.device)
            output = network(inputs, attention_mask=torch.ones_like(inputs), output_hidden_states=layer is not None)
        last = output.last_hidden_state.float().cpu().numpy()
        read = last if layer is None else output.hidden_states[layer].float().cpu().numpy()
        for row, number in enumerate(batch):
            parts = [read[row, encoded[number][1]].mean(axis=0)]
            if with_mean:
                parts.append(last[row].mean(axis=0))
            rows[number] = np.concatenate(parts)
    return np.array([rows[number] for number in range(len(texts))])


def _batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Batches of one length need no padding, so a text's vector does not depend on its neighbours."""
    by_length = defaultdict(list)
    for number, length in enumerate(lengths):
        by_length[length].append(number)
    batches = []
    for length, numbers in by_length.items():
        size = max(1, budget // length)
        batches += [numbers[start : start + size] for start in range(0, len(numbers), size)]
    return batches


@lru_cache(maxsize=3)
def _network(checkpoint: Checkpoint, loader: str, precision: Precision, layers: int | None) -> Any:
    return checkpoint.network(loader, layers).to(best_device(), number_type(precision))


@cache
def _source_digest() -> list[str]:
    return [path_digest(Path(__file__).with_name(name)) for name in ("encoder.py", "pieces.py")]
