"""Running a Hugging Face encoder. Nothing here imports torch until some text has no cached vector."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from senseweave import Floats, SpecError

Precision = Literal["auto", "float32"]
BATCH_TOKENS = 768
LONGEST_SIDE = 1500  # characters
SOURCE_DIGEST = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()


class Marked(NamedTuple):
    """A text with a marked part. None stands for the model's mask token."""

    left: str
    marked: str | None
    right: str


@dataclass(frozen=True)
class Encoder:
    model: str
    precision: Precision = "auto"

    @property
    def identity(self) -> list[object]:
        return [self.model, self.precision, _version(self.model), SOURCE_DIGEST]

    def states(self, texts: Sequence[Marked], layer: int | None, with_mean: bool) -> Floats:
        """The marked part's mean state at a layer, then if asked the whole text's mean state at the last."""
        depth = _load("AutoConfig", self.model).num_hidden_layers
        if (layer := layer or depth * 3 // 4 or 1) > depth:
            raise SpecError(f"'{self.model}' has {depth} layers, so there is no layer {layer}.")
        network = _network("AutoModel", self.model, self.precision, depth if with_mean else layer)
        return self._run(network, texts, layer, with_mean)

    def predictions(self, patterns: Sequence[Sequence[Marked]], count: int) -> Floats:
        """For each item, the ids and then the logits of the likeliest tokens, from its texts' mean state."""
        import torch

        network = _network("AutoModelForMaskedLM", self.model, self.precision, None)
        states = self._run(network.base_model, [text for texts in patterns for text in texts], None, False)
        means = torch.tensor(states.reshape(len(patterns), -1, 1, states.shape[1]).mean(axis=1))
        bias, found = network.get_output_embeddings().bias, []
        for batch in torch.split(means.to(network.device, network.dtype), 128):
            # The head has no common name, so it is reached by giving the body's output a new value.
            def inject(_module: Any, _inputs: Any, output: Any, batch: Any = batch) -> None:
                output["last_hidden_state"] = batch

            with torch.inference_mode(), network.base_model.register_forward_hook(inject):
                logits = network(
                    torch.full((len(batch), 1), self.tokenizer.mask_token_id, device=network.device)
                ).logits
                # The bias is a prior for frequent words, which says nothing of the sense.
                best = (logits[:, 0].float() - (0 if bias is None else bias.float())).topk(min(count, logits.shape[-1]))
                found.append(torch.cat([best.indices.float(), best.values], dim=1).cpu().numpy())
        return np.concatenate(found)

    @property
    def tokenizer(self) -> Any:
        return _load("AutoTokenizer", self.model)

    def _run(self, network: Any, texts: Sequence[Marked], layer: int | None, with_mean: bool) -> Floats:
        import torch

        room = min(self.tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", 512) - 2)
        encoded = [self._encode(text, room) for text in texts]
        # Batches of one length need no padding, so a text's vector does not depend on its neighbours.
        by_length = defaultdict(list)
        for number, (ids, _) in enumerate(encoded):
            by_length[len(ids)].append(number)
        rows = {}
        for length, numbers in by_length.items():
            size = max(1, BATCH_TOKENS * (1 if network.device.type == "cpu" else 16) // length)
            for batch in (numbers[start : start + size] for start in range(0, len(numbers), size)):
                with torch.inference_mode():
                    inputs = torch.tensor([encoded[number][0] for number in batch], device=network.device)
                    output = network(
                        inputs, attention_mask=torch.ones_like(inputs), output_hidden_states=layer is not None
                    )
                last = output.last_hidden_state.float().cpu().numpy()
                read = last if layer is None else output.hidden_states[layer].float().cpu().numpy()
                for row, number in enumerate(batch):
                    rows[number] = np.concatenate(
                        [read[row, encoded[number][1]].mean(axis=0), *[last[row].mean(axis=0)] * with_mean]
                    )
        return np.array([rows[number] for number in range(len(texts))])

    def _encode(self, text: Marked, room: int) -> tuple[list[int], slice]:
        """Token ids, cut to fit the model around the marked part, and that part's positions."""
        tokenizer = self.tokenizer
        if text.marked is None and tokenizer.mask_token is None:
            raise SpecError(f"'{self.model}' is not a masked language model, so it has no substitutes.")
        left, right = text.left[-LONGEST_SIDE:], text.right[:LONGEST_SIDE]
        marked = tokenizer.mask_token if text.marked is None else text.marked
        if tokenizer.is_fast:
            encoding = tokenizer(
                left + marked + right, add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )
            ids, spans = encoding.input_ids, encoding.offset_mapping
            first, stop = (
                sum(end <= len(left) for _, end in spans),
                sum(start < len(left + marked) for start, _ in spans),
            )
        else:
            parts = [tokenizer.encode(part, add_special_tokens=False) for part in (left, marked, right)]
            ids, first, stop = [each for part in parts for each in part], len(parts[0]), len(parts[0]) + len(parts[1])
        if text.marked is None and tokenizer.mask_token_id in ids[first:stop]:
            first = ids.index(tokenizer.mask_token_id, first)
            stop = first + 1
        if first >= stop:  # the tokenizer dropped the marked characters
            ids, stop = [*ids[:first], tokenizer.unk_token_id or 0, *ids[first:]], first + 1
        frame = tokenizer("").input_ids
        opening, closing = frame[: len(frame) // 2], frame[len(frame) // 2 :]
        room -= len(frame)
        skipped = min(max(0, (first + stop - room) // 2), max(0, len(ids) - room), first)
        shift = len(opening) - skipped
        return opening + ids[skipped : skipped + room] + closing, slice(
            first + shift, min(stop, skipped + room) + shift
        )


@cache
def _version(model: str) -> str:
    """A folder's file times, or the commit of a hub model. One that was downloaded is never updated unasked."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise SpecError(
            "neural views need torch and transformers. In senseweave's folder, run: pip install '.[neural]'"
        )
    if Path(model).is_dir():
        return str(sorted((file.name, file.stat().st_mtime_ns) for file in Path(model).iterdir()))
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(model, "config.json")
        return Path(config if isinstance(config, str) else hf_hub_download(model, "config.json")).parent.name
    except Exception as error:
        raise _unavailable(model, error) from error


@cache
def _load(loader: str, model: str) -> Any:
    return _from_pretrained(loader, model)


@lru_cache(maxsize=3)
def _network(loader: str, model: str, precision: Precision, layers: int | None) -> Any:
    import torch

    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    # Where the hardware has bfloat16 it is about three times as fast. Elsewhere it would be emulated.
    has_bfloat16 = (
        torch.cuda.is_bf16_supported(False)
        if device == "cuda"
        else device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    )
    dtype = torch.bfloat16 if precision == "auto" and has_bfloat16 else torch.float32
    depth = {} if layers is None else {"num_hidden_layers": layers}
    network, report = _from_pretrained(
        loader, model, use_safetensors=True, dtype=dtype, output_loading_info=True, **depth
    )
    if any("pooler" not in name for name in report["missing_keys"]):
        raise SpecError(
            f"'{model}' lacks weights that this view needs ({min(report['missing_keys'])}). Choose another model."
        )
    return network.to(device).eval()


def _from_pretrained(loader: str, model: str, **options: Any) -> Any:
    version = _version(model)
    import transformers

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call, unused-ignore]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
    revision = None if Path(model).is_dir() else version
    try:
        return getattr(transformers, loader).from_pretrained(
            model, revision=revision, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        raise _unavailable(model, error) from error


def _unavailable(model: str, error: Exception) -> SpecError:
    cause = str(error).strip().partition("\n")[0]
    return SpecError(
        f"the model '{model}' cannot be loaded: {cause}\nCheck its name and your connection, name a folder with "
        "safetensors weights, or use --preset classic, which needs no model."
    )
