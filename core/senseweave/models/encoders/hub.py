"""Loading Hugging Face models: safetensors only, with no remote code, at a fixed revision."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import digest

Precision = Literal["auto", "float32"]
NEURAL_LIBRARIES = ("torch", "transformers", "peft")


def has_neural_extra() -> bool:
    return all(find_spec(name) for name in NEURAL_LIBRARIES)


@dataclass(frozen=True)
class Checkpoint:
    """A model's name or folder. Without a revision, a model that was downloaded is never updated unasked."""

    model: str
    revision: str | None = None

    @property
    def is_local(self) -> bool:
        return Path(self.model).is_dir()

    @property
    def version(self) -> str:
        """The commit of a hub model, or the file times of a folder."""
        if not has_neural_extra():
            raise SpecError("this needs the neural extra. In senseweave's folder, run: pip install '.[neural]'")
        if self.is_local:
            return str(sorted((file.name, file.stat().st_mtime_ns) for file in Path(self.model).iterdir()))
        return self.revision or _downloaded_commit(self.model)

    @property
    def provenance(self) -> dict[str, str]:
        return {self.model: digest(self.version) if self.is_local else self.version}

    @property
    def tokenizer(self) -> Any:
        return _small_part(self, "AutoTokenizer")

    @property
    def depth(self) -> int:
        return int(_small_part(self, "AutoConfig").num_hidden_layers)

    def network(self, loader: str, layers: int | None = None) -> Any:
        """A new float32 copy on the CPU, of the first `layers` blocks if that is given."""
        if layers is not None and layers > self.depth:
            raise SpecError(f"'{self.model}' has {self.depth} layers, so there is no layer {layers}.")
        depth = {} if layers is None else {"num_hidden_layers": layers}
        network, report = self.load(loader, use_safetensors=True, dtype="float32", output_loading_info=True, **depth)
        missing = [name for name in report["missing_keys"] if "pooler" not in name]
        if missing:
            raise SpecError(f"'{self.model}' lacks weights that are needed ({min(missing)}). Choose another model.")
        return network.eval()

    def load(self, loader: str, **options: Any) -> Any:
        version = self.version
        import transformers

        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call, unused-ignore]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
        try:
            return getattr(transformers, loader).from_pretrained(
                self.model, revision=None if self.is_local else version, trust_remote_code=False, **options
            )
        except (OSError, ValueError) as error:
            raise _unavailable(self.model, error) from error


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


@cache
def _small_part(checkpoint: Checkpoint, loader: str) -> Any:
    return checkpoint.load(loader)


@cache
def _downloaded_commit(model: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(model, "config.json")
        return Path(config if isinstance(config, str) else hf_hub_download(model, "config.json")).parent.name
    except Exception as error:
        raise _unavailable(model, error) from error


def _unavailable(model: str, error: Exception) -> SpecError:
    cause = str(error).strip().partition("\n")[0]
    return SpecError(
        f"the model '{model}' cannot be loaded: {cause}\nCheck its name and your connection, name a folder with "
        "safetensors weights, or use --preset classic, which needs no model."
    )
