from collections.abc import Iterator
from functools import cached_property

from senseweave import Component, Form, hookimpl, param
from senseweave.toolkit import SpecError

from .spacy_parser import installed_pipelines, load_pipeline, spacy_form
from .unicode_words import UnicodeWords


class Spacy(UnicodeWords):
    """Any installed spaCy pipeline, for every token of every text. On a large corpus this is slow.

    The other analyzers take a `pipeline` too, and show it only the sentences in which a word is in doubt.
    """

    pipeline: str = param("auto", "The name or folder of the pipeline; auto picks one for the language.")

    @classmethod
    def missing_library(cls) -> str:
        return "" if installed_pipelines() else "Run: pip install spacy, and download a pipeline."

    @cached_property
    def cache_key(self) -> str:
        """The index is the pipeline's work, so another version must make a new one."""
        return super().cache_key + installed_pipelines()

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        name = self._pipeline_for(language)
        if not name:
            raise SpecError(f"no spaCy pipeline for '{language}' is installed. Download one, or name it in `pipeline`.")
        pipeline = load_pipeline(name)
        for token in pipeline(sentence, disable=["parser"] if "parser" in pipeline.pipe_names else []):
            if not token.is_space:
                yield token.idx, spacy_form(token)

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        return tuple(form.surface.lower() for _, form in self.tokens(word, language))

    def settled(self, form: Form, parsed: Form, language: str) -> Form:
        return form


@hookimpl
def register_components() -> list[type[Component]]:
    return [Spacy]
