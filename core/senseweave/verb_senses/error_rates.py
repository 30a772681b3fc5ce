"""Yokoyama's error rates: for each gold sense, the share of its fillers that land in another sense's cluster."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from senseweave.files.sources import single_source
from senseweave.files.tables import read_table


def gold_fillers(path: Path, verb: str, case: str) -> dict[str, str]:
    """Each noun's sense, from a table of `noun` and `sense`, and optionally `verb` and `case`."""
    rows = read_table(single_source(path), ("noun", "sense"))
    own = (row for row in rows if row["verb"] in ("", verb) and row["case"] in ("", case))
    return {row.required("noun"): row.required("sense") for row in own}


def error_rates(gold: Mapping[str, str], clusters: Mapping[str, int], count: int) -> dict[str, float]:
    """By sense, the one with most nouns first. Only gold nouns that were clustered count.

    With as many clusters as senses, they are paired one to one for the least total error.
    Otherwise each cluster goes to its majority sense.
    """
    from scipy.optimize import linear_sum_assignment

    labels = list(gold.values())
    senses = sorted(set(labels), key=lambda sense: (-labels.count(sense), sense))
    table = np.zeros((len(senses), count))
    for noun in gold.keys() & clusters.keys():
        table[senses.index(gold[noun]), clusters[noun]] += 1
    with np.errstate(invalid="ignore"):
        shares = table / table.sum(axis=1, keepdims=True)
    owner = table.argmax(axis=0)
    if count == len(senses):
        owner = np.argsort(linear_sum_assignment(np.nan_to_num(shares), maximize=True)[1])
    return {sense: float((shares[row] * (owner != row)).sum()) for row, sense in enumerate(senses)}
