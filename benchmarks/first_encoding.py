"""Runs a command of any release, and notes in a file when it first turns to an encoder, and when that first answers.

Usage: first_encoding.py NOTES COMMAND...
"""

import runpy
import sys
import time
from pathlib import Path
from typing import Any

import senseweave

if __name__ == "__main__":
    Cache: Any = type(senseweave.Runtime().store)  # its module differs between releases
    notes, rows = Path(sys.argv.pop(1)), Cache.rows

    def first_rows(cache: Any, name: object, inputs: Any, compute: Any, *rest: Any, **options: Any) -> Any:
        Cache.rows = rows
        asked = time.time()
        compute(list(inputs[:1]))
        notes.write_text(f"{asked} {time.time()}")
        return rows(cache, name, inputs, compute, *rest, **options)

    Cache.rows = first_rows
    runpy.run_module("senseweave", run_name="__main__")
