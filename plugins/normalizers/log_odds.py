from senseweave import Component, Linear, Normalizer, hookimpl, param
from senseweave.toolkit import Floats, Rescale


class LogOdds(Normalizer):
    """Turns a cosine into the log odds that two usages share a sense, by one line that was fitted for all words.

    Under a weighted sum whose weights add up to 1, the combined score is a log odds too.
    """

    scale: float = param(..., "The line's slope.", gt=0, examples=[8.0])
    offset: float = param(..., "The log odds at cosine 0.", examples=[-5.0])

    def fit(self, similarities: Floats) -> Rescale:
        return Linear(scale=self.scale, offset=self.offset)


@hookimpl
def register_components() -> list[type[Component]]:
    return [LogOdds]
