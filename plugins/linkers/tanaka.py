import itertools
from collections.abc import Sequence

import numpy as np

from senseweave import Component, Evidence, KnownSense, Linker, Links, build_vectors, dense, hookimpl, param, reciprocal
from senseweave.toolkit import Floats, InputError, Ints, unit_rows


class Tanaka(Linker):
    """Tanaka's (2009) method, in the pipeline's own views. It needs no pretrained model.

    A cluster's closeness is its highest centroid cosine with a known sense. With clusters sorted by
    closeness, those below the largest relative drop are new, if that drop is large enough.
    """

    reads_foreign_glosses = False
    drop: float = param(0.5, "A boundary loses at least this share of the closeness above it.", gt=0, le=1)

    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        groups = [[*sense.examples, *filter(None, [sense.gloss_as_context])] for sense in senses]
        if not any(groups):
            raise InputError(
                f"the dictionary explains '{evidence.usages[0].word}' only in another language, which Tanaka's method "
                "cannot compare with usages. Use the neural preset, which needs the neural extra, or a dictionary "
                "with examples or native glosses."
            )
        owners = np.concatenate(
            [labels, *(np.full(len(group), labels.max() + 1 + n) for n, group in enumerate(groups))]
        )
        members = np.eye(labels.max() + 1 + len(senses))[owners]
        usages = [*evidence.usages, *itertools.chain(*groups)]
        centroids = [
            unit_rows(dense(members.T @ build_vectors(view, usages, evidence.background).matrix))
            for view in evidence.views.values()
        ]
        cosines = np.mean([each[: -len(senses)] @ each[-len(senses) :].T for each in centroids], axis=0).round(9)
        closeness = cosines.max(axis=1).clip(0, 1)
        return Links(cosines.argmax(axis=1), 1 - closeness, closeness < self.boundary(closeness))

    def boundary(self, closeness: Floats) -> float:
        """The least closeness of a known sense."""
        ranked = np.sort(closeness)[::-1]
        drops = (ranked[:-1] - ranked[1:]) * reciprocal(ranked[:-1])
        return float(ranked[drops.argmax()]) if drops.max(initial=0) >= self.drop else 0.0


@hookimpl
def register_components() -> list[type[Component]]:
    return [Tanaka]
