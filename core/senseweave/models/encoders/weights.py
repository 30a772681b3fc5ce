"""The weights of a model of the BERT family, under the same names whichever member it is."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.errors import SpecError
from senseweave.models.encoders.graph import Linear


class Family(NamedTuple):
    """Where a kind of model keeps each part."""

    prefix: str
    block: str = "encoder.layer.{}."
    attention: tuple[str, ...] = ("attention.self.query", "attention.self.key", "attention.self.value")
    mixing: str = "attention.output.dense"
    mixing_norm: str = "attention.output.LayerNorm"
    widening: str = "intermediate.dense"
    narrowing: str = "output.dense"
    block_norm: str = "output.LayerNorm"
    head: str = "lm_head.dense"
    head_norm: str = "lm_head.layer_norm"
    decoder: str = "lm_head.decoder"
    first_position: int = 2


FAMILIES = {
    "bert": Family(
        "bert.",
        head="cls.predictions.transform.dense",
        head_norm="cls.predictions.transform.LayerNorm",
        decoder="cls.predictions.decoder",
        first_position=0,
    ),
    "distilbert": Family(
        "distilbert.",
        block="transformer.layer.{}.",
        attention=("attention.q_lin", "attention.k_lin", "attention.v_lin"),
        mixing="attention.out_lin",
        mixing_norm="sa_layer_norm",
        widening="ffn.lin1",
        narrowing="ffn.lin2",
        block_norm="output_layer_norm",
        head="vocab_transform",
        head_norm="vocab_layer_norm",
        decoder="vocab_projector",
        first_position=0,
    ),
    "mpnet": Family(
        "mpnet.",
        attention=("attention.attn.q", "attention.attn.k", "attention.attn.v"),
        mixing="attention.attn.o",
        mixing_norm="attention.LayerNorm",
    ),
    "roberta": Family("roberta."),
    "xlm-roberta": Family("roberta."),
}
TOKENS = "embeddings.word_embeddings.weight"
LORA_PREFIX = "base_model.model."


class Norm(NamedTuple):
    gain: Floats
    bias: Floats


def is_of_known_family(config: Mapping[str, Any]) -> bool:
    family = FAMILIES.get(config.get("model_type", ""))
    return (
        family is not None
        and config.get("hidden_act", config.get("activation")) == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and family.first_position in (0, (config.get("pad_token_id") or 0) + 1)
        and not config.get("is_decoder")
        and "quantization_config" not in config
    )


class Weights:
    """The file is mapped, not read: of a large vocabulary's vectors, few are ever needed."""

    def __init__(self, model: str, path: Path, family: Family, lora: Mapping[str, Floats]) -> None:
        import ml_dtypes  # noqa: F401  # teaches NumPy bfloat16
        from safetensors import safe_open

        self.model, self.family, self._lora = model, family, lora
        self._file: Any = safe_open(path, "numpy")
        stored: list[str] = self._file.keys()  # type: ignore[no-untyped-call, unused-ignore]
        self._stored_names = {_plain(name, family): name for name in stored}
        if not all(name.removeprefix(LORA_PREFIX).partition(".lora_")[0] + ".weight" in self for name in lora):
            raise misfit(model)

    def __contains__(self, name: str) -> bool:
        return name in self._stored_names

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._stored(name)), dtype=np.float32)

    def token_vectors(self, ids: Ints) -> Floats:
        table = self._file.get_slice(self._stored(TOKENS))
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.concatenate([table[token : token + 1] for token in distinct.tolist()])
        return np.asarray(rows, dtype=np.float32)[places.reshape(ids.shape)]

    def linear(self, name: str) -> Linear:
        """With the LoRA matrices added in, an adapter costs no time."""
        matrix = self[f"{name}.weight"]
        if (down := self._lora.get(f"{LORA_PREFIX}{name}.lora_A.weight")) is not None:
            # In single precision, the last digits would depend on the number of threads, and rounding would show them.
            up = self._lora[f"{LORA_PREFIX}{name}.lora_B.weight"].astype(np.float64)
            matrix = (matrix + up @ down).astype(np.float32)
        return Linear(matrix, self[f"{name}.bias"])

    def norm(self, name: str) -> Norm:
        return Norm(self[f"{name}.weight"], self[f"{name}.bias"])

    def _stored(self, name: str) -> str:
        if name not in self:
            raise SpecError(f"'{self.model}' lacks weights that are needed ({name}). Choose another model.")
        return self._stored_names[name]


def misfit(model: str) -> SpecError:
    return SpecError(f"the adapter's weights do not fit '{model}'. Train the adapter again.")


def _plain(name: str, family: Family) -> str:
    return name.removeprefix(family.prefix).replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
