"""Dictionaries with and without a missing sense, made from tagged words.

Dictionaries differ, so each trial varies what one may offer: all senses or a few distinct ones, examples, synonyms and
an order. Trials with a single sense keep a short entry from giving a missing sense away.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from linker_sets import TaggedWord

from senseweave import KnownSense
from senseweave.base.feedback import progress
from senseweave.studies.novelty.known import ranks
from senseweave.toolkit import unit_rows
from senseweave_plugins.linkers.nearest_sense import NearestSense
from senseweave_plugins.linkers.signs import likeness, signs

# The shares of trials that have these.
ONE_SENSE, DISTINCT_SENSES, SKEWED_USAGES = 0.1, 0.4, 0.4
HIDDEN_SENSES = 0.55, 0.25  # one, and of those a second
# Dictionaries seldom lack a word's commonest sense, and hardly ever all that a corpus shows.
COMMONEST_MISSABLE, ALL_MISSABLE = 0.35, 0.1
EXAMPLES, SYNONYMS, ORDER, ALL_PARTS_OF_SPEECH = 0.45, 0.6, 0.75, 0.3
# Glosses are distinct below some cosine in this range.
DISTINCT = 0.25, 0.6


class Trial(NamedTuple):
    signs: np.ndarray
    likeness: np.ndarray
    gold: np.ndarray
    """A position among the trial's senses, or a higher number for a missing sense."""
    teaches_senses: bool = True
    """Model-labelled tags only teach whether a sense is missing."""

    @property
    def is_missing(self) -> np.ndarray:
        return self.gold >= self.signs.shape[1]


def trials(words: Sequence[TaggedWord], count: int, varies: bool = True) -> list[Trial]:
    """Some of each word. Unless it `varies`, the dictionary is the word's own, and lacks what that lacks."""
    random, background, linker = np.random.default_rng(0), words[0].background, NearestSense()
    view = linker.view(background.language)
    senses = [sense for word in words for sense in word.senses]
    usages = [usage for word in words for usage in word.usages]
    linker.prepare(usages, senses + [_without_synonyms(sense) for sense in senses if varies], background)
    made = []
    for word in progress(words, "Making trials", len(words), "words"):
        base = view.adapter_for(background.language).base
        descriptions = [sense.description for sense in word.senses]
        glosses = unit_rows(np.array(background.cache.rows(base.identity, descriptions, base.sentence_vectors, "")))
        for _ in range(count if varies else 1):
            trial = _varied(word, glosses @ glosses.T, random) if varies else word
            like = likeness(view, trial.usages, trial.senses, background)
            made.append(Trial(signs(like, trial.usages, trial.senses), like.between_usages, np.array(trial.gold)))
    return made if varies else made * count


def _varied(word: TaggedWord, gloss_cosines: np.ndarray, random: np.random.Generator) -> TaggedWord:
    gold = np.array(word.gold)
    attested = random.permutation(np.unique(gold)).tolist()
    listed = list(range(len(word.senses)))
    if random.random() > ALL_PARTS_OF_SPEECH and word.background.language == "en":
        listed = [number for number in listed if word.senses[number].pos == word.senses[attested[0]].pos]
    kind = random.random()
    if kind < ONE_SENSE + DISTINCT_SENSES:
        unattested = [number for number in random.permutation(listed).tolist() if number not in attested]
        attested = _distinct(attested[: 1 if kind < ONE_SENSE else None], gloss_cosines, random.uniform(*DISTINCT))
        listed = sorted(_distinct(attested + unattested[: random.integers(3)], gloss_cosines, DISTINCT[1]))
    commonest = max(attested, key=np.bincount(gold).__getitem__)
    missable = [sense for sense in attested if sense != commonest or random.random() < COMMONEST_MISSABLE]
    for sense, chance in zip(random.permutation(missable).tolist(), HIDDEN_SENSES, strict=False):
        is_last_attested = len(set(listed) & set(attested)) == 1
        if random.random() > chance * (ALL_MISSABLE if is_last_attested else 1) or len(listed) == 1:
            break
        listed.remove(sense)

    rows = np.flatnonzero(np.isin(gold, attested))
    if random.random() < SKEWED_USAGES:
        kept = random.random(len(rows)) < random.uniform(0.15, 1, gold.max() + 1)[gold[rows]]
        rows = rows[kept] if kept.any() else rows
    senses = [word.senses[number] for number in listed]
    if random.random() > EXAMPLES:
        senses = [replace(sense, examples=[]) for sense in senses]
    elif not any(sense.examples for sense in word.senses):
        senses, rows = _with_borrowed_examples(word, listed, rows, random)
    if random.random() > SYNONYMS:
        senses = [_without_synonyms(sense) for sense in senses]
    has_order = random.random() < ORDER
    order = ranks([sense.pos for sense in senses])
    senses = [replace(sense, rank=rank * has_order) for sense, rank in zip(senses, order, strict=True)]
    positions = [listed.index(sense) if sense in listed else len(listed) + sense for sense in gold[rows].tolist()]
    return word._replace(usages=[word.usages[row] for row in rows], gold=positions, senses=senses)


def _distinct(senses: Sequence[int], gloss_cosines: np.ndarray, limit: float) -> list[int]:
    kept: list[int] = []
    for sense in senses:
        if all(gloss_cosines[sense, other] < limit for other in kept):
            kept.append(sense)
    return kept


def _with_borrowed_examples(
    word: TaggedWord, listed: Sequence[int], rows: np.ndarray, random: np.random.Generator
) -> tuple[list[KnownSense], np.ndarray]:
    """Where the dictionary has no examples, a usage or two of each sense leave the trial and become some."""
    senses = []
    for number in listed:
        own = random.permutation(np.flatnonzero(np.array(word.gold) == number))[: random.integers(1, 3)]
        if len(rest := np.setdiff1d(rows, own)):
            rows = rest
            senses.append(replace(word.senses[number], examples=[word.usages[row] for row in own]))
        else:
            senses.append(word.senses[number])
    return senses, rows


def _without_synonyms(sense: KnownSense) -> KnownSense:
    return replace(sense, description="; ".join(phrase.text for phrase in sense.glosses))
