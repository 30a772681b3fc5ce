"""One method's senses of one verb, ready to be read."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from senseweave.base.feedback import progress
from senseweave.base.parallel import Workers
from senseweave.clustering.tree import Tree, by_size
from senseweave.scoring.protocol import Protocol
from senseweave.spec.components import component
from senseweave.studies.verbs.frames import Filler, VerbFrames
from senseweave.studies.verbs.gold import match_gold, noun_errors
from senseweave.studies.verbs.method import NounClusters, VerbMethod
from senseweave.studies.verbs.sentences import Example, filler_sentences, sentences_near_verb
from senseweave.text.search import commonest_spellings

EXAMPLES = 5


@dataclass(frozen=True)
class Noun:
    noun: str
    cluster: int
    """From 1, largest first."""
    is_filler: bool
    count: int
    """How often it fills the focus case."""
    gold: str
    sentences: Sequence[Example] = field(default=(), repr=False)
    """All in which it fills the focus case, the most readable first. If there are none, some near the verb."""


@dataclass(frozen=True)
class VerbSenses:
    verb: str
    case: str
    system: str
    nouns: Sequence[Noun]
    """In the order of the tree's leaves."""
    tree: Tree | None
    examples: Mapping[int, Sequence[Example]]
    gold_senses: Sequence[str]
    """The one with most nouns first."""
    errors: Mapping[str, float]

    @property
    def senses(self) -> dict[int, list[Noun]]:
        """Each cluster's nouns, commonest fillers first."""
        ranked = sorted(self.nouns, key=lambda noun: (noun.cluster, -noun.count, not noun.is_filler, noun.noun))
        return {
            cluster: [noun for noun in ranked if noun.cluster == cluster]
            for cluster in dict.fromkeys(n.cluster for n in ranked)
        }

    @property
    def scores(self) -> dict[str, float]:
        counts = {
            "nouns": len(self.nouns),
            "clusters": len(self.senses),
            "scored": sum(bool(noun.gold) for noun in self.nouns),
        }
        return {**counts, **self.errors}


def run_verb_method(method: VerbMethod, frames: VerbFrames) -> NounClusters:
    with method.blamed():
        nouns, is_filler, labels, tree = method.cluster(frames)
        sizes = {len(nouns), len(set(nouns)), len(is_filler), len(labels), tree.size if tree else len(nouns)}
    if len(sizes) > 1 or not nouns:
        raise method.fault("must return distinct nouns, at least one, with a flag, a label and a leaf for each.")
    return NounClusters(nouns, is_filler, by_size(np.asarray(labels)), tree)


def compare_verb_methods(
    systems: Mapping[str, VerbMethod],
    verbs: Mapping[str, VerbFrames],
    gold: Mapping[str, Mapping[str, str]],
    workers: Workers,
) -> list[VerbSenses]:
    """The senses of each verb by each method. Gold stays in this process."""
    jobs = list(itertools.product(systems, verbs))
    clustered = workers.map(_run_job, [(systems[system], verbs[verb]) for system, verb in jobs])
    results = []
    for (system, verb), found in zip(jobs, progress(clustered, "Clustering nouns", len(jobs)), strict=True):
        protocol = component(Protocol, systems[system].scored_by)
        results.append(_verb_senses(system, found, verbs[verb], gold[verb], protocol))
    return results


def _run_job(job: tuple[VerbMethod, VerbFrames]) -> NounClusters:
    return run_verb_method(*job)


def _verb_senses(
    system: str, found: NounClusters, frames: VerbFrames, gold: Mapping[str, str], protocol: Protocol
) -> VerbSenses:
    labels = dict(zip(found.nouns, found.labels.tolist(), strict=True))
    uses: dict[str, list[Filler]] = defaultdict(list)
    spellings: Counter[tuple[str, str]] = Counter()
    for filler in frames.focus:
        lemma, spelling = (
            (filler.noun, filler.spelling) if filler.noun in labels else (filler.head, filler.head_spelling)
        )
        uses[lemma].append(filler)
        spellings[lemma, spelling] += 1
    names = commonest_spellings(spellings)
    fillers = {lemma for lemma, is_filler in zip(found.nouns, found.is_filler, strict=True) if is_filler}
    matched = match_gold(gold, {lemma: uses[lemma] for lemma in sorted(fillers)})
    sense_of = {lemma: gold[noun] for noun, lemma in matched.items()}
    sentences = {lemma: filler_sentences(uses[lemma], frames) for lemma in labels}
    sentences |= sentences_near_verb({lemma for lemma in labels if not uses[lemma]}, frames)
    nouns = [
        Noun(names.get(n, n), labels[n] + 1, n in fillers, len(uses[n]), sense_of.get(n, ""), sentences[n])
        for n in found.nouns
    ]
    examples: dict[int, list[Example]] = defaultdict(list)
    for lemma in sorted(labels, key=lambda lemma: (-len(uses[lemma]), lemma)):
        if uses[lemma] and len(examples[labels[lemma] + 1]) < EXAMPLES:
            examples[labels[lemma] + 1].append(sentences[lemma][0])
    # Nouns without gold are listed too, since their clusters count.
    clusters = {f"noun {lemma}": label for lemma, label in labels.items()}
    clusters |= {noun: labels[lemma] for noun, lemma in matched.items()}
    errors = noun_errors(protocol, gold, clusters) if gold else {}
    sizes = Counter(gold.values())
    gold_senses = sorted(sizes, key=lambda sense: (-sizes[sense], sense))
    return VerbSenses(frames.verb, frames.case, system, nouns, found.tree, dict(examples), gold_senses, errors)
