"""What the neural views share."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np

from senseweave import Background, Usage, View, dense, param
from senseweave.toolkit import Encoder, Floats, Matrix, Precision, unit_rows


class NeuralView(View):
    model: str | Path | None = param(None, "A Hugging Face name, or a folder. By default, one that suits the language.")
    window: int = param(22, "Tokens of context on each side.", ge=0)
    inflection: float = param(
        0.0, "Subtract this share of what usages with the same surface form have in common.", ge=0, le=1
    )
    centre: float = param(0.0, "Subtract this share of the word's mean vector.", ge=0, le=1)
    precision: Precision = param("auto", "auto uses bfloat16 where the hardware has it.")

    english_model: ClassVar[str]
    multilingual_model: ClassVar[str]

    @abstractmethod
    def encoded(self, usages: Sequence[Usage], background: Background) -> list[Floats]:
        """The model's output for each usage, from the cache where possible."""

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        for start in range(0, len(usages), 50_000):
            self.encoded(usages[start : start + 50_000], background)

    def encoder(self, language: str) -> Encoder:
        return Encoder(
            str(self.model or (self.english_model if language == "en" else self.multilingual_model)), self.precision
        )

    def adjusted(self, vectors: Matrix, usages: Sequence[Usage]) -> Matrix:
        if not (self.inflection or self.centre):
            return vectors
        vectors = dense(unit_rows(vectors))
        mean = vectors.mean(axis=0)
        forms = np.array([usage.target.surface.lower() for usage in usages])
        for form in set(forms.tolist()):
            same = forms == form
            # A rare form's mean is mostly its usages' own meaning, so it is trusted less.
            vectors[same] -= self.inflection * (vectors[same] - mean).sum(axis=0) / (same.sum() + 3)
        return vectors - self.centre * mean
