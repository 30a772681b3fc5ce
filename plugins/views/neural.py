"""What the neural views share."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np

from senseweave import Background, Usage, View, dense, param
from senseweave.toolkit import Encoder, Floats, Matrix, Precision, unit_rows

REVISIONS = {
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "distilbert/distilbert-base-uncased": "12040accade4e8a0f71eabdb258fecc2e7e948be",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2": "4328cf26390c98c5e3c738b4460a05b95f4911f5",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}


class NeuralView(View):
    model: str | Path | None = param(None, "A Hugging Face name, or a folder. By default, one that suits the language.")
    revision: str | None = param(None, "The model's commit. By default, a fixed one for the models that presets use.")
    window: int = param(22, "Tokens of context on each side.", ge=0)
    inflection: float = param(
        0.0, "Subtract this share of what usages with the same surface form have in common.", ge=0, le=1
    )
    centre: float = param(0.0, "Subtract this share of the word's mean vector.", ge=0, le=1)
    precision: Precision = param("auto", "auto rounds to int8 or bfloat16 where that is quicker.")

    english_model: ClassVar[str]
    multilingual_model: ClassVar[str]

    @abstractmethod
    def encoded(self, usages: Sequence[Usage], background: Background) -> list[Floats]:
        """The model's output for each usage, from the cache where possible."""

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        for start in range(0, len(usages), 50_000):
            self.encoded(usages[start : start + 50_000], background)

    def models(self, language: str) -> dict[str, str]:
        return self.encoder(language).checkpoint.provenance

    def encoder(self, language: str) -> Encoder:
        model = str(self.model or (self.english_model if language == "en" else self.multilingual_model))
        return Encoder(model, self.precision, self.revision or REVISIONS.get(model))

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
