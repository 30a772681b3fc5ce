"""A trained adapter: the folder that `train` writes, and encoding with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from senseweave.base.arrays import Floats, unit_rows
from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import path_digest
from senseweave.models.encoders.encoder import Encoder, onnx_network
from senseweave.models.encoders.hub import Checkpoint, Precision
from senseweave.models.encoders.network import Network, Reading
from senseweave.models.encoders.pieces import Marked
from senseweave.models.encoders.token_vectors import summed_tokens
from senseweave.models.encoders.tokenizing import tokenizer_of
from senseweave.models.encoders.torch_network import TorchNetwork, best_device, number_type
from senseweave.models.encoders.weights import misfit

MANIFEST = "adapter.json"
WEIGHTS = "adapter.safetensors"
# Beside the LoRA matrices, the weights hold a linear map for usages and one for glosses.
USAGE_MAP = "usage_map"
GLOSS_MAP = "gloss_map"


class Calibration(BaseModel):
    """The log odds of an event are scale * cosine + offset."""

    scale: float
    offset: float

    def probability(self, cosines: Floats) -> Floats:
        from scipy.special import expit

        return np.asarray(expit(self.scale * cosines + self.offset))


class Architecture(BaseModel):
    base: str
    revision: str | None
    layers: int
    frozen_layers: int
    rank: int

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.base, self.revision)

    @property
    def reading(self) -> Reading:
        return Reading(self.layers, self.layers)

    def network(self) -> Any:
        """The base's first blocks, with new LoRA matrices on every linear layer above the frozen ones."""
        network = self.checkpoint.network("AutoModel", self.layers)
        import peft
        import torch

        adapted = []
        for name, module in network.named_modules():
            block = next((int(part) for part in name.split(".") if part.isdecimal()), -1)
            if isinstance(module, torch.nn.Linear) and block >= self.frozen_layers:
                adapted.append(name)
        if not adapted:
            raise SpecError(f"'{self.base}' has no numbered blocks to adapt. Choose a model of the BERT family.")
        config = peft.LoraConfig(r=self.rank, lora_alpha=self.rank, target_modules=adapted)
        return peft.get_peft_model(network, config).eval()


class Manifest(BaseModel):
    format: Literal["senseweave-adapter"] = "senseweave-adapter"
    version: Literal[1] = 1
    architecture: Architecture
    same_sense: Calibration
    """That two usages share a sense, fitted on the held-out words."""
    held_out: list[dict[str, Any]]
    """For each data set, scores on words that were not trained on, before and after training."""
    training: dict[str, Any]


@dataclass(frozen=True)
class Adapter:
    """An encoder that was trained to tell senses apart, from the folder that `train` wrote."""

    folder: Path
    precision: Precision = "auto"

    def __post_init__(self) -> None:
        if not all((self.folder / name).is_file() for name in (MANIFEST, WEIGHTS)):
            raise SpecError(f"{self.folder}: there is no adapter here. Name a folder that `senseweave train` wrote.")

    @cached_property
    def manifest(self) -> Manifest:
        try:
            return Manifest.model_validate_json((self.folder / MANIFEST).read_bytes())
        except ValidationError as error:
            raise SpecError(
                f"{self.folder / MANIFEST}: this is damaged, or from a later release ({error.errors()[0]['msg']}). "
                "Upgrade senseweave, or train again."
            ) from None

    @property
    def base(self) -> Encoder:
        architecture = self.manifest.architecture
        return Encoder(architecture.base, self.precision, architecture.revision)

    @cached_property
    def identity(self) -> list[object]:
        """All that its output depends on, for cache keys."""
        return [self.base.identity, self.manifest.architecture.model_dump(), self._weights_digest]

    @property
    def provenance(self) -> dict[str, str]:
        return self.base.checkpoint.provenance | {f"adapter {self.folder.name}": f"sha256 {self._weights_digest}"}

    def usage_vectors(self, texts: Sequence[Marked]) -> Floats:
        """Unit vectors, which lie close together for usages of one sense."""
        network = _merged_network(self, self._weights_digest)
        return mapped(network.read(tokenizer_of(self.base.checkpoint), texts), self.weights[USAGE_MAP])

    def rough_vectors(self, texts: Sequence[Marked]) -> Floats | None:
        """A quick stand-in for the usages' vectors, from which those can be guessed. None for an unusual base."""
        checkpoint = self.base.checkpoint
        return summed_tokens(checkpoint, texts) if checkpoint.runs_without_torch else None

    def gloss_vectors(self, glosses: Sequence[str]) -> Floats:
        """Unit vectors, each of which lies close to the usages of its sense."""
        return mapped(unit_rows(self.base.sentence_vectors(glosses)), self.weights[GLOSS_MAP])

    @cached_property
    def weights(self) -> dict[str, Floats]:
        from safetensors import SafetensorError
        from safetensors.numpy import load_file

        try:
            return {name: array.astype(np.float32) for name, array in load_file(self.folder / WEIGHTS).items()}
        except SafetensorError as error:
            raise SpecError(f"{self.folder / WEIGHTS}: this is damaged ({error}). Copy or train it again.") from None

    @cached_property
    def _weights_digest(self) -> str:
        return path_digest(self.folder / WEIGHTS)


def mapped(vectors: Floats, linear_map: Floats) -> Floats:
    """Training starts from the identity, so a map holds only the change."""
    # In single precision, a row's last digits would depend on the size of the batch.
    result: Floats = unit_rows((vectors + vectors.astype(np.float64) @ linear_map.T).astype(np.float32))
    return result


@lru_cache(maxsize=2)
def _merged_network(adapter: Adapter, _weights_digest: str) -> Network:
    architecture = adapter.manifest.architecture
    lora = {name: array for name, array in adapter.weights.items() if "lora" in name}
    if not adapter.base.uses_torch:
        return onnx_network(adapter.base, architecture.reading, lora)
    network = architecture.network()
    import peft
    import torch

    if lora.keys() != peft.get_peft_model_state_dict(network).keys():
        raise misfit(adapter.base.model)
    peft.set_peft_model_state_dict(network, {name: torch.tensor(array) for name, array in lora.items()})
    return TorchNetwork(
        network.merge_and_unload().to(best_device(), number_type(adapter.precision)), architecture.reading
    )
