from collections import Counter, defaultdict
from collections.abc import Sequence

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors


class Local(View):
    """The target's close surroundings, with no background: its form, its neighbours, and nearby words.

    Han characters are features too, since words that share one are often related.
    """

    window: int = param(10, "Tokens on each side.", ge=1)
    form_weight: float = param(1.0, "The weight of the target's own form.", ge=0)
    pos_weight: float = param(0.5, "The weight of a neighbour's part of speech.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        bags = [self._features(usage) for usage in usages]
        # A feature of a single usage only lengthens its vector.
        counts = Counter(feature for bag in bags for feature in bag)
        return [{feature: weight for feature, weight in bag.items() if counts[feature] > 1} for bag in bags]

    def _features(self, usage: Usage) -> dict[str, float]:
        target, bag = usage.target, defaultdict[str, float](float)
        bag[f"form {target.surface.lower()}"], bag[f"form/{target.tag}"] = self.form_weight, self.form_weight / 2
        for token in usage.context(self.window):
            distance = token.distance
            if token.is_content:
                bag[token.lemma] += distance**-0.5
                for character in "" if token.lemma.isascii() else token.lemma:
                    if "一" <= character <= "龥":
                        bag[f"*{character}*"] += 0.7 * distance**-0.5
            elif token.pos != "PUNCT":
                bag[f"{token.lemma} _" if token.offset < 0 else f"_ {token.lemma}"] += 1 / distance
            if distance <= 2:
                bag[f"{token.offset:+d} {token.lemma}"] += 1 / distance
                bag[f"{token.offset:+d}/{token.tag}"] += self.pos_weight / distance
                bag[f"{token.offset:+d}/{token.pos}"] += self.pos_weight / distance
        return bag


@hookimpl
def register_components() -> list[type[Component]]:
    return [Local]
