"""One method's senses of one verb, ready to be read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.clustering.tree import Tree, by_size
from senseweave.components.verbs import NounClusters, VerbMethod
from senseweave.text.search import commonest_spellings
from senseweave.verb_senses.error_rates import error_rates
from senseweave.verb_senses.frames import Filler, VerbFrames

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


@dataclass(frozen=True)
class Example:
    text: str
    start: int
    end: int
    """The noun's characters."""
    source: str


@dataclass(frozen=True)
class VerbSenses:
    verb: str
    case: str
    system: str
    nouns: Sequence[Noun]
    """In the order of the tree's leaves."""
    tree: Tree | None
    examples: Mapping[int, Sequence[Example]]
    errors: Mapping[str, float]
    """By gold sense."""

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
        return counts | {f"err{number}": error for number, error in enumerate(self.errors.values(), 1)}


def run_verb_method(method: VerbMethod, frames: VerbFrames) -> NounClusters:
    with method.blamed():
        nouns, is_filler, labels, tree = method.cluster(frames)
        sizes = {len(nouns), len(set(nouns)), len(is_filler), len(labels), tree.size if tree else len(nouns)}
    if len(sizes) > 1 or not nouns:
        raise method.fault("must return distinct nouns, at least one, with a flag, a label and a leaf for each.")
    return NounClusters(nouns, is_filler, by_size(np.asarray(labels)), tree)


def verb_senses(system: str, method: VerbMethod, frames: VerbFrames, gold: Mapping[str, str]) -> VerbSenses:
    found = run_verb_method(method, frames)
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
    matched = _match_gold(gold, {lemma: uses[lemma] for lemma in sorted(fillers)})
    sense_of = {lemma: gold[noun] for noun, lemma in matched.items()}
    nouns = [Noun(names.get(n, n), labels[n] + 1, n in fillers, len(uses[n]), sense_of.get(n, "")) for n in found.nouns]
    examples: dict[int, list[Example]] = defaultdict(list)
    for lemma in sorted(labels, key=lambda lemma: (-len(uses[lemma]), lemma)):
        if uses[lemma] and len(examples[labels[lemma] + 1]) < EXAMPLES:
            candidates = (_example(filler, frames) for filler in uses[lemma][:200])
            examples[labels[lemma] + 1].append(min(candidates, key=lambda each: (abs(len(each.text) - 45), each.text)))
    clusters = {noun: labels[lemma] for noun, lemma in matched.items()}
    errors = error_rates(gold, clusters, found.labels.max() + 1) if gold else {}
    return VerbSenses(frames.verb, frames.case, system, nouns, found.tree, dict(examples), errors)


def _match_gold(gold: Mapping[str, str], fillers: Mapping[str, Sequence[Filler]]) -> dict[str, str]:
    """The filler that each gold noun names: by its lemma or spelling, or else as the head of a compound."""
    by_head = {name: lemma for lemma, uses in fillers.items() for use in uses for name in (use.head, use.head_spelling)}
    by_spelling = {use.spelling: lemma for lemma, uses in fillers.items() for use in uses}
    known = by_head | by_spelling | {lemma: lemma for lemma in fillers}
    return {noun: known[noun.lower()] for noun in gold if noun.lower() in known}


def _example(filler: Filler, frames: VerbFrames) -> Example:
    text, entry = filler.hit.text, frames.background.corpus.entries[filler.hit.document]
    sentence = text.sentences_around(filler.hit.tokens)
    first, start, end = (
        int(text.starts[sentence.start]),
        int(text.starts[filler.tokens.start]),
        text.end(filler.tokens.stop - 1),
    )
    source = "; ".join(filter(None, [entry.title, entry.date, entry.place]))
    return Example(text.text[first : text.end(sentence.stop - 1)], start - first, end - first, source)
