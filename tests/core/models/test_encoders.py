"""The networks on ONNX Runtime, against transformers on tiny models with random weights, and on a real model."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from helpers import write_rows

from senseweave import Runtime, induce
from senseweave.base import row_store
from senseweave.base.parallel import Workers
from senseweave.models.encoders import encoder, hub, torch_network
from senseweave.models.encoders.graph import Graph
from senseweave.models.encoders.network import Network
from senseweave.toolkit import Adapter, Encoder, Marked, SpecError
from senseweave_plugins.views.trained import SHIPPED

pytest.importorskip("onnxruntime", reason="needs the neural extra")

WORDS = [f"w{number}" for number in range(40)]
VOCABULARY = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", *WORDS]
SIZES = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 48}
MODELS = {
    "bert": SIZES,
    "distilbert": {"dim": 32, "n_layers": 3, "n_heads": 2, "hidden_dim": 48},
    "mpnet": SIZES,
    "roberta": SIZES | {"tie_word_embeddings": False},
    "xlm-roberta": SIZES,
}
PLAIN = [
    "the",
    "old",
    "man",
    "sat",
    "by",
    "a",
    "river",
    "and",
    "watched",
    "some",
    "boats",
    "while",
    "his",
    "dog",
    "slept",
    "in",
    "warm",
    "grass",
    "near",
    "our",
    "town",
]


def texts(words, lengths):
    random = np.random.default_rng(0)

    def some(count):
        return " ".join(random.choice(words, count))

    return [Marked(some(length) + " ", some(1 + length % 2), " " + some(3)) for length in lengths]


def tiny_model(folder, kind, **sizes):
    torch = pytest.importorskip("torch", reason="needs the torch extra")
    transformers = pytest.importorskip("transformers", reason="needs the torch extra")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(VOCABULARY), pad_token_id=1, **sizes)
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    for name, weights in model.named_parameters():
        torch.nn.init.normal_(weights, mean="norm.weight" in name.lower(), std=0.2)
    model.save_pretrained(folder)
    return Encoder(str(folder), "float32")


def outputs(model):
    some = texts(WORDS, [0, 1, 5, 5, 20, 150])
    patterns = [[text, text._replace(marked=None)] for text in some]
    ids, logits = np.hsplit(model.predictions(patterns, 1000), 2)
    by_token = np.take_along_axis(logits, ids.argsort(axis=1), axis=1)
    return np.hstack([model.states(some, 2, with_mean=False), model.states(some, 1, with_mean=True), by_token])


@pytest.mark.parametrize("kind", MODELS)
def test_each_family_gives_what_torch_does_on_the_path_that_a_gpu_takes(kind, tmp_path, monkeypatch):
    model = tiny_model(tmp_path, kind, **MODELS[kind])
    monkeypatch.setattr(encoder, "has_gpu", lambda: False)
    assert not model.uses_torch
    found = outputs(model)
    encoder._network.cache_clear()
    monkeypatch.setattr(encoder, "has_gpu", lambda: True)
    assert found == pytest.approx(outputs(model), abs=2e-4)
    encoder._network.cache_clear()


def test_another_family_runs_on_torch_or_says_that_it_needs_it(tmp_path, monkeypatch):
    model = tiny_model(tmp_path, "electra", embedding_size=16, **SIZES)
    with monkeypatch.context() as without:
        without.setattr(hub, "has_torch_extra", lambda: False)
        with pytest.raises(SpecError, match=r"needs torch.*'\.\[torch\]'"):
            outputs(model)
    assert outputs(model).shape == (6, 3 * 32 + len(VOCABULARY)) and len(model.spellings()) == len(VOCABULARY)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_file_is_a_clear_error(name, tmp_path):
    model = tiny_model(tmp_path, "bert", **SIZES)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:100])
    with pytest.raises(SpecError, match="cannot be loaded"):
        outputs(model)


def test_an_int8_product_is_close_to_the_true_one_however_rows_are_scaled():
    random = np.random.default_rng(0)
    matrix = (random.normal(size=(24, 64)) * np.logspace(-3, 3, 24)[:, None]).astype(np.float32)
    rows = (random.normal(size=(9, 64)) * np.array([0, *np.logspace(-4, 4, 8)])[:, None]).astype(np.float32)
    # The largest activations on the largest weights would overflow first.
    matrix[0], rows[1] = 1, 1
    graph = Graph(in_int8=True)
    (found,) = graph.session({"rows": np.float32}, [graph.product("rows", matrix)]).run(None, {"rows": rows})
    lengths = np.outer(np.linalg.norm(rows, axis=1), np.linalg.norm(matrix, axis=1))
    assert (np.abs(found - rows @ matrix.T) <= 0.01 * lengths).all()


def test_an_int8_vector_is_near_the_exact_one_and_the_same_in_any_batch_on_any_threads():
    if torch_network.has_gpu():
        pytest.skip("a GPU does not use int8")
    some, adapter = texts(PLAIN, [4, 4, 4, 6, 9, 9, 12] * 3), Adapter(SHIPPED / "english")
    with Workers(jobs=3).lent():
        together = adapter.usage_vectors(some)
    with Workers(jobs=1).lent():
        alone = np.vstack([adapter.usage_vectors([text]) for text in some])
    assert np.array_equal(together, alone)
    exact = Adapter(SHIPPED / "english", "float32").usage_vectors(some)
    assert 0.98 < (together * exact).sum(axis=1).mean() < 1 - 1e-5


def test_the_default_needs_no_torch_and_keeps_the_runtimes_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    write_rows("usages.tsv", [{"word": "bank", "text": text} for text in ("The bank lent it.", "A river bank.")])
    program = (
        "import os, sys\n"
        "sys.modules.update(dict.fromkeys(['torch', 'transformers', 'peft']))\n"
        "import senseweave.toolkit\n"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1' and 'onnxruntime' not in sys.modules\n"
        "print(senseweave.induce('usages.tsv', language='en').saved.preset)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "neural\n"


def test_a_cluster_does_the_encoding_and_gives_the_local_result(monkeypatch):
    distributed = pytest.importorskip("distributed")
    rows = [{"word": "bank", "text": f"{left}bank{right}"} for left, _, right in texts(PLAIN, range(3, 15))]
    path = write_rows("usages.tsv", rows)
    local = induce(path, language="en", runtime=Runtime("local", jobs=1))
    monkeypatch.setattr(row_store, "BATCH", 3)
    monkeypatch.setattr(Network, "read", lambda *_: pytest.fail("the client encoded"))
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**settings) as cluster:
        remote = induce(path, language="en", runtime=Runtime("shared", scheduler=cluster.scheduler_address))
    assert list(remote.assignments()) == list(local.assignments()) and stored("shared") == stored("local") != {}


def stored(cache):
    found = {}
    for file in Path(cache, "rows").glob("*.sqlite"):
        with closing(sqlite3.connect(file)) as connection:
            found[file.name] = sorted(connection.execute("SELECT key, vector FROM rows"))
    return found


def test_an_interruption_ends_the_encoding_within_a_few_batches(tmp_path, monkeypatch):
    model, begun = tiny_model(tmp_path, "bert", **SIZES), []

    def interrupted(self, ids, marked):
        begun.append(ids)
        time.sleep(0.02)
        raise KeyboardInterrupt

    monkeypatch.setattr(encoder, "has_gpu", lambda: False)
    monkeypatch.setattr(encoder.OnnxNetwork, "states", interrupted)
    with Workers(jobs=2).lent(), pytest.raises(KeyboardInterrupt):
        model.states(texts(WORDS, range(0, 400, 2)), 1, with_mean=False)
    assert len(begun) < 100
