"""The result of `verbs`, or of a spec that compares verb methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from senseweave.base.errors import SpecError, unknown
from senseweave.studies.verbs.senses import VerbSenses
from senseweave.studies.verbs.thesaurus import thesaurus


@dataclass(frozen=True, repr=False)
class VerbComparison:
    results: Sequence[VerbSenses]
    """One for each system and verb."""
    language: str
    published: Mapping[str, Mapping[str, float]]
    resolved_spec: Mapping[str, Any]

    def __getitem__(self, verb: str) -> VerbSenses:
        """The first system's senses of a verb."""
        for result in self.results:
            if result.verb == verb:
                return result
        raise SpecError(unknown("verb", verb, {result.verb for result in self.results}))

    def nouns(self) -> list[dict[str, Any]]:
        return [
            {"verb": result.verb, "noun": noun.noun, "cluster": noun.cluster, "filler": int(noun.is_filler)}
            | {"count": noun.count, "gold": noun.gold, "system": result.system}
            for result in self.results
            for nouns in result.senses.values()
            for noun in nouns
        ]

    def scores(self) -> list[dict[str, Any]]:
        return [
            {"system": result.system, "verb": result.verb, **result.scores}
            | {f"published-{name}": figure for name, figure in self.published.get(result.system, {}).items()}
            for result in self.results
        ]

    def thesaurus(self) -> list[dict[str, Any]]:
        """The first system's senses, grouped across verbs. Empty for one verb."""
        first = [result for result in self.results if result.system == self.results[0].system]
        if len(first) < 2:
            return []
        return thesaurus(first)

    def to_frame(self) -> Any:
        import pandas

        return pandas.DataFrame(self.nouns())
