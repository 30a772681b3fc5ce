"""Starting and stopping the server."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError, SenseweaveError, SpecError
from senseweave.base.feedback import log
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.senses.saved import RESULT_FILE
from senseweave.server.app import build_app
from senseweave.server.guard import LOOPBACK, Guard
from senseweave.server.jobs import Jobs
from senseweave.spec.spec import SpecLike
from senseweave.tasks.workbench import Workbench

SAVE_SECONDS = 10
"""The folder's report and tables are written when there has been no decision for this long."""
FINISHING_SECONDS = 5


def serve(
    path: Paths,
    out: StrPath | None = None,
    *,
    port: int = 0,
    open_browser: bool = False,
    preset: SpecLike | None = None,
    runtime: Runtime | None = None,
    **data: Any,
) -> None:
    """Serve the workbench on this machine until interrupted, and print its address.

    `path` is a corpus, a result's folder, or both. `out` is the folder to work in: by default that result, or else
    one named after the corpus. With `port=0` any free port is used. Other keywords are as for `induce`.
    """
    corpus, folder = _corpus_and_folder(path, out)
    with suppress(KeyboardInterrupt), running(folder, corpus, port, preset=preset, runtime=runtime, **data) as address:
        print(f"Open {address}\nYour work is saved in {folder} as you go. Ctrl-C stops the server.", flush=True)
        if open_browser:
            webbrowser.open(address)
        while not threading.Event().wait(1):  # with no timeout, Windows would not see Ctrl-C
            pass


@contextmanager
def running(folder: Path, corpus: Paths | None = None, port: int = 0, **options: Any) -> Iterator[str]:
    """Serve on another thread, and give the address. `options` are those of `Workbench`."""
    import uvicorn

    open_bench = partial(Workbench, folder.absolute(), corpus, save_after=SAVE_SECONDS, **options)
    with _listening(port) as listener, open_bench() as bench, closing(Jobs(open_bench)) as jobs:
        if corpus is not None:
            _ = bench.corpus  # so that its progress and errors show in the terminal
        if bench.has_corpus:
            threading.Thread(target=_get_ready, args=(bench, jobs), daemon=True).start()
        token = secrets.token_urlsafe(24)
        config = uvicorn.Config(
            Guard(build_app(bench, jobs), token),
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            timeout_graceful_shutdown=FINISHING_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={token}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


def _get_ready(bench: Workbench, jobs: Jobs) -> None:
    """A result can be read while its corpus is being indexed. The finder waits, or it would index it too."""
    try:
        _ = bench.corpus
    except (SenseweaveError, OSError) as error:
        log.warning("The result's corpus cannot be read: %s", error)
    jobs.start()


def _listening(port: int) -> socket.socket:
    if not 0 <= port < 1 << 16:
        raise SpecError(f"a port is a number from 1 to 65535, not {port}.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise SpecError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}. Choose another.") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _corpus_and_folder(path: Paths, out: StrPath | None) -> tuple[list[Path] | None, Path]:
    paths = [Path(path)] if isinstance(path, str | os.PathLike) else list(map(Path, path))
    for each in paths:
        if (each / "report.html").is_file() and (each / "spec.resolved.yaml").is_file():
            raise InputError(
                f"{each} is a result of `run` or `verbs`, which has nothing to edit. Open its report.html."
            )
    results = [each for each in paths if (each / RESULT_FILE).is_file()]
    corpus = [each for each in paths if each not in results]
    folders = [*results, *([Path(out)] if out else [])]
    if len({each.resolve() for each in folders}) > 1:
        raise SpecError(f"{folders[0]} and {folders[1]} are both folders to work in. Give one.")
    if not (folders or corpus):
        raise SpecError("give a corpus, or a result's folder.")
    return corpus or None, folders[0] if folders else Path(f"{corpus[0].resolve().name.partition('.')[0]}-senses")
