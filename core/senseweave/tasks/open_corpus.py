"""A corpus that stays open, to be asked for word after word."""

from collections.abc import Sequence
from typing import Any

from senseweave.base.errors import InputError, first_few
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.senses.edits import edited_result
from senseweave.senses.rows import Assignments
from senseweave.spec.spec import SpecLike
from senseweave.tasks.induce import induce_dataset
from senseweave.tasks.induction import Induction
from senseweave.tasks.plan import Plan
from senseweave.tasks.tag import Tagging, tag_collection


class OpenCorpus:
    """A corpus or a usage table that is read and indexed once. Later changes to its files are not seen.

    A large corpus opens before it has an index. Words are looked for in its raw text until another process has
    built one. With `Runtime(jobs=1)` there is no other process, and `index` builds it.

    `preset` and the other keywords are as for `induce`.
    """

    def __init__(
        self, path: Paths, *, preset: SpecLike | None = None, runtime: Runtime | None = None, **data: Any
    ) -> None:
        self._runtime = runtime or Runtime()
        self._plan = Plan.make(preset, {"path": path, **data})
        self._collection = Collection(self._plan.data, self._runtime, defers_index=True)
        self._collection.open()
        if self._collection.lacks_index and self._runtime.jobs != 1:
            self._collection.recipe.build_aside()

    @property
    def language(self) -> str:
        return self._collection.language

    @property
    def is_indexed(self) -> bool:
        return not self._collection.lacks_index

    def index(self) -> None:
        """Finish the index now. The same usages are found with it, but sooner."""
        if self._collection.lacks_index:
            self._collection.recipe.open()

    def usages(self, *words: str) -> list[dict[str, Any]]:
        """The concordance: a row for each usage, in the order of the input."""
        return list(Assignments(self._dataset(words), (), lambda word, usage: {}))

    def senses(self, *words: str) -> Induction:
        """What `induce` gives for these words."""
        self._index_if_needed()
        return induce_dataset(self._dataset(words), self._plan, self._runtime)

    def tag(self, result: Induction | StrPath, *words: str) -> Tagging:
        """Put the usages here into the senses of a result or its folder. By default, those of all its words."""
        saved = result.saved if isinstance(result, Induction) else edited_result(result)
        if saved.language != self.language:
            raise InputError(f"the result is in language '{saved.language}', but this corpus is in '{self.language}'.")
        self._index_if_needed()
        return tag_collection(saved, self._collection, words)

    def __repr__(self) -> str:
        return f"OpenCorpus({first_few(self._plan.data.path)}, language {self.language})"

    def _index_if_needed(self) -> None:
        if self._plan.data.full_index is not False:
            self.index()

    def _dataset(self, words: Sequence[str]) -> Dataset:
        if not words:
            return self._collection.dataset()
        return self._collection.dataset(words=list(words), words_file=None)
