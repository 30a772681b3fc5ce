"""Scoring systems' keys against a gold key, under a named protocol."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from senseweave.base.errors import InputError, SpecError, unknown
from senseweave.base.feedback import log
from senseweave.base.runtime import StrPath
from senseweave.data.benchmark import data_folder
from senseweave.data.fetching import fetch
from senseweave.data.keys import read_key
from senseweave.scoring.key import Key
from senseweave.scoring.official import official_scores, official_standings
from senseweave.scoring.protocol import Protocol
from senseweave.spec import in_memory
from senseweave.spec.benchmarks import named_benchmark
from senseweave.spec.components import component
from senseweave.spec.nodes import Node
from senseweave.spec.outside import answers_file
from senseweave.tasks.results import KeyComparison

KeyLike = StrPath | Key | Sequence[Mapping[str, Any]]
"""A data frame will do too."""


@overload
def score(gold: KeyLike, answers: KeyLike, protocol: Any = None, *, system: str | None = None) -> dict[str, float]: ...
@overload
def score(
    gold: KeyLike,
    answers: list[Any] | Mapping[str, KeyLike],
    protocol: Any = None,
    *,
    system: str | None = None,
    baseline: str | None = None,
) -> KeyComparison: ...
def score(
    gold: KeyLike, answers: Any, protocol: Any = None, *, system: str | None = None, baseline: str | None = None
) -> dict[str, float] | KeyComparison:
    """One system's scores by name. For a list of keys, or a dict of them by name, a comparison with tests.

    `gold` may name a benchmark. `protocol` is written as in a spec, and is by default the benchmark's or `thesis`.
    `system` picks one from an `assignments.tsv`. `baseline` is by default the first key.
    """
    scorer = component(Protocol, protocol or default_protocol(gold))
    truth = _gold_key(gold)
    if isinstance(answers, Mapping):
        keys = {str(name): as_key(each, system) for name, each in answers.items()}
    elif isinstance(answers, list | tuple) and not in_memory.is_rows(answers):
        given = [as_key(each, system) for each in answers]
        keys = dict(zip(key_names(given), given, strict=True))
    else:
        key = as_key(answers, system)
        return official_scores(scorer, _checked(scorer, truth, [key]), key)
    if not keys:
        raise SpecError("there are no answers to score. Give one or more keys.")
    if baseline is not None and baseline not in keys:
        raise SpecError(unknown("system", baseline, keys))
    truth = _checked(scorer, truth, list(keys.values()))
    return KeyComparison(official_standings(scorer, truth, keys, baseline or next(iter(keys))))


def default_protocol(gold: KeyLike) -> str:
    benchmark = named_benchmark(Node(gold, "gold", Path()))
    return benchmark.protocol if benchmark else "thesis"


def as_key(given: Any, system: str | None = None, as_gold: bool = False) -> Key:
    if isinstance(given, Key):
        return given
    if in_memory.is_frame(given) or in_memory.is_rows(given):
        given = in_memory.table_file(given, is_key=True)
    return read_key(answers_file(Path(given)), system, as_gold)


def key_names(keys: Sequence[Key]) -> list[str]:
    """The shortest endings of their paths that tell them apart, or else their places in the list."""
    paths = [key.path.absolute() for key in keys]
    paths = [path.parent if path.name == "assignments.tsv" else path for path in paths]
    if not any(map(in_memory.was_in_memory, paths)):
        for length in range(1, max((len(path.parts) for path in paths), default=0)):
            names = ["/".join(path.parts[-length:]) for path in paths]
            if len(set(names)) == len(names):
                return names
    return [f"system {number}" for number in range(1, len(keys) + 1)]


def _gold_key(gold: KeyLike) -> Key:
    if benchmark := named_benchmark(Node(gold, "gold", Path())):
        fetch(benchmark, data_folder())
        gold = data_folder() / (benchmark.gold or benchmark.path)
    return as_key(gold, as_gold=True)


def _checked(scorer: Protocol, gold: Key, systems: Sequence[Key]) -> Key:
    """The gold key, with a word for every usage."""
    if "" in gold.labels:
        gold = _under_words_of(systems[0], gold)
    with scorer.blamed():
        scored = scorer.scored_part(gold)
    for system in systems:
        _report_coverage(scored, gold, system)
    return gold


def _under_words_of(system: Key, gold: Key) -> Key:
    """Scores are computed word by word, so a gold key without words borrows the system's."""
    word_of = {usage: word for word, usages in system.labels.items() for usage in usages}
    if "" in system.labels:
        raise InputError(f"neither {gold.path} nor {system.path} names each usage's word. Add a word column to one.")
    labels: dict[str, dict[str, Any]] = {}
    for usage, senses in gold.labels[""].items():
        labels.setdefault(word_of.get(usage) or next(iter(senses)).partition("%")[0], {})[usage] = senses
    return Key(gold.path, labels)


def _report_coverage(scored: Key, gold: Key, system: Key) -> None:
    def answered(key: Key) -> int:
        return sum(bool(system.answer(word, usage)) for word, usages in key.labels.items() for usage in usages)

    if not (count := answered(scored)):
        ids = [next(iter(next(iter(key.labels.values())))) for key in (gold, system)]
        raise InputError(
            f"{system.path} answers no usage of {gold.path}. Their ids look like '{ids[1]}' and '{ids[0]}'."
        )
    if count < len(scored):
        log.warning(
            "%s has no answer for %s of %s usages.", system.path, f"{len(scored) - count:,}", f"{len(scored):,}"
        )
    if (extra := len(system) - answered(gold)) > 0:
        log.warning("%s: left out %s usages that the gold key lacks.", system.path, f"{extra:,}")
