"""Runs a command of any release, and notes in a file when it first turns to an encoder, and when that first answers.

Usage: first_encoding.py NOTES COMMAND...
"""

import sys
import time
from pathlib import Path
from typing import Any

from senseweave.base.cache import Cache
from senseweave.cli.main import main

if __name__ == "__main__":
    notes, rows = Path(sys.argv[1]), Cache.rows

    def first_rows(cache: Cache, name: object, inputs: Any, compute: Any, *rest: Any, **options: Any) -> Any:
        Cache.rows = rows  # type: ignore[method-assign]
        asked = time.time()
        compute(list(inputs[:1]))
        notes.write_text(f"{asked} {time.time()}")
        return rows(cache, name, inputs, compute, *rest, **options)

    Cache.rows = first_rows  # type: ignore[method-assign, assignment]
    sys.exit(main(sys.argv[2:]))
