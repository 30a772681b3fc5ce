"""The presets' encoding beside bertwsi's two BERT-large passes, on the same usages.

The peer has BERT-large's shape with random weights, which take as long as trained ones.
"""

import time
from tempfile import TemporaryDirectory

import torch
from timing import data
from transformers import AutoTokenizer, BertConfig, BertModel

import senseweave
from senseweave.clustering.runner import prepare_views
from senseweave.data.collection import Collection
from senseweave.spec.spec import Spec


def our_rate(path: str, most: int, preset: str) -> list[senseweave.Usage]:
    with TemporaryDirectory() as cache:
        spec = Spec({"data": {"path": data(path), "max_usages": most}, "pipeline": preset})
        dataset = Collection(spec.data({}), senseweave.Runtime(cache)).dataset()
        first, *usages = (usage for word in dataset.words for usage in word.usages)
        methods = [spec.builder(dataset.language).base_method()]
        prepare_views(methods, [first], dataset.background)  # loads the models
        start = time.perf_counter()
        prepare_views(methods, usages, dataset.background)
    print(f"{preset}, {path}: {len(usages) / (time.perf_counter() - start):.1f} usages/s", flush=True)
    return usages


def peer_rate(usages: list[senseweave.Usage], dtype: torch.dtype) -> None:
    tokenizer = AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
    config = BertConfig(hidden_size=1024, num_hidden_layers=24, num_attention_heads=16, intermediate_size=4096)
    network = BertModel(config).to(dtype).eval()
    texts = [u.text[: u.end] + extra + u.text[u.end :] for u in usages for extra in ("", " (or even [MASK])")]
    texts.sort(key=lambda text: len(tokenizer.encode(text)))
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, len(texts), 8):
            network(**tokenizer(texts[first : first + 8], padding=True, return_tensors="pt"))
    print(f"two BERT-large passes in {dtype}: {len(usages) / (time.perf_counter() - start):.1f} usages/s", flush=True)


if __name__ == "__main__":
    for preset in ("neural", "label-free"):
        our_rate("ja/tatoeba-senses.tsv", 30, preset)
        english = our_rate("en/semeval2013/contexts/xml-format", 20, preset)
    for precision in (torch.float32, torch.bfloat16):
        peer_rate(english[::25], precision)
