"""Placing new usages among the usages that a saved result holds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.base.runtime import Runtime
from senseweave.clustering.assign import Placed, Placement
from senseweave.clustering.pipeline import Pipeline
from senseweave.data.dataset import Dataset, Word
from senseweave.data.from_table import own_recipe, table_usages
from senseweave.data.inputs import Inputs
from senseweave.models.background import Background
from senseweave.senses.groups import OTHER_NAMES
from senseweave.senses.marks import name_at, word_class
from senseweave.senses.phrases import combinations
from senseweave.senses.placement import place_all
from senseweave.senses.saved import SavedResult, SavedUsage, WordSenses
from senseweave.spec.components import component
from senseweave.spec.spec import Spec
from senseweave.text.analyzer import Analyzer
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.records import Document, Record
from senseweave.text.usage import Usage


def tag_words(saved: SavedResult, dataset: Dataset, moved_to: Sequence[Path], runtime: Runtime) -> dict[str, Placed]:
    """For each word that the result has, its usages' positions in that word's list of senses."""
    known = {word.word: word for word in saved.words}
    words = [word for word in dataset.words if word.name in known]
    pipelines = {word.name: word_pipeline(saved, known[word.name]) for word in words}
    background = result_background(saved, moved_to, runtime, dataset.background.recipe)
    references = _saved_usages([known[word.name] for word in words], background)
    # The groups that have references, and each reference's position among those.
    targets = {
        word.name: np.unique(_labels(known[word.name], _references(known[word.name])), return_inverse=True)
        for word in words
    }
    jobs = [
        Placement(references[word.name], [(pipelines[word.name], targets[word.name][1])], word.usages) for word in words
    ]
    tags = {}
    for word, (placed,) in zip(words, place_all(jobs, background, runtime.workers), strict=True):
        tags[word.name] = placed._replace(labels=targets[word.name][0][placed.labels])
        _keep_settled(known[word.name], word, tags[word.name])
    return tags


def _references(word: WordSenses) -> list[SavedUsage]:
    """The usages that new ones are compared with. A group that is known by its form attracts nothing else."""
    senses = {sense.number for sense in word.proper_senses}
    return [usage for usage in word.usages if usage.sense in senses] or word.usages


def _labels(word: WordSenses, usages: Sequence[SavedUsage]) -> Ints:
    positions = {sense.number: position for position, sense in enumerate(word.senses)}
    return np.array([positions[usage.sense] for usage in usages])


def _keep_settled(known: WordSenses, word: Word, placed: Placed) -> None:
    """A usage that the result already holds stays where the lexicographer put it, and so does what was set apart."""
    labels = _labels(known, known.usages).tolist()
    settled = {(usage.text, usage.start): label for usage, label in zip(known.usages, labels, strict=True)}
    discarded = {(usage.text, usage.start) for usage in known.discarded}
    homes = _homes(known, labels)
    for position, (usage, record) in enumerate(zip(word.usages, word.records, strict=True)):
        first, last = usage.sentence_span
        # An assigned usage was saved as its row gave it, which may be more than its sentence.
        wordings = (usage.text[first:last], usage.start - first), (record.text, record.start or 0)
        if not discarded.isdisjoint(wordings):
            placed.confidence[position], placed.fits[position] = 0.0, False
            continue
        label = next((settled[wording] for wording in wordings if wording in settled), None)
        if label is None and homes:
            label = next((homes[mark] for mark in _possible_marks(usage, homes) if mark in homes), None)
        if label is not None:
            placed.labels[position], placed.confidence[position], placed.fits[position] = label, 1.0, True


def _homes(word: WordSenses, labels: Sequence[int]) -> dict[tuple[str, str], int]:
    """For each kind and key that was set apart, the group that now holds most of its usages, the commonest first."""
    counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for usage, label in zip(word.usages, labels, strict=True):
        if usage.mark is not None:
            counts[usage.kind, usage.mark][label] += 1
    return {mark: counts[mark].most_common(1)[0][0] for mark in sorted(counts, key=lambda mark: -counts[mark].total())}


def _possible_marks(usage: Usage, homes: dict[tuple[str, str], int]) -> list[tuple[str, str]]:
    """In the order in which `induce` prefers them."""
    name, is_sure = name_at(usage)
    names = [("name", name)] if name else []
    if is_sure:
        names.append(("name", OTHER_NAMES.key))
    phrases = {("phrase", key) for key, _ in combinations(usage)}
    return [*names, *(mark for mark in homes if mark in phrases), ("other-pos", word_class(usage))]


def word_pipeline(saved: SavedResult, word: WordSenses) -> Pipeline:
    method = Spec({"pipeline": word.method or saved.pipeline}).builder(saved.language).base_method()
    if not isinstance(method, Pipeline):
        raise InputError(f"the result does not say which pipeline made the senses of '{word.word}'. Induce them again.")
    return method


def result_background(
    saved: SavedResult, moved_to: Sequence[Path], runtime: Runtime, like: CorpusRecipe | None = None
) -> Background:
    """Old and new usages get their vectors together, so any background like the first will do."""
    if like is None:
        analyzer = component(Analyzer, saved.data["analyzer"])
        like = CorpusRecipe("", None, analyzer, saved.language, runtime.store, runtime.workers)
    paths = moved_to or [Path(path) for path in saved.data.get("background") or saved.data.get("path", [])]
    if paths and all(path.exists() for path in paths):
        is_input = not (moved_to or saved.data.get("background"))
        inputs = Inputs(paths, runtime.store, encoding=saved.data.get("encoding") if is_input else None)
        recipe = inputs.recipe(like.analyzer, like.language, runtime.workers)
        recipe = replace(recipe, may_estimate=saved.data.get("full_index") is False)
    else:
        log.warning(
            "%s is gone, so the result's own usages serve as background. Pass --background if it has moved.",
            first_few(paths),
        )
        documents = [Document("", u.before + u.text + u.after) for word in saved.words for u in word.usages]
        recipe = own_recipe(documents, like).stored()
    return Background(recipe, saved.data["max_background_tokens"])


def saved_record(word: WordSenses, usage: SavedUsage) -> Record:
    return Record(
        word.word,
        usage.before + usage.text + usage.after,
        start=len(usage.before) + usage.start,
        end=len(usage.before) + usage.end,
        translation=usage.translation,
        lookup=word.lookup,
    )


def _saved_usages(words: list[WordSenses], background: Background) -> dict[str, list[Usage]]:
    records = [saved_record(word, usage) for word in words for usage in _references(word)]
    usages: dict[str, list[Usage]] = {word.word: [] for word in words}
    for record, usage in table_usages(records, background.recipe, quiet=True):
        usages[record.word].append(usage)
    return usages
