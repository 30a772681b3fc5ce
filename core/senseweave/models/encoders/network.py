"""What is asked of a network, whichever library runs it, and feeding it texts in batches."""

import os
import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.feedback import in_worker
from senseweave.base.parallel import lent_workers
from senseweave.models.encoders.pieces import Marked, Tokenizer, encode_marked

T = TypeVar("T")

HEAD_BATCH = 64
_all_cores = threading.Lock()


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
        def run(batch: Floats) -> Floats:
            return self.likeliest(batch, count)

        # One row goes first and loads the head, which the threads would each do.
        first, *rest = np.split(states, range(1, len(states), HEAD_BATCH))
        return np.vstack([self._joined(run, batches) for batches in ([first], rest) if batches])

    def _joined(self, run: Callable[[T], Floats], batches: Sequence[T]) -> Floats:
        if not self.takes_one_core:
            with _all_cores:  # a Dask worker or a server may call from several threads
                return np.concatenate([run(batch) for batch in batches])
        with ThreadPoolExecutor(_threads()) as pool:  # an interruption cancels the batches that have not begun
            return np.concatenate(list(pool.map(run, batches)))


def _threads() -> int:
    """Threads share one copy of the model, so on one machine they beat processes."""
    import loky

    workers, limit = lent_workers.get(), os.environ.get("OMP_NUM_THREADS", "")
    if workers and workers.jobs and not in_worker.get():
        return workers.jobs
    if limit.isdecimal():
        return max(1, int(limit))
    return 1 if in_worker.get() else int(loky.cpu_count())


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
