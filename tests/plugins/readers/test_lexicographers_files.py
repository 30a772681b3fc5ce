import gzip
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from helpers import ROOT, listed, load, targets, write

from senseweave.base import limits
from senseweave.base.cache import Cache
from senseweave.data.inputs import Inputs
from senseweave.toolkit import InputError

CASES = ROOT / "tests/cases/formats"
FIRST = "She opened an account at the bank on Monday morning."


def records(path, **data):
    return [record for record, _ in listed(load(path, **data))]


def documents(name, content=None):
    return list(Inputs([write(name, content) if content else name], Cache.default()).documents())


@pytest.mark.parametrize("name", ["ske.vert", "film.srt", "tei.xml", "html", "text.docx", "corpus.parquet"])
def test_each_corpus_format_gives_the_same_sentences(name):
    found = records(CASES / name, words=["bank"])
    assert (len(found), found[0].text) == (13, FIRST)
    assert {r.text for r in found} == {r.text for r in records(CASES / "usages.xlsx")}


@pytest.mark.parametrize("words", [[], ["bank"]])
@pytest.mark.parametrize("name", ["antconc.txt", "ske-kwic.csv", "usages.xlsx"])
def test_a_row_is_a_usage(name, words):
    dataset = load(CASES / name, words=words)
    assert [(word.name, len(word.usages)) for word in dataset.words] == [("bank", 12)]
    assert (listed(dataset)[0][0].text, set(targets(dataset))) == (FIRST, {"bank", "banks"})


@pytest.mark.parametrize(("unit", "sentence"), [("|", "#"), ("/", ";"), ("", "#")])
def test_chunagon(unit, sentence):
    header, body = (CASES / "chunagon-sjis.txt").read_text("cp932").split("\n", 1)
    path = write("kwic.txt", f"{header}\n" + body.replace("|", unit).replace("#", sentence), "cp932")
    found = records(path, words=["甘い"])
    assert (len(found), found[1].text, found[1].start, found[1].extra["出版年"]) == (
        8,
        "砂糖を入れて甘く煮る。",
        6,
        "2001",
    )


def test_hits_are_grouped_by_their_dictionary_form(caplog):
    rows = "Left,KWIC,Right\nWe,see,it .\nThey,saw,it .\nI,see,you .\nShe,gave up,hope .\nHe,gives up,.\n"
    assert [record.word for record in records(write("a.csv", rows))] == ["see"] * 3 + ["give up"] * 2
    assert "see (3), give up (2)" in caplog.text


def test_a_concordance_that_lacks_a_column_is_not_prose():
    with pytest.raises(InputError, match="a concordance needs"):
        records(write("a.txt", "File\tHit\tRight Context\na.txt\tbank\tshut.\n"), words=["bank"])


def test_a_vertical_files_lemmas_and_attributes():
    record, usage = listed(load(CASES / "ske.vert", words=["bank.n"]))[0]
    assert (record.document, record.extra, usage.target.tag) == ("d1", {"title": "Test", "year": "2020"}, "NN")


@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (0,)])
def test_vertical_columns_in_any_order(order):
    tokens = ["Mice NNS mouse", "&amp; CC &amp;", "rats NNS rat", "chased VVD chase", "cats NNS cat", ". SENT ."]
    lines = ["\t".join(token.split()[column] for column in order) for token in tokens]
    path = write("a.txt", "\n".join(["<text id=a genre='tale'>", *lines, *lines, "</text>"]))
    assert [(r.text, r.extra) for r in records(path, words=["mouse"], language="en")] == [("Mice & rats chased cats .", {"genre": "tale"})] * 2  # fmt: skip


def test_html_is_read_as_a_browser_shows_it():
    page = "<title>T</title><p>A b<i>an</i>k\nshut.<br>It<!-- x --> did.<ul><li>one<li>two</ul><p hidden>no</p>"
    page += "<div>" * 400 + "<ruby>荷<rt>に</rt></ruby>を\n積む</body></html><p>late"
    assert [(d.title, d.text) for d in documents("a.html", page)] == [
        ("T", "A bank shut.\nIt did.\none\ntwo\n荷を積む\nlate")
    ]


