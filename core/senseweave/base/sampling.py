"""Samples that depend on content alone, and so not on the order of rows or files."""

import heapq
from typing import Generic, TypeVar

from senseweave.base.fingerprint import digest

T = TypeVar("T")


class Sample(Generic[T]):
    """Keeps the items with the lowest lots while any number stream past."""

    def __init__(self, size: int, seed: int) -> None:
        self.size, self.seed = size, seed
        self._offered = 0
        self._heap: list[tuple[int, int, T]] = []

    def would_keep(self, *content: object) -> bool:
        """For now. What it would not keep now, it never will."""
        return len(self._heap) < self.size or self._lot(content) <= -self._heap[0][0]

    def offer(self, item: T, *content: object) -> None:
        self._offered += 1
        entry = -self._lot(content), -self._offered, item
        if len(self._heap) < self.size:
            heapq.heappush(self._heap, entry)
        else:
            heapq.heappushpop(self._heap, entry)

    def items(self) -> list[T]:
        """In the order in which they were offered."""
        return [item for *_, item in sorted(self._heap, key=lambda entry: -entry[1])]

    def _lot(self, content: tuple[object, ...]) -> int:
        return int(digest(self.seed, *content), 16)
