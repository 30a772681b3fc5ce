import contextlib

import pytest
from helpers import ROOT, listed, load, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from senseweave import Reader, single_source
from senseweave.data.recognition import usable
from senseweave.toolkit import InputError
from senseweave_plugins.readers.aozora import Aozora

RULE = "-" * 55
AOZORA = f"""港の話
作者

{RULE}
【テキスト中に現れる記号について】
《》：ルビ（例）荷を積む
{RULE}

［＃３字下げ］一
　船に｜石炭《せきたん》を積《つ》んだ［＃「積んだ」に傍点］。※［＃「魚＋師」、第4水準2-93-37］も積む。

底本：「荷を積む」
"""
MAINICHI = "＼ＩＤ＼０００１\n＼Ｔ１＼港の話\n＼Ｔ２＼　船に石炭を積んだ。\n＼ＫＡ＼積む\n＼ＩＤ＼０００２\n＼ＴＩＮ＼休み\n＼ＨＯＮ＼【現在著作権交渉中の為、本文は表示できません】\n"
CONLLU = "# newdoc id = a\n# text = 港では朝から船に石炭を積んでいる。\n1\t石炭\t石炭\tNOUN\t_\t_\t3\tobj\t_\tSpaceAfter=No\n2\tを\tを\tADP\t_\t_\t1\tcase\t_\tSpaceAfter=No\n3\t積ん\t積む\tVERB\t_\t_\t0\troot\t_\t_\n\n"
CASES = {
    "aozora.txt": (AOZORA, ["船に石炭を積んだ。", "魳も積む。"], "港の話 作者"),
    "mainichi.txt": (MAINICHI, ["船に石炭を積んだ。"], "港の話"),
    "news.txt": (
        "http://example.org/1\n2012-01-02T10:00:00+0900\n港の話\n船に石炭を積んだ。雨が降った。\n",
        ["船に石炭を積んだ。"],
        "港の話",
    ),
    "corpus.csv": ("title,text\n港の話,船に石炭を積んだ。雨が降った。\n", ["船に石炭を積んだ。"], "港の話"),
    "parsed.conllu": (CONLLU, ["石炭を積ん"], None),
}


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize("name", CASES)
def test_each_format_in_each_encoding(name, encoding):
    text, sentences, title = CASES[name]
    records = [record for record, _ in listed(load(write(name, text.replace("\n", "\r\n"), encoding), words=["積む"]))]
    assert ([record.text for record in records], records[0].extra.get("title")) == (sentences, title)


def test_a_withheld_body_is_not_text():
    with pytest.raises(InputError, match="does not occur"):
        load(write("mainichi.txt", MAINICHI), words=["著作"])


def test_parts_of_speech_and_phrases_in_a_corpus():
    corpus = write("corpus.txt", "We will book a room. The books are here. She gave up. He gives money.")
    found = load(corpus, words=["book.v", "book.n", "give up"], language="en")
    assert [(record.word, record.text[record.start : record.end]) for record, _ in listed(found)] == [
        ("book.v", "book"), ("book.n", "books"), ("give up", "gave up"),
    ]  # fmt: skip


def test_a_verb_in_kana_is_found_but_not_a_particle_or_part_of_a_longer_word():
    corpus = write("corpus.txt", "壁に絵を掛けた。母に電話をかけて、手を洗った。運転手が話し掛けた。")
    found = load(corpus, words=["掛ける", "手"])
    assert [record.text[record.start : record.end] for record, _ in listed(found)] == ["掛け", "かけ", "手"]


SEEDS = [text for text, _, _ in CASES.values()] + [
    '<doc id="a">\n<s>\nA\tDT\ta-x\nbank\tNN\tbank-n\nshut\tVVD\tshut-v\n<g/>\n.\tSENT\t.-x\nIt\tPP\tit-d\nis\tVBZ\tbe-v\n</s>\n</doc>\n',
    "left\thit\tright\nA\tbank\tshut.\n",
    "1\n00:00:01,000 --> 00:00:02,000\nA bank.\n",
    "<TEI><text><body><p>A <choice><sic>b</sic></choice><lb break='no'/>ank</p></body></text></TEI>",
    "<html><p>A bank</p></html>",
    'word,text,start,end\nbank,"a, bank",3,7\n',
    '{"word": "bank", "text": "a bank"}\n',
    '<a><sentence><mor pos="名詞">石</mor></sentence></a>',
    '<corpus><lexelt item="a.n"><instance id="1"><context>a <head>b</head></context></instance></lexelt></corpus>',
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(SEEDS),
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(0, 6), st.text('\t\n",<>&/-_#＼［］《{}:0９²\\\0', max_size=3)),
        max_size=4,
    ),
)
def test_a_mangled_file_is_read_or_refused_with_a_message(text, changes):
    for position, cut, inserted in changes:
        text = text[:position] + inserted + text[position + cut :]
    source = single_source(write("mangled.txt", text))
    for reader in usable(Reader):
        with contextlib.suppress(InputError):
            assert not reader.recognizes(source) or None not in list(reader.read(source))


def test_a_corpus_tables_other_columns_come_along():
    corpus = write("corpus.csv", "id,Genre,text,year\na,news,The bank shut.,2001\nb,fiction,A steep bank.,\n")
    assert [r.extra for r, _ in listed(load(corpus, words=["bank"]))] == [{"Genre": "news", "year": "2001"}, {"Genre": "fiction"}]  # fmt: skip
    assert [r.document for r, _ in listed(load(corpus, words=["bank"], where={"genre": ["fiction"]}))] == ["b"]


def aozora(source):
    path = ROOT / "tests/cases/reading" / source if source.endswith(".txt") else write("a.txt", source)
    return [document.text for document in Aozora().read(single_source(path))]


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("aozora-brackets.txt", ["彼は《経験を積むことだ》と言った。\n荷物を積んだ。"]),
        ("aozora-kunoji.txt", ["いろいろの荷物がある。いろいろの人がいる。"]),
        ("aozora-legend.txt", ["経験を積んだ。"]),
        ("しみ／″＼と、ちよろ／＼、※［＃縦線、1-1-35］〔cafe'〕〔注〕", ["しみじみと、ちよろちよろ、｜café〔注〕"]),
        ("荷物《にもつ》を積む\n\n雨だ。", ["荷物を積む\n\n雨だ。"]),
        (f"題\n\n{RULE}\n序。\n{RULE}\n本文。\n底本：例", [f"{RULE}\n序。\n{RULE}\n本文。"]),
        ("題\n\n本文。\n底本：例\nこのファイルは、インターネットの図書館、青空文庫で作られました。\n" * 2, ["本文。"] * 2),
    ],
)  # fmt: skip
def test_aozora_markup(source, texts):
    assert aozora(source) == texts
