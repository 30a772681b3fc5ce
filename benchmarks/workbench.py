"""CPU seconds of a workbench's calls, on a word with very many usages. Its sentences are made up.

Usage: workbench.py [USAGES]
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from senseweave import Runtime, Workbench

FRAMES = "The {} {} {} swam to that bank, near {} reeds.", "A {} {} {} borrowed from his bank, at {} interest."
FILLERS = [first + second for first in ("sea", "sun", "top", "air", "ice") for second in ("man", "dog", "cat", "boy")]
PIPELINE = {"views": ["local"], "clusterer": "agglomerative", "stop": {"use": "cluster-count", "clusters": 6}}


def timed(label: str, call: Callable[[], Any]) -> Any:
    start = time.process_time()
    found = call()
    print(f"{label:<40}{time.process_time() - start:7.2f} s", flush=True)
    return found


def main(size: int, folder: Path) -> None:
    draw = random.Random(0).sample
    documents = ({"text": FRAMES[n % 2].format(*draw(FILLERS, 4)), "genre": f"g{n % 7}"} for n in range(size))
    (folder / "corpus.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents))
    runtime = Runtime(folder / "cache", jobs=1)
    timed(
        "add", lambda: Workbench(folder / "out", folder / "corpus.jsonl", preset=PIPELINE, runtime=runtime).add("bank")
    )
    with Workbench(folder / "out", runtime=runtime, save_after=3600) as bench:
        lines = [line.id for line in timed("first lines", lambda: bench.lines("bank"))]
        print(f"{len(lines):,} distinct lines")
        timed("first decision", lambda: bench.new_sense("bank", lines[:3]))
        timed("move", lambda: bench.move("bank", lines[3], 1))
        timed("senses after it", lambda: bench["bank"])
        timed("lines after it", lambda: bench.lines("bank"))
        timed("first queue", lambda: bench.queue("bank"))
        timed("queue", lambda: bench.queue("bank"))
        print(timed("first resort", lambda: bench.resort("bank")).summary)
        timed("move after it", lambda: bench.move("bank", lines[4], 1))
        timed("save", bench.save)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(name))
