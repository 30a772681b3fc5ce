"""Small inputs for each kind of component, and a way to run the component on them.

A probe is given whether to shuffle the rows, and returns an answer that must not depend on it.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import senseweave as sw
from senseweave.authoring.samples import Samples
from senseweave.base.arrays import Floats, Ints
from senseweave.base.files.sources import single_source
from senseweave.clustering import steps
from senseweave.clustering.engine import agglomerate
from senseweave.clustering.fusion import Fusion
from senseweave.clustering.learnable import Learnable
from senseweave.clustering.learning import TrainingWord, learned
from senseweave.clustering.runner import WordRunner
from senseweave.clustering.space import Space
from senseweave.clustering.vectors import build_vectors
from senseweave.scoring.metric import measure
from senseweave.spec.components import component
from senseweave.spec.spec import Spec
from senseweave.studies.novelty.linking import run_judge, run_linker
from senseweave.studies.verbs.frames import VerbFrames
from senseweave.studies.verbs.senses import run_verb_method


class InputChanged(Exception):
    pass


@dataclass(frozen=True)
class Probe:
    name: str
    run: Callable[[bool], Any]
    is_edge_case: bool = False
    ignores_order: bool = True


def probes(part: sw.Component, samples: Samples) -> Iterator[Probe]:
    if isinstance(part, sw.View):
        for name, (usages, background) in samples.words().items():
            yield Probe(name, partial(_view, part, usages, background), not name.startswith("ordinary"))
    elif isinstance(part, sw.Normalizer | sw.Combiner | sw.Clusterer | sw.StopCriterion | sw.Refiner | sw.Selector):
        # A seed's draws go by position, which the framework fixes by content.
        ignores_order = "seed" not in part.parameters()
        for name, matrices in samples.matrices().items():
            yield Probe(name, partial(_step, part, matrices, samples), not name.startswith("ordinary"), ignores_order)
    elif isinstance(part, sw.Metric | sw.Protocol):
        for name, labels in samples.labels().items():
            yield Probe(name, partial(_evaluation, part, labels), not name.startswith("ordinary"))
    elif isinstance(part, sw.Analyzer):
        for name, texts in samples.texts().items():
            yield Probe(name, partial(_analyzer, part, texts), not name.startswith("ordinary"))
    elif isinstance(part, sw.Preset):
        for language in ("en", "ja", "xx"):
            yield Probe(f"language {language}", partial(_preset, part, language), language == "xx")
    elif isinstance(part, sw.Linker):
        for name, clusters in {
            "ordinary clusters": [0] * 9 + [1] * 6 + [2] * 3,
            "one cluster": [0] * 18,
            "one usage": [0],
        }.items():
            yield Probe(name, partial(_linker, part, np.array(clusters), samples), not name.startswith("ordinary"))
    elif isinstance(part, sw.Measure):
        for name, counts in samples.counts().items():
            yield Probe(name, partial(_measure, part, counts), not name.startswith("ordinary"))
    elif isinstance(part, sw.VerbMethod):
        for name, frames in samples.verbs().items():
            yield Probe(name, partial(_verb_method, part, frames), not name.startswith("ordinary"))
    elif isinstance(part, sw.Reader | sw.Dictionary):
        yield Probe("files in other formats", partial(_other_files, part, samples.folder / "other.bin"), True)
        if samples.file:
            yield Probe("the sample", partial(_sample_file, part, samples.file), ignores_order=False)


def _order(size: int, shuffle: bool) -> Ints:
    return np.random.default_rng(0).permutation(size) if shuffle else np.arange(size)


def _watched(inputs: Callable[[], Any], call: Callable[[], Any]) -> Any:
    before = copy.deepcopy(inputs())
    result = call()
    try:
        np.testing.assert_equal(inputs(), before)
    except AssertionError:
        raise InputChanged from None
    return result


def _view(view: sw.View, usages: Sequence[sw.Usage], background: sw.Background, shuffle: bool) -> Floats:
    order, usages = _order(len(usages), shuffle), copy.deepcopy(usages)
    counts = background.counts()
    vectors = _watched(
        lambda: [[(u.analyzed.forms, u.analyzed.starts) for u in usages], counts.words, counts.matrix.data],
        lambda: build_vectors(view, [usages[row] for row in order], background),
    )
    return Space(vectors).cosines()[np.ix_(np.argsort(order), np.argsort(order))]


def _step(step: sw.Component, matrices: Sequence[Floats], samples: Samples, shuffle: bool) -> Any:
    size = len(matrices[0])
    order = _order(size, shuffle)
    back = np.ix_(np.argsort(order), np.argsort(order))
    spaces = {str(n): Space(sw.NamedMatrix(matrix[order], None)) for n, matrix in enumerate(matrices)}
    usages, background = samples.words()["ordinary English usages"]
    plain = component(sw.Normalizer, "none"), component(sw.Combiner, "weighted-sum")
    evidence = sw.Evidence(size, spaces.copy, *plain, ([usages[row] for row in order], background))
    if isinstance(step, Learnable) and step.needs_training:
        step = learned(step, [_training_word(samples)])
    if isinstance(step, sw.Normalizer | sw.Combiner):
        evidence = (
            replace(evidence, normalizer=step) if isinstance(step, sw.Normalizer) else replace(evidence, combiner=step)
        )
        agglomerate(evidence)
        return _pairwise(evidence.fusion, size)[back]
    tree = agglomerate(evidence, "average")
    labels = tree.labels(tree.merges_for(4))
    call: Callable[[], Any]
    if isinstance(step, sw.StopCriterion):
        call = partial(steps.run_stop, step, tree, evidence)
    elif isinstance(step, sw.Selector):
        call = partial(steps.run_selector, step, labels, evidence)
    elif isinstance(step, sw.Refiner):
        call = partial(steps.run_refiner, step, labels, evidence)
    else:
        call = partial(steps.run_clusterer, component(sw.Clusterer, step), evidence)
    result = _watched(lambda: [list(tree.merges), labels, [space.matrix for space in spaces.values()]], call)
    if isinstance(result, sw.Tree | steps.Partition):
        labels = result.labels(result.merges_for(3)) if isinstance(result, sw.Tree) else result.labels
        return (labels[:, None] == labels)[back]
    return result


def _training_word(samples: Samples) -> TrainingWord:
    matrices = samples.matrices()["ordinary similarities"]
    spaces = {str(n): Space(sw.NamedMatrix(matrix, None)) for n, matrix in enumerate(matrices)}
    plain = component(sw.Normalizer, "none"), component(sw.Combiner, "weighted-sum")
    evidence = sw.Evidence(len(matrices[0]), spaces.copy, *plain, samples.words()["ordinary English usages"])
    return TrainingWord("bank", evidence, matrices[0].argmax(axis=1), component(sw.Clusterer, "agglomerative"))


def _pairwise(fusion: Fusion, size: int) -> Floats:
    """Scores asked for a row at a time, as the engine asks, so that one pair's score may not depend on others."""
    rows = []
    for row in range(size):
        cosines = np.concatenate([space.cosines(slice(row, row + 1))[:, : row + 1] for space in fusion.spaces])
        scores = np.array([_watched(each.copy, partial(fusion.normalize, n, each)) for n, each in enumerate(cosines)])
        rows.append(np.pad(_watched(scores.copy, partial(fusion.combine, scores)), (0, size - row - 1)))
    return np.asarray(np.array(rows) + np.tril(rows, -1).T)


