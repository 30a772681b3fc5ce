"""Which reader reads each file of some inputs, in which encoding, and why the other files are not read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log, progress
from senseweave.base.files.folders import PassOver
from senseweave.base.files.sheets import has_sheets
from senseweave.base.files.sources import Source, sources
from senseweave.data.reader import Reader
from senseweave.data.recognition import recognize

NAMED_FILES = 20
OTHER_PROGRAMS = (".xls", ".ods", ".odt", ".doc", ".rtf", ".pdf", ".epub")


class Survey(NamedTuple):
    readers: dict[str, str]
    """The reader's name, for each file that is read."""
    skipped: dict[str, list[str]]
    """The files that are not read, by the reason."""
    gives_documents: bool
    encodings: dict[str, str | None]


class _Found(NamedTuple):
    slot: str
    name: str
    reader: Reader
    encoding: str | None
    size: int


def numbered_sources(path: Path, number: int, pass_over: PassOver | None = None) -> Iterator[tuple[str, Source]]:
    """The files of the input with this number, each with a slot that no other file has."""
    for position, source in enumerate(sources(path, pass_over)):
        yield f"{number} {position} {source.name}", source


def take_survey(paths: Sequence[Path], candidates: list[Reader], given: Reader | None, encoding: str | None) -> Survey:
    skipped: dict[str, list[str]] = defaultdict(list)

    def pass_over(name: str, reason: str) -> None:
        skipped[reason].append(name)

    kept: list[_Found] = []
    for number, path in enumerate(paths):
        found = []
        for slot, source in progress(numbered_sources(path, number, pass_over), "Reading", unit="files"):
            source = replace(source, known_encoding=encoding)
            if reader := given or recognize(source, source.name, candidates):
                used = None if has_sheets(source) else source.encoding
                found.append(_Found(slot, source.name, reader, used, source.packed_size))
            elif source.alone:
                raise _unrecognized(source)
            elif source.encoding is None or source.head.strip():
                pass_over(source.name, "their format is not known")
        kept += _of_one_kind(path, found, pass_over)
    if not kept:
        reasons = "; ".join(f"{first_few(names)}: {reason}" for reason, names in skipped.items()) or "no files"
        raise InputError(f"{first_few(paths)}: nothing here is in a format that can be read ({reasons}).")
    corpora = [each.name for each in kept if each.reader.gives_documents]
    if 0 < len(corpora) < len(kept):
        raise InputError(f"{corpora[0]}: this is a corpus, but other inputs are usages. Give it as the background.")
    readers = {each.slot: each.reader.name for each in kept}
    return Survey(readers, skipped, bool(corpora), {each.slot: each.encoding for each in kept})


def report(survey: Survey, encoding_was_given: bool) -> None:
    for reason, names in survey.skipped.items():
        log.warning("These files were not read, as %s: %s", reason, first_few(names, NAMED_FILES))
    guessed: dict[str, list[str]] = defaultdict(list)
    for slot, encoding in survey.encodings.items():
        if encoding and not encoding.startswith("utf-8") and not encoding_was_given:
            guessed[encoding].append(slot.split(" ", 2)[2])
    for encoding, names in guessed.items():
        log.warning("Read as %s: %s. If that is wrong, name the encoding with --encoding.", encoding, first_few(names))


def _of_one_kind(path: Path, found: list[_Found], pass_over: PassOver) -> list[_Found]:
    """A folder is a corpus or a set of usage tables, whichever most of its files are.

    Where they are equally many, only a note beside a table, or a benchmark's key, is passed over.
    """
    counts = Counter(each.reader.gives_documents for each in found)
    if found and counts[True] == counts[False] and not _text_is_slight(found):
        corpus, usages = (
            first_few(each.name for each in found if each.reader.gives_documents == kind) for kind in (True, False)
        )
        raise InputError(f"{path}: this holds both a corpus ({corpus}) and usages ({usages}). Name the files to read.")
    is_corpus = counts[True] > counts[False]
    reason = (
        "they hold usages, and most files are a corpus"
        if is_corpus
        else "they are text, and most of the input is usages"
    )
    for each in found:
        if each.reader.gives_documents != is_corpus:
            pass_over(each.name, reason)
    return [each for each in found if each.reader.gives_documents == is_corpus]


def _text_is_slight(found: list[_Found]) -> bool:
    usages = [each for each in found if not each.reader.gives_documents]
    text_size = sum(each.size for each in found if each.reader.gives_documents)
    is_general_table = any(each.reader.priority < 0 for each in usages)
    return sum(each.size for each in usages) >= text_size * (10 if is_general_table else 2)


def _unrecognized(source: Source) -> InputError:
    needs = "A usage table needs a header with the columns 'word' and 'text'"
    if has_sheets(source):
        return source.error(None, f"the columns are not recognized. {needs}, and a corpus one with 'text'.")
    if source.suffix in OTHER_PROGRAMS or source.encoding is None:
        return source.error(None, "this is not a text file. Save it as CSV, plain text, .xlsx or .docx.")
    if not source.head.strip():
        return source.error(None, "the file is empty.")
    if "\0" in source.head:
        return source.error(None, f"this is not text in {source.encoding}. Name its encoding with --encoding.")
    first = source.head.strip().partition("\n")[0][:80]
    return source.error(
        1,
        f"this is not running text, and its format is not recognized. {needs}, but this begins {first!r}. "
        "`senseweave plugins list reader` shows the other formats.",
    )
