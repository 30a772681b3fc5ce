from collections.abc import Sequence
from pathlib import Path

import numpy as np

from senseweave import Background, Component, Evidence, Judgement, KnownSense, Linker, Links, Usage, hookimpl, param
from senseweave.toolkit import Floats, Ints

from ..presets.neural import Neural, group_of
from ..views.trained import Trained
from .judge import fewest_witnesses, fitted_judge, grouped, is_sizeable
from .signs import dictionary_vectors, likeness, signs


class NearestSense(Linker):
    """Judge each usage against each known sense and "none of these", and group what is left. Needs the neural extra.

    It compares usages with glosses and examples in the trained encoder. It was itself trained on sense labels, by
    hiding senses from the dictionary.
    """

    adapter: Path | None = param(
        None, "A folder from `senseweave train`. The probabilities suit the shipped ones best."
    )
    threshold: float = param(
        0.5,
        "A group with more novelty than this is new. Lower it to miss fewer senses.",
        ge=0,
        le=1,
    )
    min_size: int = param(3, "A new sense needs this many usages, or an eighth of the word's if that is fewer.", ge=1)

    def prepare(self, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> None:
        view = self.view(background.language)
        view.prepare(usages, background)
        if senses:
            dictionary_vectors(view, senses, background)
            view.gloss_vectors(sorted({sense.word for sense in senses}), background)

    def judge(self, evidence: Evidence, senses: Sequence[KnownSense]) -> Judgement:
        probabilities, between_usages = self._read(evidence, senses)
        cut = fitted_judge(group_of(evidence.background.language)).cut
        return Judgement(probabilities, grouped(probabilities, between_usages, cut, self.min_size))

    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        probabilities, _ = self._read(evidence, senses)
        nearest = (np.eye(labels.max() + 1)[labels].T @ probabilities[:, :-1]).round(5).argmax(axis=1)
        novelty = fitted_judge(group_of(evidence.background.language)).novelty(probabilities, labels)
        # One or two odd usages are seldom worth reading, so they rank lower.
        novelty *= np.minimum(np.bincount(labels) / fewest_witnesses(len(labels), self.min_size), 1)
        return Links(nearest, novelty, (novelty > self.threshold) & is_sizeable(labels, self.min_size))

    def view(self, language: str) -> Trained:
        """The default preset's, so that no usage is encoded twice."""
        return Trained(adapter=self.adapter, window=Neural().views(language)["trained"]["window"])

    def _read(self, evidence: Evidence, senses: Sequence[KnownSense]) -> tuple[Floats, Floats]:
        """The usages' probabilities, and their likeness to each other."""
        language = evidence.background.language
        like = likeness(self.view(language), evidence.usages, senses, evidence.background)
        return fitted_judge(group_of(language)).probabilities(signs(like, evidence.usages, senses)), like.between_usages


@hookimpl
def register_components() -> list[type[Component]]:
    return [NearestSense]
