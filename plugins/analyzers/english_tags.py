"""Penn Treebank tags for English words: each word's commonest tag, then corrections from its neighbours."""

import importlib.util
import sys
import threading
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.abc import MetaPathFinder
from pathlib import Path
from typing import Any

from senseweave.toolkit import search_key

UNIVERSAL = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "MD": "AUX", "CD": "NUM", "CC": "CCONJ",
    "DT": "DET", "PD": "DET", "WD": "DET", "PR": "PRON", "WP": "PRON", "EX": "PRON", "WR": "SCONJ", "IN": "ADP",
    "RP": "ADP", "TO": "PART", "PO": "PART", "UH": "INTJ", "SY": "SYM",
}  # fmt: skip
SUBJECTS = {"i", "we", "they", "you", "he", "she", "who"}
ARTICLES = {"the", "a", "an", "no", "every", "another", "my", "your", "his", "its", "our", "their"}
OBJECT_TAGS = {"DT", "PRP", "PRP$", "RP", "WP", "WRB"}
BEFORE_VERB = {"n't", "do", "does", "did", "please"}
BEFORE_CLAUSE = {"that", "because", "if", "while", "although", "though", "whether", "as", "since", "than", "so"}


@cache
def universal_pos(tag: str) -> str:
    return UNIVERSAL.get(tag[:3]) or UNIVERSAL.get(tag[:2]) or ("X" if tag.isalpha() else "PUNCT")


@lru_cache(maxsize=500_000)
def dictionary_lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The lemmas of a lower-case word, for each part of speech that it can have."""
    return dict(_lemminflect().getAllLemmas(word))


def inflections(word: str) -> list[str]:
    return [form for forms in _lemminflect().getAllInflections(word).values() for form in forms]


def listed_forms(lemmas: Collection[str]) -> set[str]:
    """The words that LemmInflect's or simplemma's lists give one of these lemmas, in lower case."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    general = DEFAULT_DICTIONARY_FACTORY.get_dictionary("en").items()
    found = {word.lower() for word, lemma in general if _folded(lemma) in lemmas}
    lemmatizer = _lemminflect().Lemmatizer()
    for table in (lemmatizer._getLemmaDict(), lemmatizer._getOverridesDict()):
        found.update(
            word
            for word, by_pos in table.items()
            for own in by_pos.values()
            for lemma in own
            if _folded(lemma) in lemmas
        )
    return found


def _folded(lemma: str) -> str:
    return lemma.lower() if lemma.isascii() else search_key(lemma)


@cache
def pattern_tagger() -> tuple[Any, Any]:
    """The lexicon and the parser of `textblob.en`. Importing that loads NLTK, which takes two seconds and is unused."""
    package = importlib.util.find_spec("textblob")
    assert package and package.origin
    folder = Path(package.origin).parent
    spec = importlib.util.spec_from_file_location("textblob_text", folder / "_text.py")
    assert spec and spec.loader
    spec.loader.exec_module(pattern := importlib.util.module_from_spec(spec))
    lexicon = pattern.Lexicon(path=str(folder / "en" / "en-lexicon.txt"), language="en")
    return lexicon, pattern.Parser(lexicon=lexicon, default=("NN", "NNP", "CD"), language="en")


@cache
def _lemminflect() -> Any:
    """LemmInflect imports spaCy if it can, and so torch, only to add hooks. That would cost every run seconds."""

    class NoSpacy(MetaPathFinder):
        def find_spec(self, name: str, path: object, target: object = None) -> None:
            if name == "spacy" and threading.get_ident() == importer:
                raise ImportError(name)

    importer, finder = threading.get_ident(), NoSpacy()
    sys.meta_path.insert(0, finder)
    try:
        import lemminflect
    finally:
        sys.meta_path.remove(finder)
    return lemminflect


def tag_words(words: list[str]) -> list[str]:
    opening = next((position for position, word in enumerate(words) if word[0].isalnum()), 0)
    tags = [_commonest_tag(word, position == opening) for position, word in enumerate(words)]
    lowered = [word.lower() for word in words]
    for position in range(1, len(words)):
        tag, before = tags[position], position - 1
        if tag in ("NN", "NNS", "JJ"):
            if tags[before] == "RB" and before and lowered[before] != "n't":
                before -= 1
            following = tags[position + 1] if position + 1 < len(tags) else ""
            tags[position] = _as_verb(lowered[position], tag, lowered[before], tags[before], following)
        elif tag in ("VBD", "VBN") and _is_infinitive(lowered[position], lowered[before], tags[before]):
            tags[position] = "VB"
        elif tag[:2] == "VB":
            tags[position] = _as_noun(lowered[position], tag, lowered[before], tags[before])
        elif lowered[position] == "'s" and tags[before] in ("PRP", "DT", "WP", "EX", "IN"):
            tags[position] = "VBZ"
    return tags


def _as_verb(word: str, tag: str, before: str, tag_before: str, tag_after: str) -> str:
    if tag != "NNS" and (tag_before == "MD" or before in BEFORE_VERB or (before == "to" and tag_after in OBJECT_TAGS)):
        verb = "VB"
    elif before in SUBJECTS and (tag != "JJ" or before != "you") or (tag == "NNS" and before in ("it", "which")):
        verb = "VBZ" if tag == "NNS" else "VBP"
    elif tag == "NNS" and tag_before in ("NN", "NNP") and tag_after in ("DT", "PRP$"):
        verb = "VBZ"
    else:
        return tag
    return verb if "VERB" in dictionary_lemmas(word) else tag


def _is_infinitive(word: str, before: str, tag_before: str) -> bool:
    """Whether what looks like one verb's past is another's plain form, as in "to found" and "will saw"."""
    expects_one = tag_before == "MD" or before in ("to", "please", "do", "does", "did")
    lemmas = dictionary_lemmas(word).get("VERB", ())
    return expects_one and word in lemmas and len(lemmas) > 1


def _as_noun(word: str, tag: str, before: str, tag_before: str) -> str:
    is_bare = tag in ("VB", "VBP", "VBZ")
    after_modifier = tag_before in ("JJ", "POS") or (tag_before == "IN" and before not in BEFORE_CLAUSE)
    if before in ARTICLES or (is_bare and after_modifier):
        lemmas = dictionary_lemmas(word)
        if "NOUN" in lemmas and "AUX" not in lemmas:
            return "NNS" if tag == "VBZ" else "NN"
    return tag


@lru_cache(maxsize=500_000)
def _commonest_tag(word: str, opens_sentence: bool) -> str:
    """From the Pattern tagger that TextBlob bundles: Brill's lexicon, and suffix rules for other words."""
    lexicon, parser = pattern_tagger()
    if not any(character.isalnum() for character in word):
        return str(lexicon.get(word) or "SYM")
    if (opens_sentence or (word.isupper() and word not in lexicon)) and word != "I" and word.lower() in lexicon:
        word = word.lower()
    return str(parser.find_tags([word])[0][1]).partition("|")[0]
