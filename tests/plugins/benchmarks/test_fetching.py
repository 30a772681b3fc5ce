"""Fetching benchmarks from a server on this machine, which SENSEWEAVE_MIRROR puts in place of every publisher."""

import bz2
import gzip
import io
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import yaml
from helpers import ENGLISH, load, read_rows, targets, write

from senseweave import Benchmark, Download, SenseweaveError, get_data, list_data, register, run
from senseweave.data.fetching import checksum


@pytest.fixture(autouse=True)
def requests(tmp_path, monkeypatch):
    """Serves the folder `site`, and lists what was asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            asked.append(self.path)

    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("SENSEWEAVE_MIRROR", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SENSEWEAVE_DATA", str(tmp_path / "data"))
    yield asked
    server.shutdown()
    server.server_close()


def pack(path, members):
    path = write(Path("site", path), b"")
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return
    with tarfile.open(path, f"w:{path.suffix[1:]}") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


@pytest.fixture
def tiny(fresh_registry):
    @register
    class Tiny(Benchmark):
        """Four words."""

        language, licence, citation, path = "en", "CC0", "Nobody 2000.", "en/tiny"
        downloads = (Download("http://127.0.0.1/tiny.zip", {"tables/*.tsv": path}),)

    write("expected/en/tiny/usages.tsv", ENGLISH.read_bytes())
    Tiny.checksum = checksum(Tiny(), Path("expected"))
    pack("tiny/tiny.zip", {"v1/tables/usages.tsv": ENGLISH.read_bytes(), "v1/tool.jar": b"not data"})


def test_a_name_is_fetched_once_and_stays_a_name(tiny, requests, cli, caplog):
    spec = {"data": "tiny", "pipeline": {"views": ["adjacent"]}, "compare": {"seeds": 1}}
    assert "tiny  [en, not fetched]" in cli("data", "list")
    assert run(spec, "out").table() == run(spec, path=ENGLISH).table() == run("out/spec.resolved.yaml").table()
    assert requests == ["/tiny/tiny.zip"] and "Licence: CC0. Cite: Nobody 2000." in caplog.text
    assert yaml.safe_load(Path("out/spec.resolved.yaml").read_text())["data"]["path"] == ["tiny"]
    assert "tiny  [en, verified]" in cli("data", "list", "--check")


def test_a_wrong_or_missing_download_leaves_nothing(tiny, cli):
    pack("tiny/tiny.zip", {"tables/usages.tsv": ENGLISH.read_bytes().replace(b"Monday", b"Friday")})
    assert "nothing was kept" in cli("data", "get", "tiny", fails=True)
    assert "status 404" in cli("data", "get", "wiki-wiki", fails=True)
    assert "Did you mean 'tiny'" in cli("data", "get", "tinny", fails=True)
    assert [path.name for path in Path("data").iterdir() if path.name != ".lock"] == []
    assert "Friday" in Path(cli("data", "get", "tiny", "--no-verify").strip(), "tables/usages.tsv").read_text()


def test_an_archives_own_checksum_is_checked():
    pack("line-hard-serve-interest/senseval.zip", {"senseval/line.pos": b"other"})
    with pytest.raises(SenseweaveError, match="senseval.zip: this file's checksum is not fbcb658b"):
        get_data("line-hard-serve-interest")


def test_the_tatoeba_table_is_built_from_sentences_and_indices(caplog):
    sentences = "7\tjpn\t月に一度、月を見る。\n8\tjpn\t時間がかかった。\n9\tjpn\t三月だ。\n"
    indices = "7\t1\t月(つき)[02] に 一度 月(つき)[01]~ を 見る\n8\t2\t時間 が 掛かる[01]{かかった}\n9\t3\t三 月(がつ)[01] だ\n"
    write("site/tatoeba/jpn_sentences.tsv.bz2", bz2.compress(sentences.encode()))
    pack("tatoeba/jpn_indices.tar.bz2", {"jpn_indices.csv": indices.encode()})
    path = get_data("tatoeba")
    assert [(row["id"], row["sense"]) for row in read_rows(path)] == [("8.3", "1"), ("7.0", "2"), ("7.5", "1")]
    assert targets(load("tatoeba")) == ["かかった", "月", "月"] and "only its latest sentences" in caplog.text


def test_oanc_keeps_its_written_texts():
    members = {
        "OANC-GrAF/data/written_1/journal/slate/1/a.txt": b"A bank.",
        "OANC-GrAF/data/written_1/journal/slate/1/a-s.xml": b"<graph/>",
        "OANC-GrAF/data/spoken/telephone/b.txt": b"uh",
    }
    pack("oanc/OANC_GrAF.zip", members)
    expected = b'{"id": "journal/slate/1/a", "genre": "journal", "text": "A bank."}\n'
    assert gzip.decompress(get_data("oanc").read_bytes()) == expected


def test_the_real_copies_match_their_checksums(real_data, monkeypatch):
    monkeypatch.setenv("SENSEWEAVE_DATA", str(real_data))
    assert {row["state"] for row in list_data(check=True)} <= {"verified", "not fetched"}


def test_real_archives_unpack_to_the_checksums(real_data):
    def under(folder, prefix):
        files = (file for file in (real_data / folder).rglob("*") if file.is_file() and "systems" not in file.parts)
        return {f"{prefix}/{file.relative_to(real_data / folder)}": file.read_bytes() for file in files}

    pack("semeval2010/test_data.tar.gz", under("en/semeval2010/test_data", "test_data"))
    pack("semeval2010/evaluation.zip", under("en/semeval2010/evaluation", "evaluation"))
    pack("semeval2013/semeval-2013-task-13-test-data.zip", under("en/semeval2013", "SemEval-2013-Task-13-test-data"))
    pack("dwug-en/dwug_en.zip", under("en/dwug", "dwug_en"))
    write("site/wiki-wiki/train.csv", (real_data / "multi/russe2018/wiki-wiki/train.csv").read_bytes())
    names = {"semeval2010", "semeval2013", "dwug-en", "wiki-wiki"}
    for name in names:
        get_data(name)
    assert {row["name"] for row in list_data(check=True) if row["state"] == "verified"} == names
    assert load("semeval2013", words=["add.v"]).has_gold
