from collections import Counter

import numpy as np

from senseweave import Component, Key, Protocol, hookimpl

from ..metrics.ari import AdjustedRandIndex

NEW_SENSE = ""


class Axolotl(Protocol):
    """AXOLOTL-24 subtask 1, on new-period usages: ARI, and macro-F1 on old senses, as plain means over words.

    As in the official scorer, F1 skips a word that has no old sense, and a word with no new usage scores 1.
    If the system gives novelty scores, also their average precision at finding usages of new senses.
    """

    def scored_part(self, gold: Key) -> Key:
        return gold.of_period("new")

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        from sklearn.metrics import average_precision_score

        old, new = gold.of_period("old"), self.scored_part(gold)
        f1_scores, is_new, novelty = [], [], []
        for word in gold.labels:
            usages = new.labels.get(word, {})
            old_senses = set().union(*old.labels.get(word, {}).values())
            truths = [next(iter(senses)) for senses in usages.values()]
            guesses = [next(iter(system.answer(word, usage)), NEW_SENSE) for usage in usages]
            if old_senses:
                guesses = [guess if guess in old_senses else NEW_SENSE for guess in guesses]
                f1_scores.append(_old_sense_f1(truths, guesses, old_senses))
            is_new += [truth not in old_senses for truth in truths]
            novelty += [system.novelty.get((word, usage), 0.0) for usage in usages]
        aris = [AdjustedRandIndex().score(answers) for answers in new.beside(system).values()]
        aris += [1.0 for word in gold.labels if word not in new.labels]
        scores = {"ari": float(np.mean(aris))}
        if f1_scores:
            scores["f1"] = float(np.mean(f1_scores))
        if system.novelty and any(is_new):
            scores["novelty-ap"] = float(average_precision_score(is_new, novelty))
        return scores


def _old_sense_f1(truths: list[str], guesses: list[str], old_senses: set[str]) -> float:
    pairs = [pair for pair in zip(truths, guesses, strict=True) if pair[0] in old_senses]
    if not pairs:
        return float(old_senses.isdisjoint(guesses))
    mentions = Counter(label for pair in pairs for label in pair)
    return float(np.mean([2 * pairs.count((label, label)) / count for label, count in sorted(mentions.items())]))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Axolotl]
