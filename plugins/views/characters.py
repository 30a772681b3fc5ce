from collections.abc import Sequence

import numpy as np

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors


class Characters(View):
    """Tf-idf of the character sequences around the target. It needs no analyzer, and copes with old spellings."""

    reach: int = param(25, "Characters on each side.", ge=0)
    shortest: int = param(3, "The length of the shortest sequence. The next two lengths are used too.", ge=1)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        from sklearn.feature_extraction.text import TfidfVectorizer

        texts = [usage.text[max(0, usage.start - self.reach) : usage.end + self.reach] for usage in usages]
        if not any(map(str.strip, texts)):
            return np.zeros((len(usages), 1))
        lengths = self.shortest, self.shortest + 2
        return TfidfVectorizer(analyzer="char_wb", ngram_range=lengths, sublinear_tf=True).fit_transform(texts)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Characters]
