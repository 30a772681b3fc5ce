"""Any Hugging Face encoder, on a GPU or the CPU, through torch and transformers."""

import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.models.encoders.hub import Precision, has_torch_extra
from senseweave.models.encoders.network import Network, Reading

CPU_BATCH_TOKENS = 768
GPU_BATCH_TOKENS = 16 * CPU_BATCH_TOKENS
# Of NVIDIA, AMD, and the Windows Subsystem for Linux.
GPU_DEVICES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")


class TorchNetwork(Network):
    takes_one_core = False

    def __init__(self, body: Any, reading: Reading, masked_model: Any = None) -> None:
        self._body, self._reading, self._masked_model = body, reading, masked_model
        self.room = getattr(body.config, "max_position_embeddings", 512) - 2
        self.batch_tokens = CPU_BATCH_TOKENS if body.device.type == "cpu" else GPU_BATCH_TOKENS

    def states(self, ids: Ints, marked: Sequence[slice]) -> Floats:
        import torch

        blocks, layer, with_mean = self._reading
        with torch.inference_mode():
            inputs = torch.tensor(ids, device=self._body.device)
            output = self._body(inputs, attention_mask=torch.ones_like(inputs), output_hidden_states=layer < blocks)
        last = output.last_hidden_state.float().cpu().numpy()
        read = output.hidden_states[layer].float().cpu().numpy() if layer < blocks else last
        means = np.array([states[part].mean(axis=0) for states, part in zip(read, marked, strict=True)])
        return np.hstack([means, last.mean(axis=1)]) if with_mean else means

    def likeliest(self, states: Floats, count: int) -> Floats:
        import torch

        model = self._masked_model

        # The head has no common name, so it is reached by giving the body's output a new value.
        def inject(_module: Any, _inputs: Any, output: Any) -> None:
            output["last_hidden_state"] = torch.tensor(states[:, None]).to(model.device, model.dtype)

        with torch.inference_mode(), self._body.register_forward_hook(inject):
            logits = model(torch.zeros((len(states), 1), dtype=torch.long, device=model.device)).logits[:, 0].float()
            if (bias := model.get_output_embeddings().bias) is not None:
                logits = logits - bias.float()
            best = logits.topk(min(count, logits.shape[-1]))
            return np.asarray(torch.cat([best.indices.float(), best.values], dim=1).cpu().numpy())


@cache
def has_gpu() -> bool:
    """Importing torch takes seconds, so it is only asked on a machine that has a GPU's driver."""
    has_driver = sys.platform == "darwin" or shutil.which("nvidia-smi") or any(Path(d).exists() for d in GPU_DEVICES)
    return bool(has_driver) and has_torch_extra() and best_device() != "cpu"


def best_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def number_type(precision: Precision) -> Any:
    """Where the hardware has bfloat16 it is about three times as fast. Elsewhere it would be emulated."""
    import torch

    device = best_device()
    if device == "cuda":
        has_bfloat16 = torch.cuda.is_bf16_supported(False)
    else:
        has_bfloat16 = device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if precision == "auto" and has_bfloat16 else torch.float32
