"""A sample in which rare senses have a chance: half is drawn at random, and half goes where that half is thin."""

from array import array
from collections.abc import Hashable, Sequence

import numpy as np

from senseweave.base.arrays import Ints, Matrix
from senseweave.data.dataset import Word
from senseweave.senses.spread import document_attributes
from senseweave.text.tokens import CONTENT_POS

WINDOW = 5
LINES_A_COLLOCATE = 3


def varied_sample(word: Word, size: int, is_corpus: bool) -> tuple[list[int], list[int]]:
    """The positions of a sample that is smaller than the word, and those of its random half.

    Usages are in the order of a digest of their content, so a tie that goes to the earliest is settled by lot.
    """
    drawn = word.sample((size + 1) // 2, 0)
    chosen = np.zeros(len(word.usages), dtype=bool)
    chosen[drawn] = True
    # A table's other columns may hold gold, so they must not steer the sample.
    attributes = list(document_attributes(word.records).values()) if is_corpus else []
    for values in attributes:
        _even_out(chosen, _codes(values), size // 8 // len(attributes))
    _cover_collocates(chosen, _collocates(word), size // 4)
    _even_out(chosen, _codes([usage.analyzed.digest for usage in word.usages]), size - int(chosen.sum()))
    return np.flatnonzero(chosen).tolist(), drawn


def _codes(values: Sequence[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def _even_out(chosen: Ints, strata: Ints, count: int) -> None:
    """Choose `count` more usages, from the strata that have fewest so far, and of those from the smallest."""
    sizes = np.bincount(strata)
    order = np.lexsort((np.logical_not(chosen), strata))
    turn = np.empty(len(strata), dtype=np.intp)
    turn[order] = np.arange(len(strata)) - (np.cumsum(sizes) - sizes)[strata[order]]
    left = np.flatnonzero(np.logical_not(chosen))
    chosen[left[np.lexsort((sizes[strata[left]], turn[left]))[:count]]] = True


def _collocates(word: Word) -> Matrix:
    """Usages by the content words near them."""
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    columns, ends = array("i"), array("q", [0])
    for usage in word.usages:
        forms, span = usage.analyzed.forms, usage.span
        near = (*forms[max(0, span.start - WINDOW) : span.start], *forms[span.stop : span.stop + WINDOW])
        lemmas = dict.fromkeys(form.lemma for form in near if form.pos in CONTENT_POS)
        columns.extend(numbers.setdefault(lemma, len(numbers)) for lemma in lemmas)
        ends.append(len(columns))
    parts = np.ones(len(columns), dtype=np.float32), np.array(columns), np.array(ends)
    return csr_array(parts, shape=(len(word.usages), len(numbers)))


def _cover_collocates(chosen: Ints, near: Matrix, count: int) -> None:
    """Choose a few usages of each recurring collocate that the sample lacks, until `count` are chosen.

    There are more such collocates than room. Those go first that keep unusual company, as words of another sense do.
    """
    by_collocate = near.tocsc()
    lines = np.diff(by_collocate.indptr)
    commonness = (near @ np.log(lines)) / np.maximum(np.diff(near.indptr), 1)
    company = ((near.T @ commonness) / lines).round(9)
    recurring = np.flatnonzero(lines >= LINES_A_COLLOCATE)
    for collocate in recurring[np.argsort(company[recurring], kind="stable")]:
        members = by_collocate.indices[by_collocate.indptr[collocate] : by_collocate.indptr[collocate + 1]]
        lacking = min(LINES_A_COLLOCATE - int(chosen[members].sum()), count)
        if lacking > 0:
            chosen[members[np.logical_not(chosen[members])][:lacking]] = True
            count -= lacking
        if count == 0:
            return
