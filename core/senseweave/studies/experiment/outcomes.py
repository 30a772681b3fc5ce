"""What each method, or an outside system, makes of each word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.errors import InputError, SpecError
from senseweave.base.feedback import log
from senseweave.base.parallel import Workers
from senseweave.clustering.learnable import Learnable
from senseweave.clustering.learning import Lesson, Teacher, needs_training
from senseweave.clustering.pipeline import Method, Selection
from senseweave.clustering.runner import WordRunner, prepare_views
from senseweave.clustering.tree import by_size
from senseweave.data.dataset import Dataset, Word
from senseweave.scoring.answers import Labelling
from senseweave.scoring.key import Key
from senseweave.senses.driver import Clustered, cluster_words
from senseweave.studies.experiment.splitting import Division

TRAINING_USAGES = 500  # of each word, all of whose pairs are held in memory


@dataclass(frozen=True)
class Outcome:
    """What one method made of all the usages of one word."""

    labels: Ints
    memberships: Floats | None
    view_wins: Mapping[str, int]
    chosen: str
    learned: str = ""
    """The steps that learned from other words, with their parameters."""


def method_outcomes(
    dataset: Dataset, methods: Sequence[Method], division: Division, workers: Workers
) -> dict[str, dict[int, Outcome]]:
    """By the method's cache key, and then by the position of each dev and test word."""
    outcomes: dict[str, dict[int, Outcome]] = {method.cache_key: {} for method in methods}

    def cluster(given: Sequence[Method], taught: Sequence[Method], words: list[int]) -> None:
        found: list[list[Clustered[None]]] = cluster_words(of_words(dataset, words), taught, workers)
        for word, of_word in zip(words, found, strict=True):
            for method, each in zip(given, of_word, strict=True):
                outcomes[method.cache_key][word] = _outcome(method, each)

    fixed = [method for method in methods if not needs_training(method)]
    cluster(fixed, fixed, division.clustered)
    if learners := [method for method in methods if needs_training(method)]:
        with workers.lent():
            lessons = _lessons(dataset, sorted({word for each in division.rounds for word in each.train}), learners)
        for train, words in division.rounds:
            own = [lessons[word] for word in train if word in lessons]
            if not own:
                raise SpecError(
                    "a step that learns needs training words apart from the test words, each with two or more "
                    "usages that have a gold sense. Add words, or change 'split'."
                )
            teacher = Teacher(own)
            cluster(learners, [teacher.teach(method) for method in learners], words)
    return outcomes


def key_outcomes(dataset: Dataset, key: Key) -> list[Outcome]:
    """As in `score`, a word's unanswered usages form one more cluster."""
    answers = [[key.answer(record.word, record.id) for record in word.records] for word in dataset.words]
    answered, total = sum(bool(each) for word in answers for each in word), sum(map(len, answers))
    if not answered:
        theirs = next(iter(next(iter(key.labels.values()))))
        raise InputError(
            f"{key.path} answers none of the usages. Its ids look like '{theirs}', and the data's like "
            f"'{dataset.words[0].records[0].id}'."
        )
    if answered < total:
        log.warning("%s has no answer for %s of %s usages.", key.path, f"{total - answered:,}", f"{total:,}")
    return [_answered(word) for word in answers]


def of_words(dataset: Dataset, positions: Sequence[int]) -> Dataset:
    return replace(dataset, words=[dataset.words[position] for position in positions])


def _outcome(method: Method, found: Clustered[None]) -> Outcome:
    clustering = found.clustering
    given = method.candidates[clustering.chosen] if isinstance(method, Selection) else method
    steps = zip(given.components(), clustering.pipeline.components(), strict=True)
    learned = [after.display_name for step, after in steps if isinstance(step, Learnable) and step.needs_training]
    return Outcome(found.labels, found.memberships, clustering.view_wins, clustering.chosen, "; ".join(learned))


def _lessons(dataset: Dataset, positions: list[int], methods: Sequence[Method]) -> dict[int, Lesson]:
    words: dict[int, Word] = {}
    for position in positions:
        word = dataset.words[position]
        word = word.subset(number for number, record in enumerate(word.records) if record.senses)
        if len(word.usages) > 1:
            words[position] = word.subset(word.sample(TRAINING_USAGES, 0))
    if words:
        prepare_views(methods, [usage for word in words.values() for usage in word.usages], dataset.background)
    return {
        position: Lesson(
            word.name,
            WordRunner(word.usages, dataset.background),
            np.unique([record.sense for record in word.records], return_inverse=True)[1],
        )
        for position, word in words.items()
    }


def _answered(answers: Sequence[Mapping[str, float]]) -> Outcome:
    given = Labelling.of(answers)
    labels = by_size(given.labels)
    if all(len(answer) <= 1 for answer in answers):
        return Outcome(labels, None, {}, "")
    weights = np.column_stack([given.weights, [not answer for answer in answers]])
    # Columns follow the clusters' numbers. Labels that are never the strongest come after those.
    strongest = given.labels[np.unique(labels, return_index=True)[1]].tolist()
    weaker = [column for column in range(weights.shape[1] - 1) if column not in strongest]
    return Outcome(labels, weights[:, strongest + weaker], {}, "")
