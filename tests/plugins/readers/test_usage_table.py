import gzip
import json
import unicodedata

import pytest
from helpers import ENGLISH, JAPANESE, listed, load, read_rows, targets, write

from senseweave.base.files import sources
from senseweave.toolkit import InputError

CLEAN = 'id,word,text,start,end,sense,Note\n1,bank,"The bank, ""they"" said",4,8,a,x\n2,bank,Café banks,,,b,\n'
SAME = {
    "semicolons": 'id;word;text;start;end;sense;Note\n1;bank;"The bank, ""they"" said";4;8;a;x\n2;bank;Café banks;;;b;\n',
    "raw tabs": 'id\tword\ttext\tstart\tend\tsense\tNote\n1\tbank\tThe bank, "they" said\t4\t8\ta\tx\n2\tbank\tCafé banks\t\t\tb\n',
    "quoted tabs": 'id\tword\ttext\tstart\tend\tsense\tNote\n1\tbank\t"The bank, ""they"" said"\t4\t8\ta\tx\n2\tbank\tCafé banks\t\t\tb\t\n',
    "title and empty rows": "My usages\n\n" + CLEAN.replace("x\n", "x\n,,,,,,\n\n"),
    "header case": CLEAN.replace("id,word,text", "ID, Word , TEXT"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "floats": CLEAN.replace("4,8", "4.0,8E+00"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "utf-16": CLEAN.encode("utf-16"),
    "json lines": "\n".join(
        json.dumps(row)
        for row in (
            {"id": 1, "word": "bank", "text": 'The bank, "they" said', "start": 4, "end": 8, "sense": "a", "Note": "x"},
            {"id": 2, "word": "bank", "text": "Café banks", "start": None, "sense": "b", "Note": None},
        )
    ),
}


def summary(path):
    return [(r.id, u.text, u.start, u.end, r.sense, r.extra) for r, u in listed(load(path, language="en"))]


@pytest.mark.parametrize("form", SAME)
def test_files_as_people_save_them(form):
    assert summary(write("usages.txt", SAME[form])) == [
        ("1", 'The bank, "they" said', 4, 8, "a", {"Note": "x"}),
        ("2", "Café banks", 5, 10, "b", {"Note": ""}),
    ]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-16", "utf-8-sig"])
def test_japanese_encodings_and_compression(encoding):
    dataset = load(write("usages.tsv.gz", gzip.compress(JAPANESE.read_text("utf-8").encode(encoding))))
    assert dataset.language == "ja"
    assert [record.text for record, _ in listed(dataset)] == [row["text"] for row in read_rows(JAPANESE)]


def test_stray_quotation_marks_in_a_tsv_swallow_no_rows():
    path = write("usages.tsv", 'word\ttext\nbank\t"The bank is shut.\nbank\tNo bank is open."\n')
    assert [usage.text for _, usage in listed(load(path))] == ['"The bank is shut.', 'No bank is open."']


def test_words_and_senses_that_look_alike_stay_apart_with_a_warning(caplog):
    table = "word,sense,text\nbank,shore,a bank\nBank,1,my bank\nbank,Shore,the bank\nBank,1.0,a Bank\n"
    assert [(r.word, r.sense) for r, _ in listed(load(write("usages.csv", table)))] == [
        ("bank", "shore"), ("Bank", "1"), ("bank", "Shore"), ("Bank", "1.0"),
    ]  # fmt: skip
    assert all(pair in caplog.text for pair in ("'Bank' and 'bank'", "'Shore' and 'shore'", "'1' and '1.0'"))


def test_ids_are_text():
    ids = ["7", "7.0", "007", "７", "1e3", "1.10", "e\u0301", "NA"]
    table = write("usages.csv", "id,word,text\n" + "".join(f"{each},bank,a bank\n" for each in ids))
    assert [record.id for record, _ in listed(load(table))] == ids
    lines = "".join(f'{{"id": {each}, "word": "bank", "text": "a bank"}}\n' for each in ("1.1", "1.10", "1e3"))
    assert [record.id for record, _ in listed(load(write("usages.jsonl", lines)))] == ["1.1", "1.10", "1e3"]


def test_english_is_recognized():
    assert load(ENGLISH).language == "en"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,text\nbank,a bank\n,no word\n", "line 3: 'word' is empty"),
        ("word,text\nbank,a bank, and more\n", "line 2: this row has 3 cells"),
        ('word,text\nbank,"a bank\nbank,a bank\n', "line 2: the quoting is broken"),
        ("word,text,start,end\nbank,a bank,2,60\n", "line 2: start 2 and end 60 mark no word"),
        ("word,text,start,end\nbank,a bank,two,6\n", "line 2: 'start' is 'two'"),
        ("word,text,start\nbank,a bank,2\n", "line 2: give both"),
        ("id,word,text\n1,bank,a bank\n1,bank,the bank\n", "already has a usage with the id '1'"),
        ("word,text,Text\nbank,a,b\n", "line 1: two columns are named 'text'"),
        ("lemma,example\nbank,a bank\n", "needs a header with the columns 'word' and 'text'"),
        ("word,text\n", "there are no usages"),
        ("", "the file is empty"),
        ('{"word": "bank", "text": "a bank"}\n{"word": \n', "line 2: this is not valid JSON"),
    ],
)
def test_errors_name_the_line_and_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        load(write("usages.csv", content), language="en")


def test_a_usage_without_its_word_is_kept_and_reported(caplog):
    assert targets(load(write("usages.csv", "word,text\nbank,A bank.\nbank,Nothing here.\n"), language="en")) == [
        "bank",
        "",
    ]
    assert "not in the text" in caplog.text and "usages.csv, line 3" in caplog.text


def test_a_stray_byte_does_not_garble_the_file():
    content = JAPANESE.read_bytes()
    with pytest.raises(InputError, match=r"line \d+: the file is read as utf-8"):
        load(write("usages.tsv", content[:700] + b"\xff" + content[700:]))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_file_that_starts_in_plain_ascii(monkeypatch, encoding):
    monkeypatch.setattr(sources, "SAMPLE_BYTES", 2000)
    rows = [f"nf_{1800 + n}_{n * 7919}.txt-{n}\tbank\tbank" for n in range(200)] + ["last\tbank\tCafé bank"]
    assert summary(write("usages.tsv", "\r\n".join(["id\tword\ttext", *rows]).encode(encoding)))[-1][1] == "Café bank"
