"""Finding the senses that a dictionary, or an earlier period, lacks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from senseweave.base.arrays import Ints
from senseweave.base.errors import InputError, SpecError
from senseweave.base.feedback import log
from senseweave.base.files.output import check_free, table_text
from senseweave.base.parallel import Workers
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.clustering.pipeline import Method
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.senses.driver import cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.rows import Assignments
from senseweave.senses.saved import Link, WordSenses
from senseweave.spec.components import component
from senseweave.spec.spec import SpecLike
from senseweave.studies.novelty import tables
from senseweave.studies.novelty.known import Inventory, from_dictionary, from_own_rows
from senseweave.studies.novelty.linker import Linker
from senseweave.studies.novelty.linking import Linking, named_links
from senseweave.studies.novelty.periods import Comparing, ordered_periods, period_links
from senseweave.tasks.induction import FILES, Induction
from senseweave.tasks.plan import Plan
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
        check_free(Path(out), (*TABLES, *FILES), overwrite)
    settings = plan.data
    if not settings.dictionary and len(settings.path) == 2:
        settings = settings.model_copy(update={"inputs_are_periods": True})
    collection = Collection(settings, runtime)
    lexicon = collection.lexicon
    dataset = collection.dataset(**_scanned_words(collection, min_frequency))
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
        labels, words = _across_periods(dataset, plan.method(dataset.language), runtime.workers)
    else:
        plan = finer_plan
        labels, words = _against(inventories, dataset, plan.method(dataset.language), chosen_linker, runtime.workers)

    saved = plan.saved(dataset, words)
    files = {TABLES[0]: table_text(tables.candidate_rows(saved))}
    if inventories is None:
        files |= {TABLES[1]: table_text(tables.change_rows(saved)), TABLES[2]: table_text(tables.share_rows(saved))}
    result = Induction(saved, _assignments(dataset, labels, words), files)
    if out is not None:
        result.save(out, overwrite)
    return result


def _scanned_words(collection: Collection, min_frequency: int) -> dict[str, Any]:
    """The settings that pick a corpus's frequent words, where none were asked for."""
    data, lexicon = collection.settings, collection.lexicon
    if data.words or data.words_file or not collection.is_corpus:
        return {}
    words = frequent_words(collection.recipe, min_frequency)
    listed = [word for word in words if not lexicon or lexicon.look_up(word)]
    if not listed:
        which = "word of the dictionary" if lexicon else "word"
        raise SpecError(f"no {which} occurs {min_frequency:,} times. Lower --min-frequency, or give --word.")
    message = f"Scanning {len(listed):,} words that occur {min_frequency:,} times or more."
    if len(words) > len(listed):
        message += f" Another {len(words) - len(listed):,} are not in the dictionary."
    log.info("%s", message)
    return {"words": listed, "max_usages": data.max_usages or SCANNED_USAGES}


def _against(
    inventories: Sequence[Inventory], dataset: Dataset, method: Method, linker: Linker, workers: Workers
) -> tuple[list[Ints], list[WordSenses]]:
    by_word = {word.name: inventory for word, inventory in zip(dataset.words, inventories, strict=True)}
    labels, words = [], []
    for (each,) in cluster_words(dataset, [method], workers, Linking(linker, by_word)):
        (description, links), inventory = each.finding, by_word[each.selected.word.name]
        senses = word_senses(each, description, method)
        words.append(_linked(senses, named_links(links, inventory), entries=list(inventory.entries)))
        labels.append(each.labels)
    return labels, words


def _across_periods(dataset: Dataset, method: Method, workers: Workers) -> tuple[list[Ints], list[WordSenses]]:
    periods = ordered_periods(dataset)
    log.info("Comparing period '%s' with the earlier '%s'.", periods[-1], periods[0])
    labels, words = [], []
    for (each,) in cluster_words(dataset, [method], workers, Comparing(periods[0], periods[-1])):
        description, change = each.finding
        words.append(_linked(word_senses(each, description, method), period_links(each, periods), change=change))
        labels.append(each.labels)
    return labels, words


def _linked(word: WordSenses, links: Sequence[Link], **more: Any) -> WordSenses:
    senses = [sense.model_copy(update={"link": link}) for sense, link in zip(word.senses, links, strict=True)]
    return word.model_copy(update={"senses": senses, **more})


def _assignments(dataset: Dataset, labels: Sequence[Ints], words: Sequence[WordSenses]) -> Assignments:
    def cells(word: int, usage: int) -> dict[str, Any]:
        sense = words[word].senses[labels[word][usage]]
        return {
            "cluster": sense.number,
            **({"sense": sense.link.entry, "novelty": sense.link.novelty} if sense.link else {}),
        }

    return Assignments(dataset, ("cluster", "sense", "novelty"), cells)
