import gzip
import io
import tarfile
import zipfile

import pytest
from helpers import ENGLISH, listed, load, load_texts, read_rows, targets, write, write_rows

from senseweave.toolkit import InputError

DOCUMENTS = {
    "a.txt": "The river rose. We left the bank. Rain fell.",
    "sub/b.txt": "Banks lend money.",
    "LICENSE.txt": "No bank.",
}


def as_folder():
    for name, text in DOCUMENTS.items():
        write(
            f"corpus/{name}.gz" if "/" in name else f"corpus/{name}",
            gzip.compress(text.encode()) if "/" in name else text,
        )
    return "corpus"


def as_zip():
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        for name, text in DOCUMENTS.items():
            archive.writestr(f"../{name}", text)
    return "corpus.zip"


def as_tar():
    with tarfile.open("corpus.tar.xz", "w:xz") as archive:
        for name, text in DOCUMENTS.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return "corpus.tar.xz"


@pytest.mark.parametrize("pack", [as_folder, as_zip, as_tar])
def test_corpora_in_folders_and_archives(pack):
    dataset = load(pack(), words=["bank"], language="en")
    assert [record.text for record, _ in listed(dataset)] == ["We left the bank.", "Banks lend money."]
    assert dataset.background.counts().frequency["bank"] == 2


def test_a_usage_is_placed_in_its_document():
    rows = [{"word": "bank", "text": "We left the bank.", "document": "a"}]
    usage = load(write_rows("usages.csv", rows), background=as_folder(), language="en").words[0].usages[0]
    assert [token.lemma for token in usage.content_words(50)] == ["river", "rise", "leave", "rain", "fall"]
    assert [token.surface for token in usage.sentence] == ["We", "left", "the", "."]


def test_a_document_that_the_background_lacks():
    with pytest.raises(InputError, match="line 2: the background has no document '7'"):
        load_texts("bank", ["a bank"], ["river"], document=["7"])


def test_an_absent_word_gets_near_matches():
    with pytest.raises(InputError, match=r"'rivver' does not occur .* Near matches: river \(1\)"):
        load(as_folder(), words=["rivver"], language="en")


def test_the_sample_ignores_row_order_and_follows_the_seed():
    def sampled(path, seed):
        return [
            (record.id, record.text) for word in load(path, max_usages=5, seed=seed).words for record in word.records
        ]

    backwards = write_rows("backwards.csv", read_rows(ENGLISH)[::-1])
    assert sampled(ENGLISH, 0) == sampled(backwards, 0) != sampled(ENGLISH, 1)
    assert len(sampled(ENGLISH, 0)) == 20


def test_repeated_rows_are_all_kept():
    dataset = load_texts("bank", ["a bank"] * 3)
    assert len({record.id for record in dataset.words[0].records}) == len(targets(dataset)) == 3


def test_a_truncated_file():
    with pytest.raises(InputError, match="usages.tsv.gz: this cannot be read"):
        load(write("usages.tsv.gz", gzip.compress(ENGLISH.read_bytes())[:-200]))
