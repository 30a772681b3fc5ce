"""The words whose senses are being found: first quickly from a few lines, then from all."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from senseweave.base.errors import SpecError
from senseweave.server.finder import STOP, Finder
from senseweave.tasks.workbench import Workbench

WAITING_WORDS = 100
GRACE_SECONDS = 1.0
"""A finder that does not stop within this time is killed. One that does keeps its models for the next word."""
CHECK_SECONDS = 0.05


@dataclass
class Job:
    word: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    is_quick: bool = True
    label: str = ""
    done: int = 0
    total: int | None = None
    names: list[str] = field(default_factory=list)
    """Under which the result lists it."""
    error: str = ""


class Jobs:
    def __init__(self, open_bench: Callable[[], Workbench]) -> None:
        self._open_bench = open_bench
        self._jobs: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._finder: Finder | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        """The finder starts now, so that it is ready by the first word. Words that were added before wait for this."""
        with self._changed:
            if not self._is_closed:
                with suppress(SpecError):  # the first word shows it
                    self._finder = Finder(self._open_bench)
                self._thread.start()

    def listed(self) -> list[dict[str, Any]]:
        with self._changed:
            return [asdict(job) for job in self._jobs.values()]

    def add(self, word: str) -> None:
        with self._changed:
            if word in self._jobs and self._jobs[word].state in ("waiting", "running"):
                return
            if sum(job.state == "waiting" for job in self._jobs.values()) >= WAITING_WORDS:
                raise SpecError(f"{WAITING_WORDS} words are waiting already. For a list of words, use `induce`.")
            self._jobs.pop(word, None)
            self._jobs[word] = Job(word)
            self._changed.notify()

    def cancel(self, word: str) -> None:
        with self._changed:
            if word in self._jobs and self._jobs[word].state in ("waiting", "running"):
                self._jobs[word].state = "cancelled"

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()
        if self._finder:
            self._finder.kill()

    def _next(self) -> Job | None:
        """Any word's first senses come before another's full ones."""
        with self._changed:
            waiting = [job for job in self._jobs.values() if job.state == "waiting"]
            return min(waiting, key=lambda job: not job.is_quick, default=None)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_closed or self._next())
                if self._is_closed or not (job := self._next()):
                    return
                job.state, job.label, job.total = "running", "", None
            self._settle(job, *self._follow(job))

    def _follow(self, job: Job) -> tuple[str, Any]:
        if not (self._finder and self._finder.process.is_alive()):
            try:
                self._finder = Finder(self._open_bench)
            except SpecError as error:
                return "failed", str(error)
        finder, deadline, is_asked = self._finder, None, False
        finder.send((job.word, job.is_quick))
        while True:
            is_unwanted = job.state == "cancelled" or self._is_closed
            if is_unwanted and deadline is None:
                deadline = time.monotonic() + GRACE_SECONDS
            # What is done so far is cached, so a long run loses little by giving way.
            gives_way = not job.is_quick and (other := self._next()) is not None and other.is_quick
            if (is_unwanted or gives_way) and not is_asked:
                finder.send(STOP)
                is_asked = True
            if deadline is not None and time.monotonic() > deadline:
                finder.kill()
                return "stopped", None
            try:
                if not finder.connection.poll(CHECK_SECONDS):
                    continue
                kind, content = finder.connection.recv()
            except (EOFError, OSError):
                finder.kill()
                return "failed", "the process that finds senses has died, perhaps for lack of memory."
            if kind == "progress":
                job.label, job.done, job.total = content
            else:
                return kind, content

    def _settle(self, job: Job, outcome: str, content: Any) -> None:
        with self._changed:
            if outcome == "done":
                job.names, is_provisional = content
                outcome = "stopped" if is_provisional and job.is_quick else "done"
                job.is_quick = False
            if outcome == "done":
                job.state = "done"
            elif job.state == "running":
                job.state, job.error = ("failed", content) if outcome == "failed" else ("waiting", "")
