"""The progress of requests that turn out to be long, such as the first to teach with a word."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import watched
from senseweave.server.finder import Stopped


@dataclass
class _Request:
    step: dict[str, object] | None = None
    is_cancelled: bool = False

    def report(self, label: str, done: int, total: int | None) -> None:
        if self.is_cancelled:
            raise Stopped
        self.step = {"label": label, "done": done, "total": total}


class Activity:
    def __init__(self) -> None:
        self._requests: dict[int, _Request] = {}

    @contextmanager
    def following(self) -> Iterator[None]:
        request = _Request()
        self._requests[id(request)] = request
        try:
            with watched(request.report):
                yield
        except Stopped:
            raise SenseweaveError("it was cancelled.") from None
        finally:
            del self._requests[id(request)]

    def step(self) -> dict[str, object] | None:
        return next((request.step for request in list(self._requests.values()) if request.step), None)

    def cancel(self) -> None:
        """Each long request stops at its next step."""
        for request in list(self._requests.values()):
            request.is_cancelled = request.step is not None
