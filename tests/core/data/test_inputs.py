"""Encodings, and the rule that everything is read or named as not read."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, listed, load, read_rows, write

from senseweave import induce, tag, verbs
from senseweave.toolkit import InputError, SpecError

CASES = ROOT / "tests/cases/reading"


def texts(path, word="bank", **data):
    return [record.text for record, _ in listed(load(path, words=[word], **data))]


def test_turkish_is_detected_and_said_to_be(caplog):
    assert any(text.startswith("Sınıfta") for text in texts(CASES / "turkish-cp1254.txt", "yüz"))
    assert "Read as cp1254: turkish-cp1254.txt" in caplog.text


@pytest.mark.parametrize(
    ("encoding", "word", "text"),
    [
        ("iso8859-2", "zamek", "Śnieg pada, więc książę wziął zamek i pojechał na łąkę."),
        ("cp1257", "bankas", "Ąžuolas auga prie upės, o bankas šiandien uždarytas."),
    ],
)
def test_other_code_pages(encoding, word, text):
    assert texts(write("a.txt", text, encoding), word) == [text]


def test_one_bad_byte_is_refused_with_its_line():
    with pytest.raises(InputError, match="one-bad-byte.txt, line 1: .*utf-8.*--encoding"):
        texts(CASES / "one-bad-byte.txt", "Bank")


def test_a_named_encoding_is_obeyed_whatever_is_cached():
    path = write("a.txt", b"A bank \xe8.")
    assert [texts(path, encoding=name, language="en") for name in ("cp1252", "latin2")] == [
        ["A bank è."],
        ["A bank č."],
    ]
    for name in ("klingon", "hex"):
        with pytest.raises(SpecError, match="unknown encoding"):
            texts(path, encoding=name)


def test_a_japanese_name_in_a_zip_file_and_on_disk():
    assert {record.place for record, _ in listed(load(CASES / "sjis.zip", words=["bank"]))} == {"sjis.zip/銀行.txt"}
    with zipfile.ZipFile(CASES / "sjis.zip") as archive:
        file = write(os.fsdecode("corpus/銀行.txt".encode("cp932")), archive.read(archive.infolist()[0]))
    induce("corpus", "out", words=["bank"], preset={"views": ["adjacent"]})
    assert {row["source"] for row in read_rows("out/assignments.tsv")} == {"corpus/銀行.txt"}
    with pytest.raises(InputError, match="this name is not in UTF-8"):
        texts(file)


@pytest.mark.parametrize(("name", "count"), [("heading.md", 3), ("hashtag.csv", 4)])
def test_no_text_is_taken_for_a_header_or_a_comment(name, count):
    assert len(texts(CASES / name)) == count


@pytest.mark.parametrize("middle", ["Text", "word, text", "| word | text |", "Left, hit, right", "A\ttext", "底本"])
def test_prose_stays_prose(middle):
    assert len(texts(write("a.txt", f"A bank shut.\n\n{middle}\nA bank opened.\nNo bank is left.\n"))) == 3


def test_a_cell_is_not_taken_for_the_header():
    assert len(texts(write("a.csv", "kind,body\nnews,A bank shut.\ntext,A bank opened.\n"))) == 2


def test_lines_that_are_not_rows_are_named_once(caplog):
    assert len(texts(write("a.csv", "My corpus\nid,text\n# to do\n1,A bank.\nid,text\n2,#1 bank.\n"))) == 2
    assert caplog.text.count("above the header: 1.") == caplog.text.count("repeat the header: 3, 5.") == 1


def test_word_vectors_are_not_text():
    with pytest.raises(InputError, match="this is not running text"):
        texts(CASES / "vectors.txt")


def test_linked_folders_are_read_once_and_changes_in_them_are_seen(caplog):
    write("corpus/a.txt", "A bank shut.")
    write("elsewhere/b.txt", "A bank opened.")
    for link, target in (("corpus/more", "elsewhere"), ("elsewhere/back", "corpus"), ("corpus/gone.txt", "nowhere")):
        Path(link).symlink_to(Path(target).absolute())
    assert texts("corpus") == ["A bank shut.", "A bank opened."]
    assert "broken links, pipes or devices: corpus/gone.txt" in caplog.text and "corpus/more/back" in caplog.text
    write("elsewhere/b.txt", "A bank moved.")
    assert texts("corpus") == ["A bank shut.", "A bank moved."]


def test_every_file_that_is_not_read_is_named(caplog, monkeypatch):
    names = ["LICENSE.txt", ".notes.txt", "scan.pdf", "locked/b.txt", "usages.tsv"]
    for name in [*names, "a.txt", "b.txt"]:
        write(f"corpus/{name}", "word\ttext\nbank\tMy bank.\n" if name.endswith(".tsv") else "A bank shut.")
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "locked")  # root may read anything
    assert texts("corpus") == ["A bank shut."] * 2
    assert [name for name in names if f"corpus/{name.partition('/')[0]}" not in caplog.text] == []


def test_a_table_never_displaces_a_corpus():
    write("corpus/a.txt", "A bank shut.")
    table = write("usages.tsv", "word\ttext\nbank\tMy bank.\n")
    with pytest.raises(InputError, match="Give it as the background"):
        texts([table, "corpus"])
    shutil.copy(table, "corpus")
    with pytest.raises(InputError, match="holds both a corpus .* and usages"):
        texts("corpus")


@pytest.mark.parametrize("has_manifest", [True, False])
@pytest.mark.parametrize("out", ["corpus/out", "corpus"])
def test_an_earlier_result_is_not_input(out, has_manifest, caplog):
    write("corpus/a.txt", "A bank shut. A bank opened.")
    induce("corpus", out, words=["bank"], preset={"views": ["adjacent"]})
    if not has_manifest:
        Path(out, ".senseweave-files.json").unlink()
    assert texts("corpus") == ["A bank shut.", "A bank opened."]
    assert f"earlier result: {out}/assignments.tsv" in caplog.text


def test_a_pipe_is_refused_for_what_it_is(cli):
    os.mkfifo("pipe")
    for arguments in (("induce", "pipe", "--preset", "classic", "--out", "out"), ("score", "pipe", "pipe")):
        assert "piped input" in cli(*arguments, fails=True)


def test_tag_and_verbs_take_an_encoding():
    path = write("a.txt", "The bank \xe8 shut. They load a box. I load a crate.", "latin1")
    induce(path, "out", words=["bank"], language="en", encoding="latin2", preset={"views": ["adjacent"]})
    assert [row["text"] for row in tag("out", path, encoding="latin2").assignments()] == ["The bank č shut."]
    with pytest.raises(InputError, match="read as utf-8"):
        verbs(path, "load", method="classic", encoding="utf-8")
