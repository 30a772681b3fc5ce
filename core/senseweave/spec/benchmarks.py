"""Benchmarks' names where a spec would have paths."""

from senseweave.components.registry import registry
from senseweave.data.benchmark import Benchmark, data_folder
from senseweave.data.fetching import fetch
from senseweave.spec.nodes import Node


def named_benchmark(node: Node) -> Benchmark | None:
    """A file or folder of the same name comes first."""
    name = node.value
    if isinstance(name, str) and name in registry().names(Benchmark) and not (node.folder / name).exists():
        return registry().get(Benchmark, name)()
    return None


def with_benchmarks(entries: dict[str, Node]) -> dict[str, Node]:
    """The entries of `data`, with paths for names. A lone benchmark brings its language and its gold key."""
    entries = dict(entries)
    usages = entries["path"].items() if "path" in entries else []
    if len(usages) == 1 and (benchmark := named_benchmark(usages[0])):
        for key, value in (("language", benchmark.language), ("gold", benchmark.gold and benchmark.name)):
            if key not in entries or entries[key].value is None:
                entries[key] = usages[0].holding(value)
    for key in ("path", "background"):
        if key in entries:
            entries[key] = entries[key].holding([_located(item) for item in entries[key].items()])
    if "gold" in entries:
        entries["gold"] = _located(entries["gold"], as_gold=True)
    return entries


def _located(node: Node, as_gold: bool = False) -> Node:
    if not (benchmark := named_benchmark(node)):
        return node
    fetch(benchmark, data_folder())
    return node.holding(data_folder() / (benchmark.gold if as_gold and benchmark.gold else benchmark.path))
