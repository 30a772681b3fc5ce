from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from senseweave import Combiner, Component, TrainingWord, Weighted, hookimpl, param
from senseweave.toolkit import Combine, Floats, SpecError

from ..fitting import fit_pair_model


class LearnedWeights(Combiner):
    """The log odds that two usages share a sense, by logistic regression on the training words' pairs.

    Every word counts alike, and no weight is negative.
    """

    weights: dict[str, float] | None = param(None, "By view label. If they are given, nothing is learned.")
    bias: float = param(0.0, "Added to the weighted sum.")

    @property
    def needs_training(self) -> bool:
        return self.weights is None

    def check_views(self, labels: Sequence[str]) -> None:
        if self.weights is not None and set(self.weights) != set(labels):
            raise ValueError(f"give a weight for each of the views {', '.join(labels)}, and for no other.")

    def learn(self, words: Sequence[TrainingWord]) -> Self:
        model = fit_pair_model(
            [(np.array(list(word.scores.values())), word.same_sense.astype(float)) for word in words]
        )
        weights = dict(zip(words[0].evidence.spaces, model.weights.round(9).tolist(), strict=True))
        return self.model_copy(update={"weights": weights, "bias": round(model.bias, 9)})

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        if self.weights is None:
            raise SpecError(f"the combiner '{self.name}' has not learned yet. Use it in `run`, or give it 'weights'.")
        return Weighted([self.weights[label] for label in pairs], self.bias)


@hookimpl
def register_components() -> list[type[Component]]:
    return [LearnedWeights]
