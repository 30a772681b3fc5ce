"""Scoring an encoder on words that it was not trained on, and calibrating its cosines there."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.fingerprint import digest
from senseweave.models.encoders.adapter import Calibration
from senseweave.models.encoders.pieces import Marked
from senseweave.studies.training.material import Line, TaggedWord

USAGES_OF_WORD = 30


class Encoding(Protocol):
    def usage_vectors(self, texts: Sequence[Marked]) -> Floats: ...

    def gloss_vectors(self, glosses: Sequence[str]) -> Floats: ...


class Trial(NamedTuple):
    """One word's pairs of usages, and how often a usage's nearest gloss is its own."""

    cosines: Floats
    is_same: Floats
    gloss_accuracy: float | None


def trials(encoding: Encoding, words: Sequence[TaggedWord]) -> list[Trial]:
    if not words:
        return []
    samples = [sorted(word.lines, key=digest)[:USAGES_OF_WORD] for word in words]
    vectors = encoding.usage_vectors([_marked(line) for lines in samples for line in lines])
    ends = np.cumsum([len(lines) for lines in samples])
    found = []
    for word, lines, own in zip(words, samples, np.split(vectors, ends[:-1]), strict=True):
        senses = np.array([line.sense for line in lines])
        pairs = np.triu_indices(len(lines), 1)
        accuracy = None
        if word.glosses:
            nearest = (own @ encoding.gloss_vectors(list(word.glosses.values())).T).argmax(axis=1)
            accuracy = float(np.mean(np.array(list(word.glosses))[nearest] == senses))
        found.append(Trial((own @ own.T)[pairs], (senses[:, None] == senses)[pairs].astype(float), accuracy))
    return found


def scores(found: Sequence[Trial]) -> dict[str, float]:
    """Means over words. The AUC is the chance that a pair with one sense is closer than a pair with two."""
    from sklearn.metrics import roc_auc_score

    measured = {
        "pair-auc": [roc_auc_score(trial.is_same, trial.cosines) for trial in found if np.ptp(trial.is_same)],
        "gloss-accuracy": [trial.gloss_accuracy for trial in found if trial.gloss_accuracy is not None],
    }
    return {name: round(float(np.mean(values)), 4) for name, values in measured.items() if values}


def calibration(found: Sequence[Trial]) -> Calibration | None:
    """Each word counts once. None if there are no pairs of both kinds."""
    from sklearn.linear_model import LogisticRegression

    if not any(np.ptp(trial.is_same) for trial in found):
        return None
    cosines = np.concatenate([trial.cosines for trial in found])
    is_same = np.concatenate([trial.is_same for trial in found])
    weights = np.concatenate([np.full(len(trial.cosines), 1 / len(trial.cosines)) for trial in found])
    fitted = LogisticRegression(C=100).fit(cosines[:, None], is_same, sample_weight=weights)
    return Calibration(scale=round(float(fitted.coef_[0, 0]), 4), offset=round(float(fitted.intercept_[0]), 4))


def _marked(line: Line) -> Marked:
    return Marked(line.text[: line.start], line.text[line.start : line.end], line.text[line.end :])