def _evaluation(scorer: sw.Metric | sw.Protocol, labels: tuple[str, str], shuffle: bool) -> Any:
    order = _order(len(labels[0]), shuffle).tolist()
    periods = {("word", str(row)): "old" if row % 3 == 1 else "new" for row in order}
    gold, system = (
        sw.Key(Path("key"), {"word": {str(row): {each[row]: 1.0} for row in order}}, periods) for each in labels
    )
    if isinstance(scorer, sw.Protocol):
        return _watched(lambda: [gold.labels, system.labels], lambda: sw.score(gold, system, scorer))
    answers = gold.beside(system)["word"]
    return _watched(
        lambda: [answers.table, answers.gold.labels, answers.system.labels], lambda: measure(scorer, answers)
    )


def _analyzer(analyzer: sw.Analyzer, texts: Sequence[tuple[str, str]], shuffle: bool) -> str:
    found = {}
    for row in _order(len(texts), shuffle):
        language, text = texts[row]
        with analyzer.blamed():
            found[row] = [
                (a + n, form)
                for a, b in analyzer.sentences(text, language)
                for n, form in analyzer.tokens(text[a:b], language)
            ]
        position = 0
        for start, form in found[row]:
            if start < position or not form.surface or not text.startswith(form.surface, start):
                raise analyzer.fault(f"puts the token {form.surface!r} at {start} in {text!r}, where it is not.")
            position = start + len(form.surface)
    return repr([found[row] for row in sorted(found)])


def _preset(preset: sw.Preset, language: str, shuffle: bool) -> str:
    return repr(Spec({"pipeline": {"preset": preset}}).builder(language).base_method().as_spec())


def _linker(linker: sw.Linker, labels: Ints, samples: Samples, shuffle: bool) -> Any:
    (usages, background), order = samples.words()["ordinary English usages"], _order(len(labels), shuffle)
    pipeline = Spec({"pipeline": {"views": ["association"]}}).builder("en").base_method()
    runner = WordRunner([usages[row] for row in order], background)
    evidence, senses = runner.evidence(runner.cluster(pipeline).pipeline), list(samples.senses())
    run_judge(linker, evidence, senses)
    return np.array(
        _watched(lambda: len(senses), lambda: run_linker(linker, labels[order], evidence, senses)), dtype=float
    )


def _measure(measure: sw.Measure, counts: Floats, shuffle: bool) -> Any:
    from scipy.sparse import csc_array

    matrix = csc_array(counts[_order(len(counts), shuffle)])
    return _watched(matrix.toarray, lambda: sw.associations(measure, matrix, [0, 2]))


def _verb_method(method: sw.VerbMethod, frames: VerbFrames, shuffle: bool) -> str:
    frames = replace(frames, fillers=[frames.fillers[row] for row in _order(len(frames.fillers), shuffle)])
    found = _watched(lambda: [filler.noun for filler in frames.focus], lambda: run_verb_method(method, frames))
    return repr(sorted(zip(found.nouns, found.labels.tolist(), strict=True)))


def _other_files(reader: sw.Reader | sw.Dictionary, file: Path, shuffle: bool) -> None:
    for content in (b"", b"\n\n", bytes(range(256)), b"<", b"{"):
        file.write_bytes(content)
        with reader.blamed():
            if reader.recognizes(_given(reader, file)):
                raise reader.fault(f"claims a file that holds {content[:8]!r}.")


def _sample_file(reader: sw.Reader | sw.Dictionary, file: Path, shuffle: bool) -> str:
    with reader.blamed():
        if not reader.recognizes(given := _given(reader, file)) or not (items := list(reader.read(given))):
            raise reader.fault(f"does not recognize {file}, or reads nothing from it.")
    return repr(items)


def _given(reader: sw.Reader | sw.Dictionary, file: Path) -> Any:
    return replace(single_source(file), alone=False) if isinstance(reader, sw.Reader) else file
