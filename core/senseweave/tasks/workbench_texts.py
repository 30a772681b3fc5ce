"""The text behind a workbench's lines: from the corpus while that is there, and otherwise from the result."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from senseweave.base.errors import InputError, SpecError
from senseweave.base.runtime import Paths, Runtime
from senseweave.data.from_table import table_usages
from senseweave.models.background import Background
from senseweave.senses.coordinates import Coordinates
from senseweave.senses.entry import SAVED_CONTEXT
from senseweave.senses.lines import FoundLines, Line, content_key, lines_of
from senseweave.senses.saved import SavedResult
from senseweave.senses.tagging import result_background, saved_record, word_pipeline
from senseweave.spec.spec import SpecLike
from senseweave.tasks.induction import Induction
from senseweave.tasks.result_folder import ResultFolder
from senseweave.tasks.word_source import WordSource, preset_of, settings_of
from senseweave.text.usage import Usage

T = TypeVar("T")
REMEMBERED = 12


@dataclass(frozen=True)
class Concordance:
    lines: list[Line]
    usages: Sequence[Usage]
    background: Background

    def context(self, name: str) -> tuple[str, str, str]:
        for line, usage in zip(self.lines, self.usages, strict=True):
            if line.id == name:
                low, high = usage.reach(SAVED_CONTEXT)
                return _around(line, usage.text[low : usage.start], usage.text[usage.end : high])
        raise SpecError(f"there is no line with the id {name}.")


class Texts:
    def __init__(
        self,
        files: ResultFolder,
        corpus: Paths | None,
        preset: SpecLike | None,
        runtime: Runtime,
        data: Mapping[str, Any],
    ) -> None:
        self._files, self._corpus, self._preset, self._runtime = files, corpus, preset, runtime
        self._data = {name: value for name, value in data.items() if value is not None}
        self._source: WordSource | None = None
        self._remembered: OrderedDict[object, Any] = OrderedDict()
        self.working = threading.RLock()
        """Analyzers and encoders serve one thread at a time."""

    @property
    def has_corpus(self) -> bool:
        return self._corpus is not None or self._source is not None or "path" in self._settings()

    def source(self) -> WordSource:
        with self.working:
            if self._source is None:
                data, saved = self._settings(), self._saved
                if "path" not in data:
                    named = ", ".join(saved.data.get("path", [])) if saved else ""
                    raise InputError(f"the result's corpus is no longer at {named}. Say where it is now.")
                preset = self._preset or (preset_of(saved, data) if saved else None)
                self._source = WordSource(data.pop("path"), preset=preset, runtime=self._runtime, **data)
            return self._source

    def senses(self, word: str, quick_usages: int | None) -> Induction:
        with self.working:
            source, saved = self.source(), self._saved
            if saved and saved.is_of_novel and saved.data.get("dictionary") and "dictionary" not in self._settings():
                raise InputError(f"the result's dictionary is no longer at {saved.data['dictionary']}. Put it back.")
            usual = source.most_usages
            most = quick_usages if quick_usages and quick_usages < (usual or quick_usages + 1) else None
            found = source.senses_of(word, most, as_novel=bool(saved and saved.is_of_novel))
        words = [
            each.model_copy(update={"is_provisional": bool(most) and each.is_capped}) for each in found.saved.words
        ]
        changes = {"words": words, "data": found.saved.data | {"max_usages": usual}}
        return replace(found, saved=found.saved.model_copy(update=changes))

    def concordance(self, word: str) -> Concordance:
        def read() -> Concordance:
            dataset = self.source().dataset_of(word)
            places = dataset.in_input_order()
            records = [dataset.words[w].records[u] for w, u in places]
            return Concordance(lines_of(records), [dataset.words[w].usages[u] for w, u in places], dataset.background)

        return self.remember(word, read)

    def of(self, found: FoundLines) -> Concordance:
        """In the order of the word's lines."""
        return self.remember(found, lambda: self._analyzed(found))

    def coordinates(self, found: FoundLines, saved: SavedResult) -> Coordinates:
        pipeline = word_pipeline(saved, found.word)

        def make() -> Coordinates:
            own = self.of(found)
            return Coordinates(pipeline, own.usages, own.background, np.array(list(found.sampled)))

        return self.remember((found, pipeline.cache_key), make)

    def context(self, found: FoundLines, position: int) -> tuple[str, str, str]:
        line = found.lines[position]
        if usage := found.sampled.get(position):
            return _around(line, usage.before + usage.text[: usage.start], usage.text[usage.end :] + usage.after)
        return self.of(found).context(line.id) if self.has_corpus else ("", line.text, "")

    def remember(self, name: object, make: Callable[[], T]) -> T:
        """What is remembered is given at once, even while another thread works."""
        known: T | None = self._remembered.get(name)
        if known is None:
            with self.working:
                known = self._remembered[name] = self._remembered.get(name) or make()
                while len(self._remembered) > REMEMBERED:
                    self._remembered.popitem(last=False)
        return known

    @property
    def _saved(self) -> SavedResult | None:
        undecided = self._files.undecided
        return undecided.saved if undecided else None

    def _settings(self) -> dict[str, Any]:
        saved = self._saved
        return (settings_of(saved, self._corpus) if saved else {"path": self._corpus}) | self._data

    def _analyzed(self, found: FoundLines) -> Concordance:
        """A line that the corpus no longer has is analyzed from its saved text."""
        usages: list[Usage | None] = [None] * len(found.lines)
        try:
            corpus = self.concordance(found.word.word)
        except (InputError, SpecError):
            background = self._own_background()
        else:
            background, by_content = corpus.background, {}
            for line, usage in zip(corpus.lines, corpus.usages, strict=True):
                key = content_key(line.text, line.start, line.end)
                by_content[key, line.id] = by_content[key, ""] = usage
            for position, (key, line) in enumerate(zip(found.keys, found.lines, strict=True)):
                usages[position] = by_content.get((key, line.id)) or by_content.get((key, ""))
        records = [
            saved_record(found.word, found.sampled[position])
            if position in found.sampled
            else replace(found.records[position], document="")
            for position, usage in enumerate(usages)
            if usage is None
        ]
        others = table_usages(records, background.recipe, quiet=True)
        return Concordance(found.lines, [usage or next(others)[1] for usage in usages], background)

    def _own_background(self) -> Background:
        saved = self._saved
        assert saved
        return result_background(saved, [], self._runtime)


def _around(line: Line, left: str, right: str) -> tuple[str, str, str]:
    """`left` and `right` reach out from the keyword, and may or may not go beyond the line."""
    return left[: max(len(left) - line.start, 0)], line.text, right[len(line.text) - line.end :]
