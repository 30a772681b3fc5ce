"""The language of each word, and the text that belongs to it, where the inputs mix languages."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from senseweave.base.errors import InputError
from senseweave.base.feedback import log
from senseweave.text.language import HAN, SCRIPT_WEIGHTS, script_of
from senseweave.text.mixture import Mixture, pieces
from senseweave.text.records import Document, GivenToken, Record
from senseweave.text.targets import split_pos

Documents = Callable[[], Iterable[Document]]
# A word belongs to a second language too if that has this share of its lines. Less may be lines that were misjudged.
SECOND_SHARE = 0.2
SHORTEST_JUDGED = 25


def wording(document: Document) -> str:
    return unicodedata.normalize("NFC", document.text) or "\n".join(map(_sentence_wording, document.sentences))


def row_languages(records: Sequence[Record]) -> list[str]:
    """Each row has the language of its word's other rows, unless many of those are in another."""
    mixture = Mixture.of(record.text[:600].replace("\n", " ") for record in records)
    if len(mixture.languages) == 1:
        return [mixture.main] * len(records)
    judged = [mixture.language_of(record.text) for record in records]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record, language in zip(records, judged, strict=True):
        counts[record.word][language] += 1
    of_word = {word: _substantial(own, least=3) for word, own in counts.items()}
    return [
        language if language in of_word[record.word] else of_word[record.word][0]
        for record, language in zip(records, judged, strict=True)
    ]


def word_languages(words: Sequence[str], mixture: Mixture, documents: Documents) -> dict[str, list[str]]:
    """The words under the language of the lines in which they occur."""
    main_script, main_languages = next(iter(mixture.by_script.items()))
    spellings = {word: split_pos(word)[0].replace("_", " ") for word in words}
    plain = [word for word in words if len(main_languages) == 1 and script_of(spellings[word]) in (main_script, "")]
    counts = _occurrences({word: spellings[word] for word in words if word not in plain}, mixture, documents)
    chosen = dict.fromkeys(plain, mixture.main)
    for word, own in counts.items():
        first, *others = _substantial(own, least=1)
        for other in others:
            if any(first in rivals and other in rivals for rivals in mixture.by_script.values()):
                raise InputError(
                    f"the corpus mixes languages, and '{word}' occurs in both '{first}' ({own[first]:,} lines) and "
                    f"'{other}' ({own[other]:,}). Pass --lang {first} or --lang {other} to study it in one."
                )
        # The main language's index keeps all text in other scripts, so nothing is lost by choosing it.
        chosen[word] = mixture.main if mixture.main in others else first
    groups: dict[str, list[str]] = defaultdict(list)
    for word in words:  # those that seem to be absent go with the others
        groups[chosen.get(word) or min(chosen.values(), default=mixture.main)].append(word)
    return dict(groups) or {mixture.main: []}


def in_language(documents: Documents, mixture: Mixture, language: str) -> Documents | None:
    """The documents without their text in other languages, or None if nothing need be left out.

    Lines in another script stay, since no word can be mistaken there. Every document keeps its place, if empty.
    """
    if (found := mixture.find(language)) is None:
        return None
    script, own = found
    rivals = mixture.by_script[script]
    if len(rivals) == 1 and own == mixture.main:
        return None
    if others := ", ".join(f"'{other}'" for other in rivals if other != own):
        log.warning("The corpus mixes languages. Its text in '%s' is searched, and not that in %s.", language, others)
    else:
        log.info("The corpus mixes languages. Documents that have no line in '%s' are not searched in it.", language)

    def kept() -> Iterator[Document]:
        for document in documents():
            yield _own_part(document, script, own, mixture)

    return kept


def _own_part(document: Document, script: str, language: str, mixture: Mixture) -> Document:
    lines = wording(document).split("\n")
    judged = {line: mixture.language_of(line) for line in lines if script_of(line) == script}
    sizes: Counter[str] = Counter()
    for line, found in judged.items():
        sizes[found] += len(line)
    if not sizes and not any(script_of(piece) == script for piece in pieces(document.text)):
        return replace(document, text="", sentences=())
    usual = max(sorted(sizes), key=sizes.__getitem__, default=language)
    if document.sentences:  # gold tags are numbered by token, so these go or stay whole
        return document if sizes[language] >= SECOND_SHARE * sizes.total() else replace(document, sentences=())

    def is_own(line: str) -> bool:
        if line not in judged:
            return True
        is_long = len(line) * SCRIPT_WEIGHTS.get(script, 1) >= SHORTEST_JUDGED
        return language == (judged[line] if is_long else usual)

    return replace(document, text="\n".join(filter(is_own, lines)))


def _occurrences(spellings: dict[str, str], mixture: Mixture, documents: Documents) -> dict[str, Counter[str]]:
    """In how many lines of each language each word occurs, or failing that its stem."""
    if not spellings or len(mixture.languages) == 1:
        return {}
    patterns = {word: _patterns(spelling) for word, spelling in spellings.items()}
    counts: dict[str, list[Counter[str]]] = {word: [Counter(), Counter()] for word in patterns}
    any_stem = re.compile("|".join(stem.pattern for _, stem in patterns.values()), re.IGNORECASE)
    for document in documents():
        for line in filter(any_stem.search, pieces(wording(document))):
            language = mixture.language_of(line)
            for word, own in patterns.items():
                for pattern, count in zip(own, counts[word], strict=True):
                    if pattern.search(line):
                        count[language] += 1
    return {word: whole or stem for word, (whole, stem) in counts.items() if stem}


def _patterns(spelling: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    first = spelling.split()[0] if spelling.split() else spelling
    if script_of(first) in (HAN, "HANGUL"):
        return re.compile(re.escape(first)), re.compile(re.escape(first[:-1] or first))
    stem = first[: max(3, len(first) - 2)]
    whole = rf"(?<![a-zà-ɏа-я]){re.escape(first)}\w{{0,2}}(?![a-zà-ɏа-я])"
    return re.compile(whole, re.IGNORECASE), re.compile(re.escape(stem), re.IGNORECASE)


def _substantial(counts: Counter[str], least: int) -> list[str]:
    first, *others = sorted(counts, key=lambda language: (-counts[language], language))
    return [first, *(other for other in others if counts[other] >= max(least, SECOND_SHARE * counts.total()))]


def _sentence_wording(sentence: Sequence[GivenToken]) -> str:
    return "".join(token.form.surface + (" " if token.space_after else "") for token in sentence)
