"""Loading Hugging Face models: safetensors only, with no remote code, at a fixed revision."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import digest
from senseweave.models.encoders.weights import is_of_known_family

Precision = Literal["auto", "float32"]
NEURAL_LIBRARIES = ("onnxruntime", "onnx", "tokenizers", "safetensors", "huggingface_hub")
TORCH_LIBRARIES = ("torch", "transformers", "peft")
WEIGHTS_FILE = "model.safetensors"


@cache
def has_onnx_runtime() -> bool:
    return all(find_spec(name) for name in NEURAL_LIBRARIES)


@cache
def has_torch_extra() -> bool:
    return all(find_spec(name) for name in TORCH_LIBRARIES)


def has_neural_extra() -> bool:
    return has_onnx_runtime() or has_torch_extra()


def require_torch(purpose: str) -> None:
    if not has_torch_extra():
        raise SpecError(f"{purpose} needs torch. In senseweave's folder, run: pip install '.[torch]'")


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
        return self.revision or _downloaded_commit(self)

    @property
    def provenance(self) -> dict[str, str]:
        return {self.model: digest(self.version) if self.is_local else self.version}

    @property
    def config(self) -> dict[str, Any]:
        return _config(self, self.version)

    @property
    def runs_without_torch(self) -> bool:
        if not (has_onnx_runtime() and is_of_known_family(self.config)):
            return False
        return bool(self.file("tokenizer.json") and self.file(WEIGHTS_FILE))

    @property
    def tokenizer(self) -> Any:
        """That of transformers."""
        return _small_part(self, "AutoTokenizer")

    @property
    def depth(self) -> int:
        depth = self.config.get("num_hidden_layers") or self.config.get("n_layers")
        return int(depth or _small_part(self, "AutoConfig").num_hidden_layers)

    def file(self, name: str) -> Path | None:
        """One of the model's files, downloaded if need be, or None if it has no such file."""
        if self.is_local:
            return path if (path := Path(self.model, name)).is_file() else None
        return _downloaded(self, name)

    def check_depth(self, layers: int) -> None:
        if layers > self.depth:
            raise SpecError(f"'{self.model}' has {self.depth} layers, so there is no layer {layers}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """The libraries that fetch and read a model's files have no common type of error."""
        try:
            yield
        except (SpecError, MemoryError):
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise SpecError(
                f"the model '{self.model}' cannot be loaded: {cause}\nCheck its name and your connection, name a "
                "folder with safetensors weights, or use --preset classic, which needs no model."
            ) from error

    def network(self, loader: str, layers: int | None = None) -> Any:
        """A new float32 copy for torch on the CPU, of the first `layers` blocks if that is given."""
        self.check_depth(layers or 0)
        depth = {} if layers is None else {"num_hidden_layers": layers}
        network, report = self.load(loader, use_safetensors=True, dtype="float32", output_loading_info=True, **depth)
        missing = [name for name in report["missing_keys"] if "pooler" not in name]
        if missing:
            raise SpecError(f"'{self.model}' lacks weights that are needed ({min(missing)}). Choose another model.")
        return network.eval()

    def load(self, loader: str, **options: Any) -> Any:
        version = self.version
        require_torch(f"the model '{self.model}'")
        import transformers

        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call, unused-ignore]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
        with self.blamed():
            return getattr(transformers, loader).from_pretrained(
                self.model, revision=None if self.is_local else version, trust_remote_code=False, **options
            )


@cache
def _small_part(checkpoint: Checkpoint, loader: str) -> Any:
    return checkpoint.load(loader)


@cache
def _config(checkpoint: Checkpoint, _version: str) -> dict[str, Any]:
    with checkpoint.blamed():
        if (path := checkpoint.file("config.json")) is None:
            raise FileNotFoundError("it has no config.json.")
        return dict(json.loads(path.read_bytes()))


@cache
def _downloaded(checkpoint: Checkpoint, name: str) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    with checkpoint.blamed():
        known = try_to_load_from_cache(checkpoint.model, name, revision=checkpoint.version)
        if known is not None:  # a path, or the mark of a file that the model does not have
            return Path(known) if isinstance(known, str) else None
        try:
            return Path(hf_hub_download(checkpoint.model, name, revision=checkpoint.version))
        except LocalEntryNotFoundError:  # no connection, which does not show that there is no such file
            raise
        except EntryNotFoundError:
            return None


@cache
def _downloaded_commit(checkpoint: Checkpoint) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    with checkpoint.blamed():
        config = try_to_load_from_cache(checkpoint.model, "config.json")
        return Path(config if isinstance(config, str) else hf_hub_download(checkpoint.model, "config.json")).parent.name
