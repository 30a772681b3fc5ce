"""Finding the senses that a dictionary, or an earlier period, lacks."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError, SpecError
from senseweave.base.feedback import log
from senseweave.base.files.output import check_free, table_text
from senseweave.base.parallel import Workers
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.clustering.pipeline import Method
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.data.lexicon import Lexicon
from senseweave.senses.driver import cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.rows import Assignments
from senseweave.senses.saved import Link
from senseweave.spec.components import component
from senseweave.spec.spec import SpecLike
from senseweave.studies.novelty import tables
from senseweave.studies.novelty.against import Judged, judge_words
from senseweave.studies.novelty.known import Inventory, from_dictionary, from_own_rows
from senseweave.studies.novelty.linker import Linker
from senseweave.studies.novelty.linking import fresh_id
from senseweave.studies.novelty.periods import Comparing, ordered_periods, period_links
from senseweave.tasks.induction import FILES, Induction
from senseweave.tasks.plan import Plan
from senseweave.text.search import frequent_words

CANDIDATES, CHANGES, SHARES, MISSING = "candidates.csv", "changes.csv", "shares.csv", "missing-entries.txt"
SCANNED_USAGES = 60


def novel(
    path: Paths,
    out: StrPath | None = None,
    *,
    preset: SpecLike | None = None,
    linker: Any = None,
    min_frequency: int = 100,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Induction:
    """Induce senses, and judge each against `dictionary`, the input's own glossed rows, or its first period.

    Without `words`, a corpus is scanned for all words that occur `min_frequency` times. `linker` is
    written as in a spec. Other keywords are as for `induce`.
    """
    runtime, plan = runtime or Runtime(), Plan.make(preset, {"path": path, **data})
    chosen_linker = None if linker is None else component(Linker, linker)
    if out is not None:
        check_free(Path(out), (CANDIDATES, CHANGES, SHARES, MISSING, *FILES), overwrite)
    settings = plan.data
    if not settings.dictionary and len(settings.path) > 1:
        settings = settings.model_copy(update={"inputs_are_periods": True})
    collection = Collection(settings, runtime)
    if collection.lexicon and collection.is_corpus:
        _check_glosses(collection, chosen_linker or plan.for_linking(collection.language)[1])
    scanned, unlisted = _scanned_words(collection, min_frequency)
    result = novel_dataset(collection.dataset(**scanned), collection.lexicon, plan, chosen_linker, runtime, unlisted)
    return result if out is None else result.save(out, overwrite)


def novel_dataset(
    dataset: Dataset,
    lexicon: Lexicon | None,
    plan: Plan,
    linker: Linker | None,
    runtime: Runtime,
    unlisted: Sequence[str] = (),
) -> Induction:
    """`unlisted` are more words that the dictionary lacks, which are only named."""
    linking_plan, default_linker = plan.for_linking(dataset.language)
    linker = linker or default_linker
    inventories = None
    if lexicon:
        inventories = from_dictionary(lexicon, dataset)
    elif any(record.definition is not None for word in dataset.words for record in word.records):
        dataset, inventories = from_own_rows(dataset)
    elif not linker.needs_senses:
        inventories = [Inventory()] * len(dataset.words)
    if not dataset.words:
        raise InputError("every row belongs to the old period, so there are no new usages to judge.")
    if inventories is None:
        judged = _across_periods(dataset, plan.method(dataset.language), runtime.workers)
    else:
        plan = linking_plan
        judged = judge_words(dataset, inventories, lexicon, plan.method(dataset.language), linker, runtime.workers)

    saved = plan.saved(dataset, [each.word for each in judged])
    files = {CANDIDATES: table_text(tables.candidate_rows(saved), columns=tables.CANDIDATE_COLUMNS)}
    if inventories is None:
        files |= {CHANGES: table_text(tables.change_rows(saved)), SHARES: table_text(tables.share_rows(saved))}
    elif lacking := [*(word.word for word in saved.words if word.lacks_entry), *unlisted]:
        files[MISSING] = "".join(f"{word}\n" for word in lacking)
    return Induction(saved, _assignments(dataset, judged), files)


def _check_glosses(collection: Collection, linker: Linker) -> None:
    """Before the corpus is indexed, which may take minutes."""
    lexicon = collection.lexicon
    assert lexicon is not None
    is_foreign = lexicon.language != collection.language and not lexicon.has_examples
    if is_foreign and not linker.reads_foreign_glosses and not _has_translations(collection):
        raise InputError(
            f"{lexicon.path}: its glosses are in language '{lexicon.language}' and it has no examples, so the linker "
            f"'{linker.name}' cannot compare them with text in '{collection.language}'. The neural preset can. "
            'It needs the neural extra: pip install ".[neural]"'
        )


def _has_translations(collection: Collection) -> bool:
    return any(document.translation for document in itertools.islice(collection.inputs.documents(), 100))


def _scanned_words(collection: Collection, min_frequency: int) -> tuple[dict[str, Any], list[str]]:
    """The settings that pick a corpus's frequent words, where none were asked for, and those that have no entry."""
    data, lexicon = collection.settings, collection.lexicon
    if data.words or data.words_file or not collection.is_corpus:
        return {}, []
    words = frequent_words(collection.recipe, min_frequency)
    unlisted = [word for word in words if lexicon and not lexicon.look_up(word)]
    listed = sorted(set(words) - set(unlisted))
    if not listed:
        which = "word of the dictionary" if lexicon else "word"
        raise SpecError(f"no {which} occurs {min_frequency:,} times. Lower --min-frequency, or give --word.")
    message = f"Scanning {len(listed):,} words that occur {min_frequency:,} times or more."
    if unlisted:
        message += f" Another {len(unlisted):,} are not in the dictionary, and are listed in {MISSING}."
    log.info("%s", message)
    return {"words": listed, "max_usages": data.max_usages or SCANNED_USAGES}, unlisted


def _across_periods(dataset: Dataset, method: Method, workers: Workers) -> list[Judged]:
    periods = ordered_periods(dataset)
    log.info("Comparing the periods in this order: %s.", ", ".join(periods))
    judged = []
    for (each,) in cluster_words(dataset, [method], workers, Comparing(periods[0], periods[-1])):
        description, change = each.finding
        word, links = word_senses(each, description, method), period_links(each, periods)
        senses = [sense.model_copy(update={"link": link}) for sense, link in zip(word.senses, links, strict=True)]
        judged.append(Judged(word.model_copy(update={"senses": senses, "change": change}), each.labels))
    return judged


def _assignments(dataset: Dataset, judged: Sequence[Judged]) -> Assignments:
    def cells(word: int, usage: int) -> dict[str, Any]:
        each = judged[word]
        sense = each.word.senses[each.labels[usage]]
        link = sense.link or Link(entry=fresh_id(sense.number), is_new=True, novelty=1)
        novelty = each.novelty.get(usage, link.novelty)
        return {"cluster": sense.number, "sense": link.entry, "novelty": novelty, "kind": sense.kind}

    return Assignments(dataset, ("cluster", "sense", "novelty", "kind"), cells)