def test_tei_gives_the_edited_text_of_each_document():
    header = '<teiHeader><titleStmt><title>Bank</title><author>Ann</author></titleStmt><sourceDesc><date when="1900"/></sourceDesc></teiHeader>'
    body = (
        '<p>The <choice> <sic>bnak</sic> <corr>bank</corr> </choice><note>A note.</note> was <del>not </del>clo-\n<lb break="no"/>sed.</p>'
        "<s><w>It</w><w>was</w><pc>.</pc></s>"
    )
    corpus = f'<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">{f"<TEI>{header}<text><body>{body}</body></text></TEI>" * 2}</teiCorpus>'
    assert [d.text for d in documents("a.xml", corpus)] == ["The bank was closed.\nIt was.\nA note."] * 2
    assert records("a.xml", words=["bank"])[0].extra == {"title": "Bank", "date": "1900", "author": "Ann"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The bank</i>\n\n2\n00:00:02,100 --> 00:00:03,000\nshut\n- Q & A\n\n3\n00:00:09,000 --> 00:00:10,000\n1999\n"),
        ("a.vtt", "WEBVTT\n\none\n00:01.000 --> 00:02.000 align:start\n<v Ann>The <00:01.500><c.red>bank</c>\n\nNOTE a bank\n\ntwo\n00:02.100 --> 00:03.000\nshut\n- Q &amp; A\n\n00:09.000 --> 00:10.000\n1999\n"),
        ("a.ass", "[Script Info]\nScriptType: v4.00+\n\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}The bank\\Nshut\\N- Q & A\nComment: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,a bank\nDialogue: 0,0:00:09.00,0:00:10.00,Default,,0,0,0,,1999\n"),
    ],
)  # fmt: skip
def test_subtitles(name, content):
    assert [document.text for document in documents(name, content)] == ["The bank shut\nQ & A\n1999"]


def test_word_tables_and_tracked_changes():
    file = docx.Document()
    paragraph = file.add_paragraph("The ")._p
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>shop</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>bank</w:t></w:r></w:ins>"))
    file.add_table(1, 2).cell(0, 1).text = "A cell"
    file.save("a.docx")
    assert [document.text for document in documents("a.docx")] == ["The bank\nA cell"]


def test_every_sheet_is_read_or_named_and_numbers_are_as_shown(caplog):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for name, number in (("one", 7), ("two", 7.1)):
        sheet = book.create_sheet(name)
        for row in (["My usages"], ["ID", "Word", "Text", "start", "end"], [number, "bank", "A bank.", 2, 6.0]):
            sheet.append(row)
    book["one"]["A3"].number_format = "000"
    book.save("a.xlsx")
    assert [(r.id, r.place) for r in records("a.xlsx")] == [("007", "a.xlsx, sheet one, line 3"), ("7.1", "a.xlsx, sheet two, line 3")]  # fmt: skip
    assert "a.xlsx, sheet Sheet: not read" in caplog.text


@pytest.mark.parametrize("name", ["a.parquet", "[a]*.parquet", "word=other/a.parquet", "a.parquet.gz", "a.zip"])
def test_parquet_is_read_as_it_is_wherever_it_lies(name):

    import duckdb

    cells = "7 AS id, 'bank' AS word, 'A bank.' AS text, TIMESTAMPTZ '2020-01-02 12:00:00+09' AS at, [1, 2] AS list"
    duckdb.sql(f"SELECT {cells}").write_parquet("made")
    content = Path("made").read_bytes()
    write("ab.parquet", b"a file that the pattern matches")
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("a.parquet", content)
    else:
        write(name, gzip.compress(content) if name.endswith(".gz") else content)
    (record,) = records(name)
    assert (record.id, record.word, record.text) == ("7", "bank", "A bank.")
    assert record.extra == {"at": "2020-01-02 03:00:00+00:00", "list": "[1, 2]"}


@pytest.mark.parametrize("name", ["usages.xlsx", "text.docx", "corpus.parquet"])
def test_a_damaged_file(name):
    with pytest.raises(InputError, match=f"{name}: this cannot be read"):
        load(write(name, (CASES / name).read_bytes()[:-300]), words=["bank"])


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx"])
def test_a_file_that_unpacks_to_far_more(name):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.xml", b"a" * (limits.UNPACK_ALLOWANCE + 1))
    with pytest.raises(InputError, match="unpacks to over"):
        load(name, words=["bank"])
