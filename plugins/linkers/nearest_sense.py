from collections.abc import Sequence
from typing import Any

import numpy as np

from senseweave import (
    Background,
    Component,
    Evidence,
    KnownSense,
    Linker,
    Links,
    Usage,
    View,
    build_vectors,
    dense,
    hookimpl,
    param,
    reciprocal,
)
from senseweave.toolkit import Floats, Ints, Matrix, component, unit_rows

EXAMPLES_COMPARED = 3
# An example shares the word itself with a usage, so its cosine starts higher than a gloss does.
EXAMPLE_HEAD_START = 0.2
# Cosines of wording are small and alike for all words, so they get a fixed scale.
WORDING_SCALE = 20
# The terms of the log-odds of novelty, set on dev data. docs/novel.md has the figures.
USUAL_FIT, BIAS = 0.4, -1.9
SIGN_WEIGHTS = {
    "poor fit": 2.5,
    "rival fits better": 2.5,
    "far from rival": 2.0,
    "word fits better": 5.0,
    "late sense": 0.6,
    "senses": -0.6,
    "examples": -0.5,
}


class NearestSense(Linker):
    """Compare each cluster with glosses and examples through views that read meaning. Needs the neural extra.

    Novelty rises where even the best sense fits poorly, where other and unlike usages fit that sense better,
    where that sense is a rare one, and where the dictionary has few senses or examples of the word.
    """

    views: list[Any] = param(
        [{"use": "contextual", "passage_share": 0.5}], "Views, written as in a spec.", min_length=1
    )
    wording: Any = param("characters", "A view that compares usages with examples only.")
    prior: float = param(0.3, "How strongly a dictionary's earlier senses are favoured.", ge=0)
    example_prior: float = param(1.2, "How strongly senses with more examples are favoured.", ge=0)
    example_weight: float = param(1.0, "How much examples count beside glosses.", ge=0)
    threshold: float = param(0.5, "A cluster with more novelty than this is new.", ge=0, le=1)
    min_size: int = param(3, "A new sense needs this many usages.", ge=1)

    def prepare(self, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> None:
        for view in self._views():
            view.prepare([*usages, *_texts(senses)], background)

    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        sizes = np.bincount(labels)
        averaging = (np.eye(len(sizes))[labels] / sizes).T
        meanings = _vectors(self._views(), evidence, senses)
        by_gloss, by_example = _similarities(meanings, len(labels), senses)
        wordings = _vectors([component(View, self.wording)], evidence, senses)
        _, by_wording = _similarities(wordings, len(labels), senses)
        ranks, examples = np.array([(sense.rank, len(sense.examples)) for sense in senses]).T
        merit = (
            _preference(by_gloss, averaging) / _spread(by_gloss)
            + self.example_weight * _preference(by_example, averaging) / _spread(by_example)
            + self.example_weight * _preference(by_wording, averaging) * WORDING_SCALE
            + self.example_prior * np.log1p(examples)
            - self.prior * np.log1p(ranks)
        )
        nearest = merit.round(7).argmax(axis=1)

        fit = np.nan_to_num(np.fmax(averaging @ by_gloss, averaging @ by_example - EXAMPLE_HEAD_START), nan=0.0)
        is_solid = sizes >= min(max(self.min_size, 0.05 * len(labels)), sizes.max())
        clusters = np.arange(len(sizes))
        # Of the sizeable clusters, the one that each cluster's sense fits best.
        rival = clusters[is_solid][fit[is_solid].round(7).argmax(axis=0)[nearest]]
        signs = {
            "poor fit": USUAL_FIT - fit.max(axis=1),
            "rival fits better": (fit[rival, nearest] - fit[clusters, nearest]).clip(0),
            "far from rival": 1 - _centre_cosines(meanings, averaging)[clusters, rival],
            "word fits better": np.average(fit, axis=0, weights=sizes)[nearest] - fit[clusters, nearest],
            "late sense": np.log1p(ranks[nearest]),
            "senses": np.log(len(senses)),
            "examples": np.log1p(examples.sum()),
        }
        odds = BIAS + sum(SIGN_WEIGHTS[name] * sign for name, sign in signs.items())
        novelty = (1 / (1 + np.exp(-odds))).round(6)
        return Links(nearest, novelty, (novelty > self.threshold) & (sizes >= self.min_size))

    def _views(self) -> list[View]:
        return [component(View, view) for view in self.views]


def _vectors(views: Sequence[View], evidence: Evidence, senses: Sequence[KnownSense]) -> list[Matrix]:
    """In each view, unit vectors of the usages and then of the dictionary's texts."""
    usages = [*evidence.usages, *_texts(senses)]
    return [unit_rows(build_vectors(view, usages, evidence.background).matrix) for view in views]


def _centre_cosines(vectors: Sequence[Matrix], averaging: Floats) -> Floats:
    centres = [unit_rows(averaging @ each[: averaging.shape[1]]) for each in vectors]
    return np.asarray(np.mean([each @ each.T for each in centres], axis=0))


def _similarities(vectors: Sequence[Matrix], size: int, senses: Sequence[KnownSense]) -> tuple[Floats, Floats]:
    """Usages by senses: the cosine with the nearest gloss phrase, and with the nearest examples. NaN for none."""
    cosines = np.mean([dense(each[:size] @ each[size:].T) for each in vectors], axis=0, dtype=np.float64)
    ends = np.cumsum([len(group) for sense in senses for group in (sense.glosses, sense.examples)])
    blocks = np.hsplit(cosines, ends[:-1])
    return _best(blocks[::2], 1), _best(blocks[1::2], EXAMPLES_COMPARED)


def _texts(senses: Sequence[KnownSense]) -> list[Usage]:
    return [usage for sense in senses for usage in (*sense.glosses, *sense.examples)]


def _best(blocks: Sequence[Floats], count: int) -> Floats:
    return np.column_stack([np.sort(b)[:, -count:].mean(axis=1) if b.size else np.full(len(b), np.nan) for b in blocks])


def _preference(cosines: Floats, averaging: Floats) -> Floats:
    """Clusters by senses: above or below each cluster's mean. A sense with no score is neither."""
    # Some glosses are like every usage of the word, so a share of that likeness is taken off.
    scores = averaging @ cosines - 0.3 * cosines.mean(axis=0)
    means = np.nansum(scores, axis=1, keepdims=True) * reciprocal(np.isfinite(scores).sum(axis=1, keepdims=True))
    return np.asarray(np.nan_to_num(scores - means))


def _spread(cosines: Floats) -> float:
    known = cosines[np.isfinite(cosines)]
    return max(float(known.std()), 0.01) if len(known) else 1.0


@hookimpl
def register_components() -> list[type[Component]]:
    return [NearestSense]
