"""Listing and fetching the benchmarks that a spec can name."""

from pathlib import Path
from typing import Any

from senseweave.components.registry import registry
from senseweave.data.benchmark import Benchmark, data_folder
from senseweave.data.fetching import checksum, fetch
from senseweave.spec.components import component


def list_data(check: bool = False) -> list[dict[str, Any]]:
    """A row for each benchmark. With `check`, the checksums of those that are here are worked out and compared."""
    rows, folder = [], data_folder()
    for benchmark in (cls() for cls in registry().classes(Benchmark)):
        state = "here" if benchmark.is_in(folder) else "not fetched"
        if check and benchmark.is_in(folder):
            found = checksum(benchmark, folder)
            state = "verified" if found == benchmark.checksum else f"differs: {found}"
        rows.append(
            {
                "name": benchmark.name,
                "language": benchmark.language,
                "state": state,
                "description": (type(benchmark).__doc__ or "").strip().partition("\n")[0],
                "licence": benchmark.licence,
                "citation": benchmark.citation,
                "addresses": [download.url for download in benchmark.downloads],
                "path": folder / benchmark.path,
            }
        )
    return rows


def get_data(name: str, *, verify: bool = True) -> Path:
    """The path of a benchmark's usages, fetched if they are not here. Without `verify`, a wrong checksum only warns."""
    benchmark = component(Benchmark, name)
    fetch(benchmark, data_folder(), verify)
    return data_folder() / benchmark.path
