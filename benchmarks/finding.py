"""Precision and recall of finding words in raw text, against the lemmas and tags of UD treebanks (dev files).

Each set of words is looked for in the treebank's plain sentences, without a spaCy pipeline and with any that is
installed. A hit is right if it overlaps a token that the treebank gives that lemma and part of speech.
"""

import argparse
import logging
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from timing import data

import senseweave
from senseweave.data.collection import Collection
from senseweave.data.settings import DataSettings
from senseweave.text.analyzer import analyzer_for
from senseweave.text.tokens import AnalyzedText

TREEBANKS = {
    "en": "multi/ud/en_ewt-ud-dev.conllu.gz",
    "de": "multi/ud/de_gsd-ud-dev.conllu.gz",
    "ja": "ja/ud-gsd/ja_gsd-ud-dev.conllu",
}
# `bank.n` takes in names, and `have.v` auxiliaries.
CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v"}
GRAMMATICAL = {"be", "have", "do", "will", "can", "sein", "haben", "werden", "為る", "居る", "有る"}
LEAST_OCCURRENCES = 2


class Gold(NamedTuple):
    lemma: str
    pos: str
    particle: str
    sentence: str
    start: int
    end: int


def gold_tokens(text: AnalyzedText, language: str) -> Iterator[Gold]:
    for position, form in enumerate(text.forms):
        sentence = text.sentences_around(range(position, position + 1))
        first = int(text.starts[sentence.start])
        child = next((child for child in text.children(position) if text.relation(child) == "compound:prt"), None)
        particle = text.forms[child].surface.lower() if child and form.pos == "VERB" else ""
        lemma = form.base.lower()
        if language == "de":
            lemma = particle + form.base.removeprefix(particle)
        if language == "ja" and form.tag.startswith(("接頭辞", "接尾辞")):  # UD calls these nouns
            continue
        if language == "ja" and form.pos == "VERB" and form.tag.startswith("名詞"):
            lemma += "する"
        span = int(text.starts[position]) - first, text.end(position) - first
        yield Gold(lemma, form.pos, particle, text.text[first : text.end(sentence[-1])], *span)


def word_sets(tokens: list[Gold], language: str) -> dict[str, dict[str, list[Gold]]]:
    """Under each set's name: the tokens that each word should find."""
    counts = Counter((token.lemma, token.pos) for token in tokens if token.lemma.isalpha())
    by_word, by_lemma, phrasal = defaultdict(list), defaultdict(list), defaultdict(list)
    for token in tokens:
        by_word[f"{token.lemma}.{CLASSES.get(token.pos)}"].append(token)
        by_lemma[token.lemma].append(token)
        if token.particle:
            phrasal[f"{token.lemma} {token.particle}" if language == "en" else token.lemma].append(token)

    def frequent(pos: str) -> list[str]:
        own = (lemma for (lemma, tag), count in counts.items() if tag == pos and count >= LEAST_OCCURRENCES)
        return [lemma for lemma in own if lemma not in GRAMMATICAL]

    nouns, verbs = frequent("NOUN"), frequent("VERB")
    sets = {
        "nouns, as word.n": {f"{noun}.n": by_word[f"{noun}.n"] for noun in nouns},
        "verbs, as word.v": {f"{verb}.v": by_word[f"{verb}.v"] for verb in verbs},
        "nouns and verbs, with no suffix": {word: by_lemma[word] for word in nouns + verbs},
    }
    if language == "en":
        both = [lemma for lemma, pos in counts if pos == "NOUN" and counts[lemma, "VERB"] and lemma not in GRAMMATICAL]
        words = [f"{lemma}.{suffix}" for lemma in both for suffix in "nv"]
        sets["words that are both noun and verb"] = {word: by_word[word] for word in words}
        sets["phrasal verbs"] = dict(phrasal)
    if language == "de":
        sets["separable verbs"] = {word: by_lemma[word] for word in phrasal}
    return sets


def measure(language: str, folder: Path, pipelines: list[str], show_errors: bool) -> None:
    runtime = senseweave.Runtime(jobs=1)
    corpus = Collection(DataSettings(path=[data(TREEBANKS[language])], language=language), runtime).recipe.open()
    texts = corpus.texts(range(len(corpus.entries))).values()
    tokens = list(dict.fromkeys(token for text in texts for token in gold_tokens(text, language)))
    sentences = list(dict.fromkeys(token.sentence for token in tokens))
    for number, sentence in enumerate(sentences):
        (folder / f"{number}.txt").write_text(sentence, encoding="utf-8")
    sets = word_sets(tokens, language)
    for pipeline in pipelines:
        analyzer = analyzer_for(language).model_copy(update={"pipeline": pipeline})
        parser = analyzer.parser(language)
        if pipeline == "auto" and parser is None:
            continue
        words = sorted({word for expected in sets.values() for word in expected})
        settings = DataSettings(path=[folder], language=language, analyzer=analyzer, words=words)
        found = defaultdict(list)
        for word in Collection(settings, runtime).dataset().words:
            for record, usage in zip(word.records, word.usages, strict=True):
                found[word.name].append((sentences[int(Path(record.document).stem)], usage.start, usage.end))
        for name, expected in sets.items():
            precision, recall = score(expected, found, show_errors)
            print(
                f"{language}  {parser.name if parser else 'no pipeline':<22} {name:<34} {len(expected):5} words"
                f"{sum(map(len, expected.values())):6} tokens  precision {precision:.3f}  recall {recall:.3f}"
                f"  F1 {2 * precision * recall / (precision + recall):.3f}",
                flush=True,
            )


def score(
    expected: dict[str, list[Gold]], found: dict[str, list[tuple[str, int, int]]], show_errors: bool
) -> tuple[float, float]:
    right = hits = wanted = 0
    for word, tokens in expected.items():
        missed = [(token.sentence, token.start, token.end) for token in tokens]
        wrong = []
        for sentence, start, end in found[word]:
            same = next((gold for gold in missed if gold[0] == sentence and gold[1] < end and start < gold[2]), None)
            if same:
                missed.remove(same)
            else:
                wrong.append((sentence, start, end))
        right, hits, wanted = right + len(tokens) - len(missed), hits + len(found[word]), wanted + len(tokens)
        for label, errors in (("missed", missed), ("wrong", wrong)) if show_errors else ():
            for text, start, end in errors:
                print(f"  {label} {word}: {text[max(0, start - 30) : start]}[{text[start:end]}]{text[end : end + 50]}")
    return right / hits, right / wanted


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--language", action="append", choices=TREEBANKS)
    options.add_argument("--pipeline", action="append", help="a spaCy pipeline, auto or none")
    options.add_argument("--errors", action="store_true", help="list what is missed or wrong")
    given = options.parse_args()
    logging.getLogger("senseweave").setLevel(logging.ERROR)
    for code in given.language or TREEBANKS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(code, Path(scratch), given.pipeline or ["none", "auto"], given.errors)
