"""Scoring a system's key against a gold key, under a named protocol."""

import math
from typing import Any

from senseweave.base.errors import InputError
from senseweave.base.feedback import log
from senseweave.base.runtime import StrPath
from senseweave.data.keys import read_key
from senseweave.scoring.key import Key
from senseweave.scoring.protocol import Protocol
from senseweave.spec.components import component


def score(
    gold: StrPath | Key, answers: StrPath | Key, protocol: Any = "thesis", *, system: str | None = None
) -> dict[str, float]:
    """Scores by name. `protocol` is written as in a spec; `system` picks one from an `assignments.tsv`."""
    scorer = component(Protocol, protocol)
    truth = gold if isinstance(gold, Key) else read_key(gold, as_gold=True)
    given = answers if isinstance(answers, Key) else read_key(answers, system)
    if "" in truth.labels:
        truth = _under_words_of(given, truth)
    with scorer.blamed():
        _report_coverage(scorer.scored_part(truth), truth, given)
        scores = {str(name): float(value) for name, value in scorer.score(truth, given).items()}
    return {name: value for name, value in scores.items() if not math.isnan(value)}


def _under_words_of(system: Key, gold: Key) -> Key:
    """Scores are computed word by word, so a gold key without words borrows the system's."""
    word_of = {usage: word for word, usages in system.labels.items() for usage in usages}
    if "" in system.labels:
        raise InputError(f"neither {gold.path} nor {system.path} names each usage's word. Add a word column to one.")
    labels: dict[str, dict[str, Any]] = {}
    for usage, senses in gold.labels[""].items():
        labels.setdefault(word_of.get(usage) or next(iter(senses)).partition("%")[0], {})[usage] = senses
    return Key(gold.path, labels)


def _report_coverage(scored: Key, gold: Key, system: Key) -> None:
    def answered(key: Key) -> int:
        return sum(bool(system.answer(word, usage)) for word, usages in key.labels.items() for usage in usages)

    if not (count := answered(scored)):
        ids = [next(iter(next(iter(key.labels.values())))) for key in (gold, system)]
        raise InputError(
            f"{system.path} answers no usage of {gold.path}. Their ids look like '{ids[1]}' and '{ids[0]}'."
        )
    if count < len(scored):
        log.warning(
            "%s has no answer for %s of %s usages.", system.path, f"{len(scored) - count:,}", f"{len(scored):,}"
        )
    if (extra := len(system) - answered(gold)) > 0:
        log.warning("%s: left out %s usages that the gold key lacks.", system.path, f"{extra:,}")
