"""Usages a second, beside bertwsi's two BERT-large passes on the same usages, runtime and precision.

Usage: encoders.py [--avx2] [--float32] [--cpu-time] [--all]

The peer has BERT-large's shape with random weights, which take as long as trained ones, and no head. --avx2 takes the
path of a CPU with neither VNNI nor bfloat16, and needs a C compiler. --all adds `label-free` and Japanese.
"""

import ctypes
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import data

import senseweave
from senseweave.clustering.runner import prepare_views
from senseweave.data.collection import Collection
from senseweave.models.encoders.network import Reading
from senseweave.models.encoders.onnx_network import TOKEN_TYPES, OnnxNetwork
from senseweave.models.encoders.tokenizing import tokenizer_of
from senseweave.models.encoders.weights import FAMILIES, Weights
from senseweave.spec.spec import Spec
from senseweave.toolkit import Encoder, Marked, log
from senseweave_plugins.presets.neural import SMALL_ENGLISH, Neural

ENGLISH, JAPANESE = "en/semeval2013/contexts/xml-format", "ja/tatoeba-senses.tsv"
WIDTH, BLOCKS, HEADS = 1024, 24, 16
# The peer is slow, so it reads few usages. Copies of them fill its batches as many usages would.
PEER_USAGES, PEER_COPIES = 40, 4
clock = time.process_time if "--cpu-time" in sys.argv else time.perf_counter


class LargeWeights(Weights):
    def __init__(self) -> None:
        self.family, self._lora = FAMILIES["bert"], {}
        self._numbers = np.random.default_rng(0).standard_normal(4 * WIDTH * WIDTH, dtype=np.float32) / 50

    def __contains__(self, name: str) -> bool:
        return name != TOKEN_TYPES

    def __getitem__(self, name: str) -> np.ndarray:
        rows = 4 * WIDTH if self.family.widening in name else WIDTH
        if name.endswith("bias") or "Norm" in name:
            return np.full(rows, name.endswith("weight"), dtype=np.float32)
        is_narrowing = self.family.narrowing in name and self.family.mixing not in name
        return self._numbers[: rows * WIDTH * (4 if is_narrowing else 1)].reshape(rows, -1).copy()

    def token_vectors(self, ids: np.ndarray) -> np.ndarray:
        return self._numbers.reshape(-1, WIDTH)[ids % WIDTH]


def rate(count: int, work: Callable[[], object]) -> float:
    start = clock()
    work()
    return count / (clock() - start)


def our_rate(path: str, pipeline: object) -> tuple[float, list[senseweave.Usage]]:
    """It includes tokenizing and writing the cache, but not loading the models."""
    with TemporaryDirectory() as cache:
        spec = Spec({"data": {"path": data(path), "max_usages": 20}, "pipeline": pipeline})
        dataset = Collection(spec.data({}), senseweave.Runtime(cache, jobs=1)).dataset()
        first, *usages = (usage for word in dataset.words for usage in word.usages)
        methods = [spec.builder(dataset.language).base_method()]
        prepare_views(methods, [first], dataset.background)
        return rate(len(usages), lambda: prepare_views(methods, usages, dataset.background)), usages


def peer_rate(usages: list[senseweave.Usage], in_int8: bool) -> float:
    tokenizer = tokenizer_of(Encoder(SMALL_ENGLISH).checkpoint)  # the same as BERT-large's
    network = OnnxNetwork(LargeWeights(), {"n_heads": HEADS, "model_type": "bert"}, Reading(BLOCKS, BLOCKS), in_int8)
    step = len(usages) // PEER_USAGES
    chosen = sorted(usages, key=lambda usage: len(usage.text))[step // 2 :: step] * PEER_COPIES
    texts = []
    for usage in chosen:
        left, target, right = usage.text[: usage.start], usage.text[usage.start : usage.end], usage.text[usage.end :]
        texts += [Marked(left, target, right), Marked(f"{left}{target} (or even ", None, f"){right}")]
    network.read(tokenizer, texts[:1])
    return rate(len(chosen), lambda: network.read(tokenizer, texts))


def hide_new_instructions() -> None:
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("avx2_only.c"), f"{folder}/avx2_only.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        if ctypes.CDLL(library).hide():
            sys.exit("This machine cannot hide a CPU's instructions from a process.")


if __name__ == "__main__":
    log.setLevel(logging.ERROR)
    if "--avx2" in sys.argv:
        hide_new_instructions()
    name, precision = ("float32", "float32") if "--float32" in sys.argv else ("int8", "auto")
    views = {label: view | {"precision": precision} for label, view in Neural().views("en").items()}
    ours, english = our_rate(ENGLISH, {"views": views})
    peer = peer_rate(english, in_int8=name == "int8")
    print(f"{name}: neural {ours:.1f} usages/s, bertwsi {peer:.1f}: {ours / peer:.2f} times", flush=True)
    if "--all" in sys.argv:
        for preset, path in (("label-free", ENGLISH), ("neural", JAPANESE), ("label-free", JAPANESE)):
            print(f"{preset}, {path}: {our_rate(path, preset)[0]:.1f} usages/s", flush=True)
