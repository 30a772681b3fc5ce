import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from senseweave import (
    Combiner,
    Component,
    Evidence,
    Measure,
    NamedMatrix,
    Normalizer,
    NounClusters,
    VerbMethod,
    associations,
    hookimpl,
    param,
)
from senseweave.toolkit import (
    AnalyzedText,
    Filler,
    Floats,
    InputError,
    Matrix,
    Space,
    VerbFrames,
    Vocabulary,
    agglomerate,
    component,
)

SEVEN_CASES = ["を", "が", "に", "へ", "から", "まで", "で"]
VERB = ""  # the verb's column


class Yokoyama(VerbMethod):
    """The method of Yokoyama, Omachi and Aso, exactly. Its thresholds suit about 100 newspaper articles."""

    documents: int | None = param(100, "S is the first so many documents in which the verb takes the focus case.", ge=1)
    min_paragraphs: int = param(6, "Shorter documents are passed over.", ge=1)
    context: int = param(5, "num: a context is a sentence with this many on each side.", ge=0)
    min_variance: float = param(0.02, "θ1: a candidate noun's count varies more than this over the contexts.", ge=0)
    max_count: int = param(50, "c_max: a candidate noun occurs less often than this in S.", ge=1)
    verb_association: float = param(0.1, "θ2: a kept noun goes with the verb at least this strongly.")
    filler_association: float = param(0.4, "θ3: it goes with or against some filler at least this strongly.", ge=0)
    clusters: int = param(2, "How many clusters the tree is cut into.", ge=1)
    measure: str = param("correlation", "The name of a measure plugin.")
    all_cases: bool = param(False, "Count the nouns of all seven cases as fillers, as in controls 2 and 4.")
    fillers_only: bool = param(False, "Cluster no other nouns, as in controls 3 and 4.")

    def model_post_init(self, context: Any) -> None:
        component(Measure, self.measure)

    def cluster(self, verb: VerbFrames) -> NounClusters:
        texts = self._documents(verb)
        in_case = [f for f in verb.fillers if f.hit.document in texts and self._counts_as_filler(f, verb)]
        fillers, focus = {filler.head for filler in in_case}, {f.head for f in in_case if f.case == verb.case}
        words, totals, counts = self._contexts(verb, texts, fillers)
        variance = (counts * counts).mean(axis=0) - counts.mean(axis=0) ** 2
        is_filler = np.array([word in fillers for word in words])
        is_candidate = (variance > self.min_variance) & (totals < self.max_count) & (not self.fillers_only)

        measure = component(Measure, self.measure)
        with_verb = associations(measure, counts, [words.index(VERB)])[:, 0]
        with_fillers = np.abs(associations(measure, counts, np.flatnonzero(is_filler).tolist())).max(axis=1)
        is_related = is_candidate & (with_verb >= self.verb_association) & (with_fillers >= self.filler_association)
        kept = [column for column in np.flatnonzero(is_filler | is_related).tolist() if words[column] != VERB]
        similarity = associations(measure, counts[:, kept], range(len(kept)))
        np.fill_diagonal(similarity, 1)
        spaces = {self.measure: Space(NamedMatrix(similarity, None), gram=similarity)}
        tree = agglomerate(
            Evidence(len(kept), spaces.copy, component(Normalizer, "none"), component(Combiner, "max")), "average"
        )
        nouns = [words[column] for column in kept]
        return NounClusters(nouns, [noun in focus for noun in nouns], tree.labels(tree.merges_for(self.clusters)), tree)

    def _counts_as_filler(self, filler: Filler, verb: VerbFrames) -> bool:
        return filler.case == verb.case or (
            self.all_cases and (filler.case in SEVEN_CASES or verb.background.language != "ja")
        )

    def _documents(self, verb: VerbFrames) -> dict[int, AnalyzedText]:
        texts = {filler.hit.document: filler.hit.text for filler in verb.focus}
        long = [
            (n, text)
            for n, text in texts.items()
            if sum(bool(line.strip()) for line in text.text.split("\n")) >= self.min_paragraphs
        ]
        if not long:
            raise InputError(
                f"no document with '{verb.verb}' has {self.min_paragraphs} paragraphs. Lower min_paragraphs."
            )
        return dict(long[: self.documents])

    def _contexts(
        self, verb: VerbFrames, texts: Mapping[int, AnalyzedText], fillers: set[str]
    ) -> tuple[list[str], Floats, Matrix]:
        """The nouns and the verb, their totals in S, and their counts in each sentence's context."""
        from scipy.sparse import block_diag, diags_array

        verbs = {(hit.document, hit.tokens.start) for hit in verb.hits}
        sentences, windows = [], []
        for document, text in texts.items():
            lemmas = [
                VERB if (document, n) in verbs else form.lemma if form.pos in ("NOUN", "PROPN") else None
                for n, form in enumerate(text.forms)
            ]
            own = [
                Counter(lemma for lemma in lemmas[start:stop] if lemma is not None)
                for start, stop in itertools.pairwise(text.sentence_bounds)
            ]
            reach = min(self.context, len(own) - 1)
            windows.append(
                diags_array([1.0] * (2 * reach + 1), offsets=range(-reach, reach + 1), shape=(len(own),) * 2)
            )
            sentences += own
        words = Vocabulary(sorted(fillers.union(*sentences)))
        by_sentence = words.rows(sentences)
        return words.words, by_sentence.sum(axis=0), (block_diag(windows, format="csr") @ by_sentence).tocsc()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Yokoyama]
