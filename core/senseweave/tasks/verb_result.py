"""The result of `verbs`, with its figures and files."""

import re
from pathlib import Path
from typing import Any

from tabulate import tabulate

from senseweave.base.files.output import Content, table_text, write_folder
from senseweave.base.runtime import StrPath
from senseweave.report.plots import figure_bytes
from senseweave.report.terminal import printable
from senseweave.report.verbs_page import noun_dendrogram, verbs_page
from senseweave.spec.portable import Portable
from senseweave.spec.writing import as_yaml
from senseweave.studies.verbs.result import VerbComparison

FILES = ("nouns.tsv", "scores.csv", "thesaurus.tsv", "dendrograms", "report.html", "spec.resolved.yaml")


class VerbResult(VerbComparison):
    def plot_dendrogram(self, verb: str) -> Any:
        """The paper's dendrogram as a Matplotlib figure."""
        return noun_dendrogram(self[verb])

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        files: dict[str, Content] = {
            "nouns.tsv": table_text(self.nouns(), "\t"),
            "scores.csv": table_text(self.scores()),
        }
        groups, pictures = self.thesaurus(), []
        files["thesaurus.tsv"] = table_text(groups, "\t", ("group", "verb", "cluster", "shared", "nouns"))
        for number, result in enumerate(self.results, 1):
            figure = noun_dendrogram(result)
            name = "dendrograms/" + re.sub(r"\W+", "-", f"{number} {result.verb} {result.system}")
            pictures.append(figure_bytes(figure, "svg"))
            files |= {f"{name}.svg": pictures[-1], f"{name}.pdf": figure_bytes(figure, "pdf")}
        portable = Portable(self.resolved_spec, Path(folder))
        files |= portable.copies
        files |= {"report.html": verbs_page(self, pictures, groups), "spec.resolved.yaml": as_yaml(portable.spec)}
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
