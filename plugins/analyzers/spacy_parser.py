"""A spaCy pipeline as the parser of a quicker analyzer, whose tokens it leaves where they are."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from senseweave import Analyzer, Form, param
from senseweave.toolkit import AnalyzedText, Parser, SpecError

SIZES = ("lg", "md", "sm")  # the best first; a transformer is too slow to be chosen unasked
SPACY_CODES = {"no": "nb"}
# The languages for which spaCy publishes pipelines.
PUBLISHED = {
    "ca", "da", "de", "el", "en", "es", "fi", "fr", "hr", "it", "lt", "mk", "nb", "nl", "pl", "pt", "ro", "ru", "sl",
    "sv", "uk",
}  # fmt: skip


class ParsedBySpacy(Analyzer):
    pipeline: str = param(
        "auto", "The name or folder of the spaCy pipeline that checks doubtful sentences; auto picks one, none never."
    )
    max_sentences: int = param(5000, "How many sentences the pipeline may check to find one word.", ge=1)

    def settled(self, form: Form, parsed: Form, language: str) -> Form:
        """What a token is, given this analyzer's opinion and the pipeline's."""
        return form

    def parser(self, language: str) -> Parser | None:
        name = self._pipeline_for(language)
        return Parser(f"{name} {_version(name)}", self.max_sentences) if name else None

    def parse(self, sentences: Sequence[AnalyzedText], language: str) -> Iterator[AnalyzedText]:
        # Pipelines make a token of any white space other than one plain space.
        texts = ["".join(" " if character.isspace() else character for character in each.text) for each in sentences]
        parses = load_pipeline(self._pipeline_for(language)).pipe(texts, batch_size=64)
        for sentence, tokens in zip(sentences, parses, strict=True):
            yield self._aligned(sentence, [token for token in tokens if not token.is_space], language)

    def advice(self, language: str) -> str:
        code = SPACY_CODES.get(language, language)
        if self.pipeline != "auto" or code not in PUBLISHED or self._pipeline_for(language):
            return ""
        name = f"{code}_core_{'web' if code == 'en' else 'news'}_md"
        return (
            "Without a tagger from spaCy, a word may be missed or mistaken where another is spelt like it, or where "
            f"its parts stand apart. To find more, run: pip install spacy && python -m spacy download {name}"
        )

    def _pipeline_for(self, language: str) -> str:
        if self.pipeline != "auto":
            return "" if self.pipeline == "none" else self.pipeline
        return _best_pipeline(SPACY_CODES.get(language, language))

    def _aligned(self, sentence: AnalyzedText, tokens: list[Any], language: str) -> AnalyzedText:
        """Where the pipeline has one token for several of ours, the last that is a word stands for it."""
        starts, forms = sentence.starts.tolist(), list(sentence.forms)
        covered, own = {}, {}
        for token in tokens:
            first = max(0, bisect.bisect_right(starts, token.idx) - 1)
            covered[token.i] = range(first, max(first + 1, bisect.bisect_left(starts, token.idx + len(token.text))))
            words = [position for position in covered[token.i] if forms[position].surface[:1].isalnum()]
            own[token.i] = words[-1] if words else first
        dependencies: dict[int, tuple[int, str]] = {}
        for token in tokens:
            position = own[token.i]
            if sentence.end(position) == token.idx + len(token.text) and token.pos_:
                is_whole = token.text == forms[position].surface
                parsed = spacy_form(token) if is_whole else forms[position]._replace(pos=token.pos_, tag=token.tag_)
                forms[position] = self.settled(forms[position], parsed, language)
            head = own.get(token.head.i, position)
            if token.dep_ and (head != position or token.head.i == token.i):
                dependencies.setdefault(position, (head - position, "root" if head == position else token.dep_))
                for other in set(covered[token.i]) - {position}:
                    dependencies.setdefault(other, (position - other, "goeswith"))
        return replace(sentence, forms=forms, dependencies=dependencies)


def spacy_form(token: Any) -> Form:
    # A verb with a clitic has several lemmas, as in "levantar él".
    lemma = (token.lemma_.split() or [token.text])[0]
    pos = token.pos_ or ("WORD" if any(map(str.isalpha, token.text)) else "PUNCT")
    return Form(token.text, lemma.lower(), lemma, pos, token.tag_ or pos)


def installed_pipelines() -> str:
    return ", ".join(f"{name} {version}" for name, version in sorted(_installed().items()))


@cache
def load_pipeline(name: str) -> Any:
    _version(name)
    import spacy

    try:
        try:
            return spacy.load(name, exclude=["ner"])
        except ImportError:  # some lemmatizers need a library of their own
            return spacy.load(name, exclude=["ner", "lemmatizer"])
    except (OSError, ValueError, ImportError) as error:
        raise SpecError(
            f"the spaCy pipeline '{name}' does not load ({str(error).splitlines()[0]}). "
            "Install it again, or give the analyzer `pipeline: none`."
        ) from error


@cache
def _installed() -> dict[str, str]:
    """The version of each pipeline, found without importing spaCy, which is slow."""
    if find_spec("spacy") is None:
        return {}
    return {entry.name: entry.dist.version for entry in entry_points(group="spacy_models") if entry.dist}


def _best_pipeline(code: str) -> str:
    own = sorted(name for name in _installed() if name.startswith(f"{code}_core_"))
    return next((name for size in SIZES for name in own if name.endswith(f"_{size}")), "")


def _version(name: str) -> str:
    if name in _installed():
        return _installed()[name]
    if find_spec("spacy") and (meta := Path(name, "meta.json")).is_file():
        return f"of {meta.stat().st_mtime:.0f}"
    raise SpecError(
        f"the spaCy pipeline '{name}' is not installed (installed: {installed_pipelines() or 'none'}). "
        f"Run: pip install spacy && python -m spacy download {name}"
    )
