"""Linking a word's clusters to known senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from senseweave.base.arrays import Ints, read_only
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.models.background import Background
from senseweave.senses.describe import Description, describe
from senseweave.senses.driver import Examine, Study
from senseweave.senses.saved import Link
from senseweave.senses.selection import Selected
from senseweave.spec.components import parse_component
from senseweave.spec.spec import Spec
from senseweave.studies.novelty.known import Inventory
from senseweave.studies.novelty.linker import KnownSense, Linker, Links
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Linking(Study[tuple[Description, Links]]):
    linker: Linker
    inventories: Mapping[str, Inventory]

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        senses = [sense for inventory in self.inventories.values() for sense in inventory.senses]
        with self.linker.blamed():
            self.linker.prepare(usages, senses, background)

    def examiner(self, selected: Selected) -> Examine[tuple[Description, Links]]:
        return partial(_link_word, self.linker, self.inventories[selected.word.name].senses)


def _link_word(
    linker: Linker, senses: Sequence[KnownSense], runner: WordRunner, clustering: Clustering
) -> tuple[Description, Links]:
    links = run_linker(linker, clustering.labels, runner.evidence(clustering.pipeline), senses)
    return describe(runner, clustering), links


def run_linker(linker: Linker, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
    clusters = labels.max() + 1
    if linker.needs_senses and not senses:
        return Links(np.zeros(clusters, dtype=np.intp), np.ones(clusters), np.ones(clusters, dtype=bool))
    with linker.blamed():
        nearest, novelty, is_new = linker.link(read_only(labels), evidence, senses)
        links = Links(np.asarray(nearest), np.asarray(novelty), np.asarray(is_new))
        is_valid = (
            all(part.shape == (clusters,) for part in links)
            and np.isin(links.nearest, range(max(len(senses), 1))).all()
            and ((links.novelty >= 0) & (links.novelty <= 1)).all()
        )
    if not is_valid:
        raise linker.fault(
            f"must return, for each of {clusters} clusters, a sense's position, a novelty from 0 to 1, and a flag."
        )
    return links


def named_links(links: Links, inventory: Inventory) -> list[Link]:
    ids = [entry.id for entry in inventory.entries]
    named = []
    for cluster, (position, novelty, is_new) in enumerate(zip(*links, strict=True), 1):
        nearest = ids[int(position)] if ids else ""
        entry = fresh_id(cluster, ids) if is_new else nearest or str(cluster)
        named.append(Link(entry=entry, is_new=bool(is_new), novelty=round(float(novelty), 6), nearest=nearest))
    return named


def fresh_id(cluster: int, taken: Sequence[str] = ()) -> str:
    name = f"new-{cluster}"
    while name in taken:
        name += "+"
    return name


def spec_linker(spec: Spec) -> Linker:
    return parse_component(Linker, spec.sections.get("linker", spec.root.holding("tanaka")))
