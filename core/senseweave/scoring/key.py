"""A key: the labels of each usage, gold or a system's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from senseweave.base.errors import InputError
from senseweave.scoring.answers import Answers, Labelling

Labels = Mapping[str, float]


@dataclass(frozen=True)
class Key:
    path: Path
    labels: Mapping[str, Mapping[str, Labels]]
    """{word: {usage id: {label: weight}}}. The word is '' where the file names none."""
    periods: Mapping[tuple[str, str], str] = field(default_factory=dict)
    novelty: Mapping[tuple[str, str], float] = field(default_factory=dict)

    def answer(self, word: str, usage: str) -> Labels:
        """Empty if there is none. An id that the key uses once is found under any name for its word."""
        for spelling in (usage, unspaced(usage)):
            for name in (word, unspaced(word)):
                if spelling in self.labels.get(name, ()):
                    return self.labels[name][spelling]
        return {} if word in self.labels else self._by_id.get(usage, {})

    def beside(self, system: "Key") -> dict[str, Answers]:
        """This gold key with a system's answers, word by word."""
        return {
            word: Answers(Labelling.of(list(usages.values())), Labelling.of([system.answer(word, u) for u in usages]))
            for word, usages in self.labels.items()
        }

    def first_labels(self) -> "Key":
        firsts = {w: {u: {next(iter(each)): 1.0} for u, each in usages.items()} for w, usages in self.labels.items()}
        return replace(self, labels=firsts)

    def of_period(self, period: str) -> "Key":
        if not self.periods:
            raise InputError(f"{self.path}: this protocol needs gold with a 'period' column, holding old and new.")
        kept = {
            w: {u: each for u, each in usages.items() if self.periods.get((w, u)) == period}
            for w, usages in self.labels.items()
        }
        return replace(self, labels={word: usages for word, usages in kept.items() if usages})

    def __len__(self) -> int:
        return sum(map(len, self.labels.values()))

    @cached_property
    def _by_id(self) -> dict[str, Labels]:
        uses = Counter(usage for usages in self.labels.values() for usage in usages)
        return {usage: each for usages in self.labels.values() for usage, each in usages.items() if uses[usage] == 1}


def unspaced(text: str) -> str:
    return "_".join(text.split())
