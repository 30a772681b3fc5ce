"""The result of `verbs`, or of a spec that compares verb methods."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tabulate import tabulate

from senseweave.errors import SpecError, unknown
from senseweave.experiment.provenance import as_yaml
from senseweave.files.output import Content, table_text, write_folder
from senseweave.report.terminal import printable
from senseweave.runtime import StrPath
from senseweave.verb_senses.senses import VerbSenses

FILES = ("nouns.tsv", "scores.csv", "thesaurus.tsv", "dendrograms", "report.html", "spec.resolved.yaml")


@dataclass(frozen=True, repr=False)
class VerbResult:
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
        from senseweave.verb_senses.thesaurus import thesaurus

        return thesaurus(first)

    def to_frame(self) -> Any:
        import pandas

        return pandas.DataFrame(self.nouns())

    def plot_dendrogram(self, verb: str) -> Any:
        """The paper's dendrogram as a Matplotlib figure."""
        from senseweave.report.verbs_page import noun_dendrogram

        return noun_dendrogram(self[verb])

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        from senseweave.report.plots import figure_bytes
        from senseweave.report.verbs_page import noun_dendrogram, verbs_page

        files: dict[str, Content] = {
            "nouns.tsv": table_text(self.nouns(), "\t"),
            "scores.csv": table_text(self.scores()),
        }
        groups, pictures = self.thesaurus(), []
        files["thesaurus.tsv"] = table_text(groups, "\t", ("group", "verb", "cluster", "shared", "nouns"))
        for number, result in enumerate(self.results, 1):
            figure, name = (
                noun_dendrogram(result),
                re.sub(r"\W+", "-", f"dendrograms {number} {result.verb} {result.system}"),
            )
            pictures.append(figure_bytes(figure, "svg"))
            name = name.replace("-", "/", 1)
            files |= {f"{name}.svg": pictures[-1], f"{name}.pdf": figure_bytes(figure, "pdf")}
        files |= {"report.html": verbs_page(self, pictures, groups), "spec.resolved.yaml": as_yaml(self.resolved_spec)}
        write_folder(Path(folder), files, overwrite)

    def __repr__(self) -> str:
        lines = []
        for result in (result for result in self.results if result.system == self.results[0].system):
            lines += [f"{result.verb} ({result.case}): {len(result.senses)} senses among {len(result.nouns):,} nouns"]
            lines += [
                f"  {n}. ({len(nouns)}) {', '.join(noun.noun for noun in nouns[:12])}"
                for n, nouns in result.senses.items()
            ]
        if any(result.errors for result in self.results):
            lines += ["", *tabulate(self.scores(), "keys", floatfmt=".2f").split("\n")]
        return "\n".join(map(printable, lines))
