"""What speaks for and against each known sense in each usage. The judge's network weighs it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from senseweave import Background, KnownSense, Usage, dense
from senseweave.toolkit import Floats, Marked, word_class

from ..views.characters import Characters
from ..views.trained import Trained

EXAMPLES_COMPARED = 3
WORDING_REACH = 30
WORDING_SHARE = 0.5
# On the scale of cosines: how quickly a neighbour, a sense's best usages and a usage's best senses lose their weight.
NEIGHBOUR_WIDTH, USAGE_WIDTH, SENSE_WIDTH = 0.08, 0.03, 0.05
LONE_COSINE = 0.7


class Likeness(NamedTuple):
    """Cosines of one word's usages. Those with senses have a column for each, and are NaN where there is no text."""

    meaning: Floats
    wording: Floats
    """Both are between the usages."""
    to_senses: Sequence[Floats]
    """With the gloss, the word before its gloss, the nearest gloss phrase, and examples by meaning and by wording."""
    to_word: Floats
    """With the bare word as a gloss, which shows how well any gloss of it may fit."""
    word_to_senses: Floats

    @property
    def between_usages(self) -> Floats:
        return np.asarray(self.meaning + WORDING_SHARE * self.wording)


class DictionaryVectors(NamedTuple):
    """A row for each sense, or for each of the senses' phrases and examples in turn."""

    glosses: Floats
    after_word: Floats
    phrases: Floats
    examples: Floats


def dictionary_vectors(view: Trained, senses: Sequence[KnownSense], background: Background) -> DictionaryVectors:
    adapter = view.adapter_for(background.language)

    def as_usages(texts: list[Marked]) -> Floats:
        return np.array(background.cache.rows(adapter.identity, texts, adapter.usage_vectors, "Encoding glosses"))

    examples = [usage for sense in senses for usage in sense.examples]
    return DictionaryVectors(
        view.gloss_vectors([sense.description or sense.word for sense in senses], background),
        as_usages([Marked("", sense.word, f": {sense.description}") for sense in senses]),
        as_usages([Marked("", phrase.text, "") for sense in senses for phrase in sense.glosses]),
        view.vectors(examples, background) if examples else np.empty(0),
    )


def likeness(view: Trained, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> Likeness:
    vectors, known = view.vectors(usages, background), dictionary_vectors(view, senses, background)
    (word,) = view.gloss_vectors([senses[0].word], background)
    examples = [usage for sense in senses for usage in sense.examples]
    characters = Characters(reach=WORDING_REACH, shortest=1 if background.language in ("ja", "zh") else 3)
    spelt: Any = characters.vectors([*usages, *examples], background)
    wording = dense(spelt[: len(usages)] @ spelt.T).astype(np.float32)

    def cosines(rows: Floats) -> Floats:
        return np.asarray(vectors @ rows.reshape(-1, vectors.shape[1]).T)

    example_counts = [len(sense.examples) for sense in senses]
    to_senses = [
        cosines(known.glosses),
        cosines(known.after_word),
        _nearest(cosines(known.phrases), [len(sense.glosses) for sense in senses], 1),
        _nearest(cosines(known.examples), example_counts, EXAMPLES_COMPARED),
        _nearest(wording[:, len(usages) :], example_counts, EXAMPLES_COMPARED),
    ]
    return Likeness(cosines(vectors), wording[:, : len(usages)], to_senses, vectors @ word, known.glosses @ word)


def signs(like: Likeness, usages: Sequence[Usage], senses: Sequence[KnownSense]) -> Floats:
    """Usages by senses by signs."""
    from scipy.special import softmax

    neighbours = neighbour_weights(like)
    meaning = _without_self(like.meaning)
    density = (neighbours * meaning).sum(axis=1, keepdims=True)
    found = [sign for cosines in like.to_senses for sign in _fit_signs(cosines, neighbours)]

    # A usage is unlikely to have a sense whose best usages it does not resemble.
    fit = neighbours @ like.to_senses[0]
    for merit in (fit, fit - fit.max(axis=1, keepdims=True) / 2):
        to_best = meaning @ softmax(merit / USAGE_WIDTH, axis=0)
        found += [to_best, neighbours @ to_best - density]
    found.append(softmax(fit / SENSE_WIDTH, axis=1).mean(axis=0))

    has_other_pos = np.array([[_has_other_pos(pos, sense) for sense in senses] for pos in map(word_class, usages)])
    found += [has_other_pos, neighbours @ has_other_pos, neighbours @ like.to_word[:, None], like.word_to_senses]
    found += [density, meaning.mean(axis=1, keepdims=True), meaning.mean(), len(usages) ** -0.5, *_entry_signs(senses)]
    return np.stack(np.broadcast_arrays(*found), axis=-1, dtype=np.float32)


def neighbour_weights(like: Likeness) -> Floats:
    """One usage is a noisy witness, so its neighbours are heard too. Each row adds up to 1."""
    from scipy.special import softmax

    return np.asarray(softmax(_without_self(like.between_usages) / NEIGHBOUR_WIDTH, axis=1))


def _fit_signs(cosines: Floats, neighbours: Floats) -> list[Floats]:
    """The cosine, here and nearby; how far it is behind the best sense; and behind the sense's other usages."""
    is_known = np.isfinite(cosines[0])
    own = np.nan_to_num(cosines)
    near = neighbours @ own
    wide = neighbours @ (neighbours @ near)
    behind = [each - each.max(axis=1, keepdims=True, where=is_known, initial=-1) for each in (own, near)]
    found = [own, near, wide, *behind, near - near.max(axis=0), near - near.mean(axis=0)]
    return [sign * is_known for sign in found]


def _entry_signs(senses: Sequence[KnownSense]) -> list[Any]:
    """What the dictionary alone suggests: earlier and better attested senses are commoner."""
    ranks = np.array([sense.rank for sense in senses])
    examples = np.array([len(sense.examples) for sense in senses])
    return [
        np.log1p(ranks),
        ranks.any(),
        np.log1p(examples),
        examples > 0,
        np.log1p(examples.sum()),
        (examples + 0.5) / (examples + 0.5).sum(),
        np.array([sense.is_homograph for sense in senses]),
        np.log(len(senses)),
    ]


def _has_other_pos(pos: str, sense: KnownSense) -> bool:
    return bool(pos and sense.pos) and pos not in sense.pos


def _without_self(cosines: Floats) -> Floats:
    """A usage counts as no more like itself than its nearest neighbour is."""
    cosines = cosines.copy()
    np.fill_diagonal(cosines, -np.inf)
    np.fill_diagonal(cosines, cosines.max(axis=1) if len(cosines) > 1 else LONE_COSINE)
    return cosines


def _nearest(cosines: Floats, sizes: Sequence[int], count: int) -> Floats:
    """For each block of columns of these sizes, the mean of each row's best few."""
    columns = []
    for block in np.hsplit(cosines, np.cumsum(sizes)[:-1]):
        columns.append(np.sort(block)[:, -count:].mean(axis=1) if block.size else np.full(len(block), np.nan))
    return np.column_stack(columns)
