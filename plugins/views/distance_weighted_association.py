from senseweave import Component, Token, hookimpl, param

from .association import Association


class DistanceWeightedAssociation(Association):
    """The association view with each context word weighted by 1 / distance (Nakanishi 2011, section 5.2)."""

    power: float = param(1.0, "A word at distance d has weight 1 / d ** power.", ge=0, le=10)

    def weight(self, token: Token) -> float:
        return float(token.distance**-self.power)


@hookimpl
def register_components() -> list[type[Component]]:
    return [DistanceWeightedAssociation]
