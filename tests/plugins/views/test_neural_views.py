"""On a tiny encoder with random weights, against what transformers gives directly."""

import re

import numpy as np
import pytest
from helpers import ENGLISH, features, listed, load_texts

from senseweave import check_plugin
from senseweave.toolkit import Encoder, SpecError
from senseweave_plugins.views.contextual import Contextual
from senseweave_plugins.views.substitutes import Substitutes

torch = pytest.importorskip("torch", reason="needs the torch extra")
transformers = pytest.importorskip("transformers", reason="needs the torch extra")

WORDS = sorted({*re.findall("[a-z]+", ENGLISH.read_text().lower()), "##side", "or", "even", "(", ")", "."})
VOCABULARY = {word: number for number, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS])}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    tokenizer = transformers.BertTokenizerFast.from_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.BertConfig(
        vocab_size=len(VOCABULARY), max_position_embeddings=34, initializer_range=0.3, **sizes
    )
    network = transformers.BertForMaskedLM(config).eval()
    torch.nn.init.normal_(network.cls.predictions.bias)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return {"model": folder, "precision": "float32"}, network


def states(network, words):
    with torch.no_grad():
        ids = torch.tensor([[VOCABULARY[word] for word in ["[CLS]", *words.split(), "[SEP]"]]])
        return [layer[0, 1:-1] for layer in network.bert(ids, output_hidden_states=True).hidden_states]


def vectors(view, dataset):
    return view.vectors([usage for _, usage in listed(dataset)], dataset.background)


def test_a_target_of_several_subwords_is_their_mean_at_the_chosen_layer(tiny):
    settings, network = tiny
    found = vectors(Contextual(**settings, window=2), load_texts("riverside", ["We sat on the riverside."]))
    assert found[0] == pytest.approx(states(network, "on the river ##side .")[3][2:4].mean(0).numpy(), abs=1e-5)


def test_a_long_context_is_cut_around_the_target(tiny):
    settings, network = tiny
    found = vectors(
        Contextual(**settings, window=500, layer=2), load_texts("bank", ["the " * 99 + "bank" + " water" * 99])
    )
    assert found[0] == pytest.approx(states(network, "the " * 15 + "bank" + " water" * 14)[2][15].numpy(), abs=1e-5)


def test_substitutes_average_two_inputs_drop_the_bias_and_sum_by_lemma(tiny):
    settings, network = tiny
    both = states(network, "[MASK] the bank")[-1][2] + states(network, "[MASK] the bank ( or even [MASK] )")[-1][6]
    with torch.no_grad():
        logits = (network.cls(both / 2) - network.cls.predictions.bias).numpy()
    weight = dict(zip(VOCABULARY, np.exp((logits - logits.max()) / 2), strict=True))
    dataset = load_texts("bank", ["[MASK] the bank"])
    (found,) = features(Substitutes(**settings, count=5000), dataset)
    assert found["boat"] == pytest.approx(np.sqrt(weight["boat"] + weight["boats"]), rel=1e-3)
    assert not {"bank", "banks", "boats", "side", "##side", "."} & found.keys()


def test_each_text_is_encoded_once_and_a_damaged_cache_is_not_believed(tiny, monkeypatch, tmp_path):
    encoded, run = [], Encoder.states
    monkeypatch.setattr(Encoder, "states", lambda self, texts, *rest: encoded.extend(texts) or run(self, texts, *rest))
    view = Contextual(**tiny[0])
    first = vectors(view, load_texts("bank", ["a bank", "the bank"]))
    second = vectors(view.model_copy(update={"centre": 0.0}), load_texts("bank", ["the bank", "my bank"]))
    assert len(encoded) == 3 and (first[1] == second[0]).all()
    (file,) = (tmp_path / "cache/rows").iterdir()
    file.write_bytes(file.read_bytes().replace(first[0].tobytes(), bytes(64)))
    assert (vectors(view, load_texts("bank", ["a bank"]))[0] == first[0]).all()
    file.write_bytes(b"not a database" * 100)
    assert (vectors(view, load_texts("bank", ["a bank"]))[0] == first[0]).all()


def test_removing_inflection_brings_forms_together(tiny):
    dataset = load_texts("bank", [f"the {word} {form}" for form in ("bank", "banks") for word in WORDS[60:90]])

    def gap(inflection):
        found = vectors(Contextual(**tiny[0], inflection=inflection, centre=0.01), dataset)
        return np.linalg.norm(found[:30].mean(axis=0) - found[30:].mean(axis=0))

    assert gap(1) == pytest.approx(gap(0) * 3 / 33, rel=1e-3)


@pytest.mark.parametrize("view", [Contextual, Substitutes])
def test_they_pass_the_plugin_checks(tiny, view):
    check_plugin(view(**tiny[0], inflection=1, centre=0.3)).raise_for_failures()


@pytest.mark.parametrize("name", ["verb-method:neural"])
def test_the_methods_built_on_them_pass_too(tiny, name):
    view = {"use": "contextual", "model": str(tiny[0]["model"]), "passage_share": 0.5, "precision": "float32"}
    check_plugin(name, views=[view]).raise_for_failures()


def test_errors_name_the_model(tiny, tmp_path):
    dataset = load_texts("bank", ["a bank"])
    with pytest.raises(SpecError, match="has 4 layers"):
        vectors(Contextual(**tiny[0], layer=5), dataset)
    (tmp_path / "empty").mkdir()
    with pytest.raises(SpecError, match="empty' cannot be loaded"):
        vectors(Contextual(model=tmp_path / "empty"), dataset)
