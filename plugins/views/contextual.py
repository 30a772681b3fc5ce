import math
from collections.abc import Sequence

import numpy as np

from senseweave import Background, Component, Usage, hookimpl, param
from senseweave.toolkit import Floats, Marked, Vectors, unit_rows

from .neural import NeuralView


class Contextual(NeuralView):
    """The target's vector in a pretrained encoder, averaged over its subwords. Needs the neural extra."""

    english_model = "sentence-transformers/all-mpnet-base-v2"
    multilingual_model = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"

    layer: int | None = param(None, "By default, three quarters of the way up.", ge=1)
    passage_share: float = param(0.0, "The share of the cosine that comes from the whole passage's vector.", ge=0, le=1)

    def encoded(self, usages: Sequence[Usage], background: Background) -> list[Floats]:
        encoder, settings = self.encoder(background.language), (self.layer, self.passage_share > 0)
        texts = [Marked(*usage.passage(self.window)) for usage in usages]
        return background.cache.rows(
            [encoder.identity, settings], texts, lambda batch: encoder.states(batch, *settings), "Encoding", spread=True
        )

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        vectors = np.array(self.encoded(usages, background))
        if self.passage_share:
            shares = 1 - self.passage_share, self.passage_share
            vectors = np.hstack(
                [unit_rows(half) * math.sqrt(share) for half, share in zip(np.hsplit(vectors, 2), shares, strict=True)]
            )
        return self.adjusted(vectors, usages)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Contextual]
