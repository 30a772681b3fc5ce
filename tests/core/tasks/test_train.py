"""On a tiny encoder with random weights, and model-written usages whose sense follows from one cue word."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import groups, write, write_rows

from senseweave import Runtime, SenseweaveError, check_plugin, induce, train
from senseweave.toolkit import Adapter, Marked

torch = pytest.importorskip("torch", reason="needs the torch extra")
transformers = pytest.importorskip("transformers", reason="needs the torch extra")
pytest.importorskip("peft", reason="needs the torch extra")

WORDS = ["bank", "crane", "seal", "bass", "mole", "bat", "fluke", "kite", "pike", "ram"]
CUES = {"animal": "wild", "thing": "steel"}
FILLERS = ["red", "old", "big", "one", "new", "wet", "odd", "far"]
GLOSSES = {"animal": "a living creature", "thing": "a made object"}
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *CUES.values(), *FILLERS]
VOCABULARY += ["a", "living", "creature", "made", "object"]


def usages(words):
    random = np.random.default_rng(0)
    rows = []
    for word in words:
        for sense in [*CUES] * 8:
            before, after = (" ".join(random.choice(FILLERS, 2)) for _ in range(2))
            rows.append({"word": word, "sense": sense, "text": f"{before} {CUES[sense]} {word} {after}"})
    return rows


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.BertConfig(vocab_size=len(VOCABULARY), initializer_range=0.1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def settings(base):
    glosses = [{"word": word, "sense": sense, "gloss": gloss} for word in WORDS for sense, gloss in GLOSSES.items()]
    data = {"path": write_rows("tagged.csv", usages(WORDS[:-1])), "dictionary": write_rows("glosses.csv", glosses)}
    return {"data": data | {"language": "en"}, "base": str(base), "layers": 2, "learning_rate": 0.01}


def test_what_it_learns_carries_over_to_unseen_words_and_to_glosses(settings):
    adapter = train(out="adapter", steps=120, **settings)
    (held_out,) = adapter.manifest.held_out
    assert held_out["before"]["pair-auc"] < 0.8 and held_out["after"]["pair-auc"] > 0.95
    assert held_out["after"]["gloss-accuracy"] > 0.9
    assert adapter.manifest.training["data"][0]["words"] == len(WORDS) - 1 - len(held_out["words"])

    saved = Adapter(Path("adapter"))
    vectors = saved.usage_vectors([Marked(f"old far {cue} ", "ram", " red one") for cue in CUES.values()])
    assert (vectors @ saved.gloss_vectors(list(GLOSSES.values())).T).argmax(axis=1).tolist() == [0, 1]
    assert saved.manifest.same_sense.probability(vectors[0] @ vectors.T).round().tolist() == [1, 0]

    rows = usages(["ram"])
    view, stop = {"use": "trained", "adapter": "adapter"}, {"use": "cluster-count", "clusters": 2}
    result = induce(write_rows("new.csv", rows), language="en", preset={"views": [view], "stop": stop})
    assert groups([row["cluster"] for row in result.assignments()]) == groups([row["sense"] for row in rows])
    assert "adapter adapter" in result.saved.provenance["models"]


def test_the_view_passes_the_plugin_checks(settings):
    train(out="adapter", steps=2, **settings)
    check_plugin(
        "view:trained", adapter=Path("adapter").absolute(), precision="float32", centre=0.5
    ).raise_for_failures()


def test_an_interrupted_run_ends_as_an_unbroken_one_does(settings, monkeypatch):
    from senseweave.studies.training import loop

    train(out="unbroken", steps=6, runtime=Runtime("other"), **settings)
    taken, learn = [], loop.Loop._learn

    def interrupted_once(self, sampler, random, step):
        taken.append(step)
        if len(taken) == 4:
            raise KeyboardInterrupt
        learn(self, sampler, random, step)

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)
    monkeypatch.setattr(loop.Loop, "_learn", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train(out="resumed", steps=6, **settings)
    assert not Path("resumed").exists()
    train(out="resumed", steps=6, **settings)
    assert taken == [0, 1, 2, 3, 3, 4, 5]
    train(out="reseeded", steps=6, seed=1, **settings)
    unbroken, resumed, reseeded = (
        Path(name, "adapter.safetensors").read_bytes() for name in ("unbroken", "resumed", "reseeded")
    )
    assert unbroken == resumed != reseeded


def test_the_command_reads_a_config_and_leaves_out_words(cli, base):
    write_rows("tagged.csv", usages(WORDS[:4]))
    write_rows("dev.csv", [{"word": "Crane.n", "text": "a crane"}])
    write("config.yaml", f"data: tagged.csv\nleave_out: dev.csv\nbase: {base}\nheld_out_words: 0\nsteps: 50\n")
    cli("train", "--config", "config.yaml", "--steps", 2, "--out", "adapter")
    training = json.loads(Path("adapter/adapter.json").read_text())["training"]
    assert (training["steps"], training["data"][0]["words"]) == (2, 3)
    assert "--overwrite" in cli("train", "--config", "config.yaml", "--out", "adapter", fails=True)


def test_errors_name_the_cause(cli, base):
    write_rows("one.csv", [row for row in usages(WORDS[:2]) if row["sense"] == "animal"])
    assert "no word here has two senses" in cli("train", "one.csv", "--base", base, "--out", "out", fails=True)
    assert "name the tagged usages" in cli("train", "--out", "out", fails=True)
    with pytest.raises(SenseweaveError, match="there is no adapter here"):
        Adapter(base).usage_vectors([Marked("", "bank", "")])
