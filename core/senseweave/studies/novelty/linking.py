"""Calling a linker, and checking and naming what it returns."""

from collections.abc import Sequence

import numpy as np

from senseweave.base.arrays import Ints, read_only
from senseweave.clustering.evidence import Evidence
from senseweave.spec.components import parse_component
from senseweave.spec.spec import Spec
from senseweave.studies.novelty.linker import Judgement, KnownSense, Linker, Links


def run_linker(linker: Linker, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
    clusters = labels.max() + 1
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
    return Links(links.nearest.astype(np.intp), links.novelty, links.is_new.astype(bool))


def run_judge(linker: Linker, evidence: Evidence, senses: Sequence[KnownSense]) -> Judgement | None:
    with linker.blamed():
        if (given := linker.judge(evidence, senses)) is None:
            return None
        probabilities, labels = np.asarray(given[0], dtype=float), np.asarray(given[1])
    is_valid = (
        probabilities.shape == (evidence.size, len(senses) + 1)
        and labels.shape == (evidence.size,)
        and (probabilities >= 0).all()
        and np.allclose(probabilities.sum(axis=1), 1, atol=1e-3)
    )
    if not is_valid:
        raise linker.fault(
            f"must judge each of {evidence.size} usages: {len(senses) + 1} probabilities that add up to 1, and a label."
        )
    return Judgement(probabilities, np.unique(labels, return_inverse=True)[1])


def fresh_id(cluster: int, taken: Sequence[str] = ()) -> str:
    name = f"new-{cluster}"
    while name in taken:
        name += "+"
    return name


def spec_linker(spec: Spec) -> Linker:
    return parse_component(Linker, spec.sections.get("linker", spec.root.holding("tanaka")))
