import shutil

import pytest
from helpers import ROOT, listed, load, targets, write

from senseweave.toolkit import InputError

SAMPLES = {
    "bank.n.xml": "<bank.n.test><bank.n.1>A bank failed .<TargetSentence>Both banks shut .</TargetSentence></bank.n.1></bank.n.test>",
    "2013.xml": '<instances><instance id="bank.n.1" lemma="bank" partOfSpeech="n" tokenStart="5" tokenEnd="10">Both banks shut.</instance></instances>',
    "senseval.xml": '<corpus><lexelt item="bank.n"><instance id="bank.n.1"><context>&bquo;Both <head><wf pos="NNS">banks</wf></head>shut & went</context></instance></lexelt></corpus>',
    "all-words.xml": '<corpus><text><sentence><wf>Both</wf><instance id="bank.n.1" lemma="bank" pos="NOUN">banks</instance></sentence></text></corpus>',
    "russe.csv": "context_id\tword\tgold_sense_id\tpositions\tcontext\nbank.n.1\tbank\t\t0-4,5-9\tBoth banks shut\n",
    "uses.csv": 'lemma\tgrouping\tidentifier\tcontext\tindexes_target_token\nbank_nn\t1\tbank.n.1\t" Both banks shut\t7:12\n',
    "axolotl.tsv": "usage_id\tword\tsense_id\tgloss\texample\tindices_target_token\tperiod\nbank.n.1\tbank\t\t\tBoth banks shut\t5:10;11:15\tnew\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_recognized_and_takes_a_key(name):
    dataset = load(
        write(name, SAMPLES[name]), gold=write("gold.key", "bank.n bank.n.1 money/2 river/5\n"), language="en"
    )
    assert targets(dataset) == ["banks"]
    assert [(record.id, record.sense, usage.word) for record, usage in listed(dataset)] == [
        ("bank.n.1", "river", "bank")
    ]


def test_semcor_wsi():
    dataset = load(
        write("dev.csv", 'sentence,lemma,lexsn,wnsn,pos,position\nNew_York banks,bank,1:14,2,NN,"(9, 14)"'),
        language="en",
    )
    assert [(record.word, record.sense, usage.text) for record, usage in listed(dataset)] == [
        ("bank.n", "1:14", "New York banks")
    ]


@pytest.mark.parametrize(
    ("path", "key", "language", "words", "usages", "with_gold"),
    [
        ("en/semeval2010/test_data", "en/semeval2010/evaluation/unsup_eval/keys/all.key", "en", 100, 8915, 8915),
        ("en/semeval2013/contexts/xml-format", "en/semeval2013/keys/gold/all.key", "en", 50, 4664, 4664),
        ("en/senseval2/eng-lex-sample.evaluation.xml.gz", "en/senseval2/eng-lex-sample.key.gz", "en", 73, 4328, 4265),
        (
            "en/all-words/semeval2015/semeval2015.data.xml",
            "en/all-words/semeval2015/semeval2015.gold.key.txt",
            "en",
            512,
            1022,
            1022,
        ),
        ("en/line-hard-serve-interest", None, "en", 4, 15225, 15225),
        ("en/semcor-wsi", None, "en", 1271, 15308, 15308),
        ("en/dwug", None, "en", 46, 9107, 8835),
        ("multi/russe2018/active-dict/train.csv", None, "ru", 85, 2073, 2073),
        ("multi/axolotl24/axolotl.dev.fi.tsv", None, "fi", 254, 6554, 6554),
    ],
)
def test_the_real_files(real_data, path, key, language, words, usages, with_gold):
    dataset = load(real_data / path, gold=key and real_data / key)
    records = [record for record, _ in listed(dataset)]
    assert (dataset.language, len(dataset.words), len(records), sum(bool(r.senses) for r in records)) == (
        language,
        words,
        usages,
        with_gold,
    )


@pytest.mark.parametrize("packed", [False, True])
def test_dwug_gold_in_tsv_files(packed):
    path = ROOT / "tests/cases/reading/dwug-tsv"
    dataset = load(shutil.make_archive("dwug", "zip", path.parent, path.name) if packed else path, language="no")
    assert [record.sense for record, _ in listed(dataset)] == ["0", "0", "1", "1"]


def test_dwug_names_its_word_column_in_two_ways():
    path = ROOT / "tests/cases/reading/dwug-target.csv"
    assert targets(load(path, language="zh")) == ["病毒"] * 4
    with pytest.raises(InputError, match="no column 'lemma'"):
        load(write("uses.csv", path.read_text("utf-8").replace("target\t", "item\t", 1)))
