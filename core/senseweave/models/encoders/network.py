"""What is asked of a network, whichever library runs it, and feeding it texts in batches."""

import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.models.encoders.pieces import Marked, Tokenizer, encode_marked

T = TypeVar("T")

HEAD_BATCH = 64


class Reading(NamedTuple):
    """Which of a network's states make a text's vector."""

    blocks: int
    layer: int
    """Where the marked part is read."""
    with_mean: bool = False
    """Whether the whole text's mean state after the last block follows."""


class Network(ABC):
    room: int
    """The most tokens that a text may have."""
    batch_tokens: int
    takes_one_core: bool
    """If so, several batches are run at once."""

    @abstractmethod
    def states(self, ids: Ints, marked: Sequence[slice]) -> Floats:
        """A vector for each row of token ids."""

    @abstractmethod
    def likeliest(self, states: Floats, count: int) -> Floats:
        """The ids and then the logits of the likeliest tokens.

        The decoder's bias is left out. It is a prior for frequent words, which says nothing of the sense.
        """

    def read(self, tokenizer: Tokenizer, texts: Sequence[Marked]) -> Floats:
        encoded = encode_marked(tokenizer, texts, min(tokenizer.longest, self.room))
        batches = _batches([len(ids) for ids, _ in encoded], self.batch_tokens)

        def run(batch: list[int]) -> Floats:
            ids, marked = zip(*(encoded[number] for number in batch), strict=True)
            return self.states(np.array(ids), marked)

        return self._joined(run, batches)[np.argsort(np.concatenate(batches))]

    def predict(self, states: Floats, count: int) -> Floats:
        # The first batch loads the head, which threads would each do.
        first, *rest = np.split(states, range(1, len(states), HEAD_BATCH))
        found = self.likeliest(first, count)
        return np.vstack([found, self._joined(lambda batch: self.likeliest(batch, count), rest)]) if rest else found

    def _joined(self, run: Callable[[T], Floats], batches: Sequence[T]) -> Floats:
        threads = min(len(batches), _cores()) if self.takes_one_core else 1
        if threads == 1:
            return np.concatenate([run(batch) for batch in batches])
        with ThreadPoolExecutor(threads) as pool:  # an interruption cancels the batches that have not begun
            return np.concatenate(list(pool.map(run, batches)))


def _cores() -> int:
    import loky

    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdecimal() else int(loky.cpu_count())


def _batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Batches of one length need no padding, so a text's vector does not depend on its neighbours."""
    by_length = defaultdict(list)
    for number, length in enumerate(lengths):
        by_length[length].append(number)
    batches = []
    for length, numbers in by_length.items():
        size = max(1, budget // length)
        batches += [numbers[start : start + size] for start in range(0, len(numbers), size)]
    return batches
