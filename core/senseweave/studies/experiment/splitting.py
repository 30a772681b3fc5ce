"""Dividing a data set's words into those that teach and those that are scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.errors import SpecError, first_few
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest
from senseweave.data.dataset import Dataset, Word
from senseweave.spec.split import ROLES, SplitSettings
from senseweave.text.targets import split_pos


class Round(NamedTuple):
    """Positions among the data set's words."""

    train: list[int]
    clustered: list[int]


@dataclass(frozen=True)
class Division:
    rounds: Sequence[Round]
    """Together they cluster each dev and test word once."""
    test: list[int]
    dev: list[int] | None = None
    """The words on which `tune` chooses. None where it cross-validates."""

    @property
    def clustered(self) -> list[int]:
        return sorted({*self.test, *(self.dev or ())})


def divide(dataset: Dataset, split: SplitSettings, tunes: bool) -> Division:
    if not split.is_fixed:
        folds = word_folds(dataset, split.folds, split.seed)
        rounds = [Round(_positions(folds != fold), _positions(folds == fold)) for fold in np.unique(folds)]
        return Division(rounds, list(range(len(dataset.words))))
    roles = _roles(dataset.words, split)
    train, dev, test = ([n for n, word in enumerate(dataset.words) if roles.get(word.name) == role] for role in ROLES)
    if not test:
        raise SpecError("the split leaves no test words. Give 'test' some, or give the others fewer.")
    if tunes and not dev and not train:
        raise SpecError("tuning needs dev or training words, and the split leaves none. Give 'dev' some.")
    log.info("%s training, %s dev and %s test words.", len(train), len(dev), len(test))
    dev = (dev or train) if tunes else []
    return Division([Round(train, sorted(dev + test))], test, dev)


def word_folds(dataset: Dataset, count: int, seed: int = 0) -> Ints:
    """`bank.n` and `bank.v` share a fold."""
    fold_of = {lemma: number % count for number, lemma in enumerate(_shuffled_lemmas(dataset.words, seed))}
    return np.array([fold_of[_lemma(word)] for word in dataset.words])


def _roles(words: Sequence[Word], split: SplitSettings) -> dict[str, str]:
    """Lists are honoured first, then shares. The rest are test words, or training words if `test` is given."""
    roles: dict[str, str] = {}
    for role in ROLES:
        listed = getattr(split, role)
        if not isinstance(listed, list):
            continue
        chosen = [word for word in words if word.name in listed or _lemma(word) in listed]
        if absent := set(listed) - {name for word in chosen for name in (word.name, _lemma(word))}:
            log.warning("The data lacks these words of split.%s: %s.", role, first_few(sorted(absent)))
        for word in chosen:
            if roles.setdefault(word.name, role) != role:
                raise SpecError(
                    f"the split has '{word.name}' under both '{roles[word.name]}' and '{role}'. Remove one."
                )
    free = _shuffled_lemmas([word for word in words if word.name not in roles], split.seed)
    lemmas, taken = len(set(map(_lemma, words))), 0.0
    role_of: dict[str, str] = {}
    for role in ROLES:
        share = getattr(split, role)
        if isinstance(share, float):
            role_of |= dict.fromkeys(free[round(taken * lemmas) : round((taken + share) * lemmas)], role)
            taken += share
    rest = next((role for role in ("test", "train") if getattr(split, role) is None), "")
    return {word.name: role_of.get(_lemma(word), rest) for word in words} | roles


def _shuffled_lemmas(words: Sequence[Word], seed: int) -> list[str]:
    return sorted(set(map(_lemma, words)), key=lambda lemma: digest(lemma, seed) if seed else digest(lemma))


def _lemma(word: Word) -> str:
    return split_pos(word.lookup)[0]


def _positions(mask: Ints) -> list[int]:
    return list(np.flatnonzero(mask).tolist())
