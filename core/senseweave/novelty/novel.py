"""Finding the senses that a dictionary, or an earlier period, lacks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import prepare_views
from senseweave.components.lexicon import Linker
from senseweave.data.dataset import Dataset
from senseweave.data.dictionary import Lexicon
from senseweave.data.inputs import Inputs
from senseweave.data.load import input_corpus, load_dataset
from senseweave.errors import InputError, SpecError
from senseweave.feedback import log, progress
from senseweave.files.output import check_free, table_text
from senseweave.induction.induce import SAMPLE, Paths, Plan
from senseweave.induction.result import FILES, Induction
from senseweave.induction.rows import Assignments
from senseweave.induction.saved import Link, WordSenses
from senseweave.induction.senses import Induced, select, with_the_rest, word_senses
from senseweave.novelty import tables
from senseweave.novelty.known import Inventory, from_dictionary, from_own_rows
from senseweave.novelty.linking import link_word, named_links
from senseweave.novelty.periods import compare_word, ordered_periods, period_links
from senseweave.parallel import Workers
from senseweave.runtime import Runtime, StrPath
from senseweave.spec.components import component
from senseweave.spec.settings import DataSettings
from senseweave.spec.spec import SpecLike
from senseweave.text.search import frequent_words

TABLES = ("candidates.csv", "changes.csv", "shares.csv")
SCANNED_USAGES = 60


def novel(
    path: Paths,
    out: StrPath | None = None,
    *,
    preset: SpecLike | None = None,
    linker: Any = None,
    min_frequency: int = 100,
    sample: int = SAMPLE,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Induction:
    """Induce senses, and judge each against `dictionary`, the input's own glossed rows, or its first period.

    Without `words`, a corpus is scanned for all words that occur `min_frequency` times. `linker` is
    written as in a spec. Other keywords are as for `induce`.
    """
    runtime, plan = runtime or Runtime(), Plan.make(preset, {"path": path, **data}, sample)
    chosen_linker = None if linker is None else component(Linker, linker)
    if out is not None:
        check_free(Path(out), (*TABLES, *FILES), overwrite)
    lexicon = Lexicon.open(plan.data.dictionary, runtime.store) if plan.data.dictionary else None
    dataset = load_dataset(_scan_settings(plan.data, lexicon, min_frequency, runtime), runtime)
    finer_plan, default_linker = plan.for_linking(dataset.language)
    chosen_linker = chosen_linker or default_linker

    inventories = None
    if lexicon:
        inventories = from_dictionary(lexicon, dataset)
    elif any(record.definition is not None for word in dataset.words for record in word.records):
        dataset, inventories = from_own_rows(dataset)
    elif not chosen_linker.needs_senses:
        inventories = [Inventory()] * len(dataset.words)
    if not dataset.words:
        raise InputError("every row belongs to the old period, so there are no new usages to judge.")
    if inventories is None:
        induced, words = _across_periods(dataset, plan.method(dataset.language), sample, runtime.workers)
    else:
        plan = finer_plan
        induced, words = _against(
            inventories, dataset, plan.method(dataset.language), chosen_linker, sample, runtime.workers
        )

    saved = plan.saved(dataset, words)
    files = {TABLES[0]: table_text(tables.candidate_rows(saved))}
    if inventories is None:
        files |= {TABLES[1]: table_text(tables.change_rows(saved)), TABLES[2]: table_text(tables.share_rows(saved))}
    result = Induction(saved, _assignments(dataset, induced, words), files)
    if out is not None:
        result.save(out, overwrite)
    return result


def _scan_settings(data: DataSettings, lexicon: Lexicon | None, min_frequency: int, runtime: Runtime) -> DataSettings:
    if not lexicon and len(data.path) == 2:
        data = data.model_copy(update={"inputs_are_periods": True})
    if data.words or data.words_file or not Inputs(data.path, runtime.store, data.reader).survey.gives_documents:
        return data
    words = frequent_words(input_corpus(data, runtime), min_frequency)
    listed = [word for word in words if not lexicon or lexicon.look_up(word)]
    if not listed:
        raise SpecError(
            f"no word{' of the dictionary' * bool(lexicon)} occurs {min_frequency:,} times. "
            "Lower --min-frequency, or give --word."
        )
    unlisted = f" Another {len(words) - len(listed):,} are not in the dictionary." * (len(words) > len(listed))
    log.info("Scanning %s words that occur %s times or more.%s", f"{len(listed):,}", f"{min_frequency:,}", unlisted)
    return data.model_copy(update={"words": listed, "max_usages": data.max_usages or SCANNED_USAGES})


def _against(
    inventories: Sequence[Inventory], dataset: Dataset, method: Method, linker: Linker, sample: int, workers: Workers
) -> tuple[list[Induced], list[WordSenses]]:
    chosen, background = select(dataset, sample), dataset.background
    usages = [usage for each in chosen for usage in each.usages]
    prepare_views([method], usages, background)
    with linker.blamed():
        linker.prepare(usages, [sense for inventory in inventories for sense in inventory.senses], background)
    tasks = ((each.usages, inventory.senses) for each, inventory in zip(chosen, inventories, strict=True))
    results = list(
        progress(workers.map(partial(link_word, method, linker, background), tasks), "Linking", len(chosen), "words")
    )
    induced = with_the_rest(chosen, [description for description, _ in results], background, workers)
    return induced, [
        _linked(word_senses(each, method), named_links(links, inventory), entries=list(inventory.entries))
        for each, (_, links), inventory in zip(induced, results, inventories, strict=True)
    ]


def _across_periods(
    dataset: Dataset, method: Method, sample: int, workers: Workers
) -> tuple[list[Induced], list[WordSenses]]:
    periods, chosen, background = ordered_periods(dataset), select(dataset, sample), dataset.background
    log.info("Comparing period '%s' with the earlier '%s'.", periods[-1], periods[0])
    prepare_views([method], [usage for each in chosen for usage in each.usages], background)
    tasks = ((each.usages, each.rows_in(periods[0]), each.rows_in(periods[-1])) for each in chosen)
    results = list(
        progress(workers.map(partial(compare_word, method, background), tasks), "Clustering", len(chosen), "words")
    )
    induced = with_the_rest(chosen, [description for description, _ in results], background, workers)
    return induced, [
        _linked(word_senses(each, method), period_links(each, periods), change=change)
        for each, (_, change) in zip(induced, results, strict=True)
    ]


def _linked(word: WordSenses, links: Sequence[Link], **more: Any) -> WordSenses:
    senses = [sense.model_copy(update={"link": link}) for sense, link in zip(word.senses, links, strict=True)]
    return word.model_copy(update={"senses": senses, **more})


def _assignments(dataset: Dataset, induced: Sequence[Induced], words: Sequence[WordSenses]) -> Assignments:
    def cells(word: int, usage: int) -> dict[str, Any]:
        sense = words[word].senses[induced[word].labels[usage]]
        return {
            "cluster": sense.number,
            **({"sense": sense.link.entry, "novelty": sense.link.novelty} if sense.link else {}),
        }

    return Assignments(dataset, ("cluster", "sense", "novelty"), cells)
