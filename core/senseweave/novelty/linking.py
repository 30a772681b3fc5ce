"""Clustering a word and linking its clusters to known senses."""

from collections.abc import Sequence

import numpy as np

from senseweave.arrays import Ints, read_only
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import WordRunner
from senseweave.components.lexicon import KnownSense, Linker, Links
from senseweave.induction.describe import Description, describe
from senseweave.induction.saved import Link
from senseweave.models.background import Background
from senseweave.novelty.known import Inventory
from senseweave.text.usage import Usage


def link_word(
    method: Method, linker: Linker, background: Background, task: tuple[Sequence[Usage], Sequence[KnownSense]]
) -> tuple[Description, Links]:
    usages, senses = task
    runner = WordRunner(usages, background)
    clustering = runner.cluster(method)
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
