"""Intervals and tests for a protocol's scores, which need not be plain means over words."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import log
from senseweave.scoring import statistics
from senseweave.scoring.key import Key
from senseweave.scoring.protocol import Protocol
from senseweave.scoring.standings import Rows, Standings, system_pairs, untested_row

AGREEMENT = 1e-9


@dataclass(frozen=True)
class _Part:
    """A quantity that the protocol averages over words: systems by words, each with NaN as 0 and its weight as 0."""

    totals: Floats
    weights: Floats

    @classmethod
    def of(cls, values: Floats, weights: Floats) -> "_Part":
        return cls(np.nan_to_num(values) * weights, ~np.isnan(values) * weights)

    def means(self, counts: Floats) -> Floats:
        """Systems by resamples, from how often each resample draws each word."""
        return self.totals @ counts.T / (self.weights @ counts.T)

    def swapped(self, one: int, other: int, kept: Floats) -> Floats:
        """Two systems by resamples, in each of which they trade the words that are not kept."""
        totals, weights = self.totals[[one, other]], self.weights[[one, other]]
        traded = 1 - kept
        return (totals @ kept.T + totals[::-1] @ traded.T) / (weights @ kept.T + weights[::-1] @ traded.T)


def official_scores(protocol: Protocol, gold: Key, system: Key) -> dict[str, float]:
    with protocol.blamed():
        scores = {str(name): float(value) for name, value in protocol.score(gold, system).items()}
    return {name: value for name, value in scores.items() if not math.isnan(value)}


def official_standings(protocol: Protocol, gold: Key, systems: Mapping[str, Key], baseline: str) -> Standings:
    """A score only gets an interval and tests if the protocol's parts add up to it for every system."""
    names, scores = list(systems), [official_scores(protocol, gold, key) for key in systems.values()]
    metrics = list(dict.fromkeys(name for each in scores for name in each))
    official = {metric: np.array([each.get(metric, np.nan) for each in scores]) for metric in metrics}
    with protocol.blamed(), np.errstate(invalid="ignore", divide="ignore"):
        directions = {metric: protocol.direction(metric) for metric in metrics}
        scored = protocol.scored_part(gold)
        words = sorted(scored.labels)
        parts = _parts(protocol, gold, systems.values(), words, scored, official)
        whole = protocol.from_means({name: part.means(np.ones((1, len(words)))) for name, part in parts.items()})
        tested = [name for name in metrics if name in whole and _agree(whole[name][:, 0], official[name])]
        counts = statistics.bootstrap_counts(len(words))
        resampled = protocol.from_means({name: part.means(counts) for name, part in parts.items()})
        means = np.column_stack(list(official.values())) if metrics else np.zeros((len(names), 0))
        reference = names.index(baseline)
        against = [(number, reference) for number in range(len(names)) if number != reference]
        ranking = [name for name in tested if directions[name]]
        tests = _tests(protocol, parts, against, ranking, official)
        pairs = _tests(protocol, parts, system_pairs(means, directions) if ranking else [], ranking, official)
    rows: Rows = []
    for number, system in enumerate(names):
        for metric in metrics:
            row = untested_row(system, metric, baseline, official[metric][number])
            row |= {"kind": "outside", "words": len(words)}
            if number != reference:
                row["difference"] = float(official[metric][number] - official[metric][reference])
            if metric in tested and len(words) > 1:
                row["low"], row["high"] = statistics.percentiles(resampled[metric][number]).tolist()
                if number != reference:
                    differences = resampled[metric][number] - resampled[metric][reference]
                    row["difference-low"], row["difference-high"] = statistics.percentiles(differences).tolist()
            row |= tests.get((number, reference, metric), {})
            rows.append({name: cell for name, cell in row.items() if name not in ("wins", "losses")})
    paired = [
        {"system": names[a], "other": names[b], "metric": metric} | test for (a, b, metric), test in pairs.items()
    ]
    return Standings(
        rows, paired, directions, baseline, f"Scores of the {protocol.name} protocol on {len(words):,} words."
    )


def _parts(
    protocol: Protocol, gold: Key, systems: Iterable[Key], words: list[str], scored: Key, official: Mapping[str, Floats]
) -> dict[str, _Part]:
    try:
        with protocol.blamed():
            found = [protocol.by_word(gold, system) for system in systems]
    except SenseweaveError as error:
        if type(protocol).by_word is not Protocol.by_word:
            raise
        log.warning("There are no intervals or tests, since one word cannot be scored on its own: %s", error)
        return {}
    sizes = np.array([len(scored.labels[word]) for word in words], dtype=float)
    parts = {}
    for name in dict.fromkeys(name for each in found for name in each):
        values = np.array(
            [[each[name].values.get(w, np.nan) if name in each else np.nan for w in words] for each in found]
        )
        given = next(each[name].weights for each in found if name in each)
        if given is not None:
            parts[name] = _Part.of(values, np.array([given.get(word, 0) for word in words], dtype=float))
        elif name in official and not _agree(statistics.mean(values, np.ones(len(words))), official[name]):
            parts[name] = _Part.of(values, sizes)
        else:
            parts[name] = _Part.of(values, np.ones(len(words)))
    return parts


def _agree(found: Floats, official: Floats) -> bool:
    return bool(np.allclose(found, official, rtol=0, atol=AGREEMENT, equal_nan=True))


def _tests(
    protocol: Protocol,
    parts: Mapping[str, _Part],
    pairs: list[tuple[int, int]],
    metrics: list[str],
    official: Mapping[str, Floats],
) -> dict[tuple[int, int, str], dict[str, float]]:
    """Paired permutation tests, in which two systems trade their answers for whole words."""
    if not pairs or not metrics:
        return {}
    words = next(iter(parts.values())).totals.shape[1]
    kept = (statistics.sign_patterns(words, len(pairs)) + 1) / 2
    p_values = np.full((len(pairs), len(metrics)), np.nan)
    for number, (one, other) in enumerate(pairs):
        scores = protocol.from_means({name: part.swapped(one, other, kept) for name, part in parts.items()})
        for column, metric in enumerate(metrics):
            gaps = np.abs(scores[metric][0] - scores[metric][1])
            if not np.isnan(gaps[0]):
                p_values[number, column] = np.mean(~(gaps < gaps[0] - AGREEMENT))
    corrected = np.apply_along_axis(statistics.holm, 0, p_values)
    return {
        (one, other, metric): {
            "difference": float(official[metric][one] - official[metric][other]),
            "p": float(p_values[number, column]),
            "p-holm": float(corrected[number, column]),
        }
        for number, (one, other) in enumerate(pairs)
        for column, metric in enumerate(metrics)
    }
