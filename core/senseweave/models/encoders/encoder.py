"""Running an encoder. No model is loaded until some text has no cached vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import path_digest
from senseweave.models.encoders.hub import WEIGHTS_FILE, Checkpoint, Precision, has_onnx_runtime, has_torch_extra
from senseweave.models.encoders.network import Network, Reading
from senseweave.models.encoders.onnx_network import OnnxNetwork
from senseweave.models.encoders.pieces import Marked
from senseweave.models.encoders.tokenizing import tokenizer_of
from senseweave.models.encoders.torch_network import TorchNetwork, best_device, has_gpu, number_type
from senseweave.models.encoders.weights import FAMILIES, Weights

# Those on which int8 was checked. It ruins a model whose states have a few huge values, as XLM-R's do.
FIT_FOR_INT8 = {
    "google-bert/bert-base-uncased",
    "distilbert/distilbert-base-uncased",
    "sentence-transformers/all-mpnet-base-v2",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
ARITHMETIC = ("encoder", "graph", "onnx_network", "pieces", "tokenizing", "torch_network", "weights")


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
        """That of transformers, which the torch extra installs."""
        return self.checkpoint.tokenizer

    @property
    def in_int8(self) -> bool:
        return self.precision == "auto" and self.model in FIT_FOR_INT8

    @property
    def uses_torch(self) -> bool:
        may_gain_by_bfloat16 = self.precision == "auto" and not self.in_int8 and has_torch_extra()
        return has_gpu() or may_gain_by_bfloat16 or not self.checkpoint.runs_without_torch

    @property
    def identity(self) -> list[object]:
        """All that its output depends on, for cache keys."""
        return [self.model, self.precision, self.checkpoint.version, has_onnx_runtime(), _source_digest()]

    def states(self, texts: Sequence[Marked], layer: int | None, with_mean: bool) -> Floats:
        """The marked part's mean state at a layer, then if asked the whole text's mean state at the last."""
        depth = self.checkpoint.depth
        layer = layer or depth * 3 // 4 or 1
        reading = Reading(max(depth, layer) if with_mean else layer, layer, with_mean)
        return _network(self, self.checkpoint.version, reading, False).read(tokenizer_of(self.checkpoint), texts)

    def sentence_vectors(self, texts: Sequence[str]) -> Floats:
        """Each text's mean state at the last layer, as sentence encoders are read."""
        both = self.states([Marked("", text, "") for text in texts], self.checkpoint.depth, with_mean=True)
        return np.hsplit(both, 2)[1]

    def predictions(self, patterns: Sequence[Sequence[Marked]], count: int) -> Floats:
        """For each item, the ids and then the logits of the likeliest tokens, from its texts' mean state."""
        tokenizer, depth = tokenizer_of(self.checkpoint), self.checkpoint.depth
        if tokenizer.mask is None:
            raise SpecError(f"'{self.model}' is not a masked language model, so it has no substitutes.")
        network = _network(self, self.checkpoint.version, Reading(depth, depth), True)
        states = network.read(tokenizer, [text for texts in patterns for text in texts])
        return network.predict(states.reshape(len(patterns), -1, states.shape[1]).mean(axis=1), count)

    def spellings(self) -> list[str]:
        """Each token as it is written after another word: one that starts a word has a space before it."""
        return tokenizer_of(self.checkpoint).spellings()


def onnx_network(encoder: Encoder, reading: Reading, lora: Mapping[str, Floats]) -> Network:
    checkpoint, config = encoder.checkpoint, encoder.checkpoint.config
    checkpoint.check_depth(reading.blocks)
    with checkpoint.blamed():
        weights = Weights(encoder.model, Path(str(checkpoint.file(WEIGHTS_FILE))), FAMILIES[config["model_type"]], lora)
        return OnnxNetwork(weights, config, reading, encoder.in_int8)


@lru_cache(maxsize=4)
def _network(encoder: Encoder, _version: str, reading: Reading, with_head: bool) -> Network:
    if not encoder.uses_torch:
        return onnx_network(encoder, reading, {})
    loader, layers = ("AutoModelForMaskedLM", None) if with_head else ("AutoModel", reading.blocks)
    model = encoder.checkpoint.network(loader, layers).to(best_device(), number_type(encoder.precision))
    return TorchNetwork(model.base_model, reading, model) if with_head else TorchNetwork(model, reading)


@cache
def _source_digest() -> list[str]:
    return [path_digest(Path(__file__).with_name(f"{name}.py")) for name in ARITHMETIC]
