import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import Adapter, Floats, Marked, Precision

T = TypeVar("T")

SHIPPED = Path(__file__).parents[1] / "adapters"
# Among only a few words, even the nearest is no synonym.
FEWEST_CANDIDATES, MOST_CANDIDATES = 200, 2000
SYNONYMS = 5


class Trained(View):
    """The target's vector in an encoder that was trained on sense labels. Needs the neural extra."""

    adapter: Path | None = param(
        None, "A folder from `senseweave train`. By default, the shipped one for the language."
    )
    window: int = param(22, "Tokens of context on each side.", ge=0)
    centre: float = param(0.0, "Subtract this share of the word's mean vector, which brings out contrasts.", ge=0, le=1)
    precision: Precision = param("auto", "auto rounds to int8 or bfloat16 where that is quicker.")

    def vectors(self, usages: Sequence[Usage], background: Background) -> Floats:
        vectors = np.array(self._encoded(usages, background))
        return np.asarray(vectors - self.centre * vectors.mean(axis=0))

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        for start in range(0, len(usages), 50_000):
            self._encoded(usages[start : start + 50_000], background)

    def rough_vectors(self, usages: Sequence[Usage], background: Background) -> Floats | None:
        return self.adapter_for(background.language).rough_vectors(self._texts(usages))

    def gloss_vectors(self, glosses: Sequence[str], background: Background) -> Floats:
        """Each lies near the usages of the sense that it describes."""
        name = [self.adapter_for(background.language).identity, "glosses"]
        encode = partial(self._run, Adapter.gloss_vectors, background.language)
        return np.array(background.cache.rows(name, glosses, encode, "Encoding glosses", spread=True))

    def near_synonyms(self, usages: Sequence[Usage], background: Background) -> list[str]:
        """The corpus's frequent words that, read as glosses, describe these usages best."""
        parts = Counter(usage.target.pos for usage in usages)
        pos = max(sorted(parts), key=parts.__getitem__)
        name = f"synonyms {self.adapter_for(background.language).identity} {pos} {background.recipe.may_estimate}"
        words, vectors = background.remember(name, lambda: self._candidates(pos, background))
        if not words:
            return []
        likeness = (vectors @ np.mean(self._encoded(usages, background), axis=0)).round(4)
        ranked = [words[number] for number in np.argsort(-likeness, kind="stable")[: 4 * SYNONYMS]]
        own = {usage.target.lemma for usage in usages} | {usages[0].word.lower()}
        others = [word for word in ranked if not any(form in word for form in own)]
        # A Japanese or Russian corpus has English words too, which the encoder finds just as near.
        is_latin = _is_latin(usages[0].word)
        return [word for word in others if _is_latin(word) == is_latin][:SYNONYMS]

    def models(self, language: str) -> dict[str, str]:
        return self.adapter_for(language).provenance

    def adapter_for(self, language: str) -> Adapter:
        folder = self.adapter or SHIPPED / ("english" if language == "en" else "multilingual")
        return _opened(folder, self.precision, tuple(file.stat().st_mtime_ns for file in folder.glob("adapter.*")))

    def _candidates(self, pos: str, background: Background) -> tuple[list[str], Floats]:
        words = [word for word in background.commonest(pos) if word.isalpha()][:MOST_CANDIDATES]
        if len(words) < FEWEST_CANDIDATES:
            return [], np.empty(0)
        vectors = self.gloss_vectors(words, background)
        return words, vectors - vectors.mean(axis=0)

    def _encoded(self, usages: Sequence[Usage], background: Background) -> list[Floats]:
        name = self.adapter_for(background.language).identity
        encode = partial(self._run, Adapter.usage_vectors, background.language)
        return background.cache.rows(name, self._texts(usages), encode, "Encoding", spread=True)

    def _texts(self, usages: Sequence[Usage]) -> list[Marked]:
        return [Marked(*usage.passage(self.window)) for usage in usages]

    def _run(self, method: Callable[[Adapter, list[T]], Floats], language: str, batch: list[T]) -> Floats:
        """A worker is sent the view, and opens the adapter where its own copy is installed."""
        return method(self.adapter_for(language), batch)


def _is_latin(word: str) -> bool:
    return "LATIN" in unicodedata.name(word[0], "")


@lru_cache(maxsize=4)
def _opened(folder: Path, precision: Precision, _file_times: tuple[int, ...]) -> Adapter:
    """An adapter reads and hashes its weights once, and again if they are replaced."""
    return Adapter(folder, precision)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Trained]
