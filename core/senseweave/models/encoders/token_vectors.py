"""A text as sums of an encoder's input vectors, which takes about a hundredth of the time of running it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from senseweave.base.arrays import Floats, unit_rows
from senseweave.models.encoders.hub import WEIGHTS_FILE, Checkpoint
from senseweave.models.encoders.pieces import Marked, encode_marked
from senseweave.models.encoders.tokenizing import tokenizer_of
from senseweave.models.encoders.weights import FAMILIES, Weights

ROOM = 128
# A token that is in this share of the texts counts half.
COMMON = 0.05
# The shares of the cosine. The marked part and its neighbours vary little, so a third of the dimensions does for each.
CONTEXT, NEIGHBOURS, MARKED = 0.55, 0.17, 0.11


def summed_tokens(checkpoint: Checkpoint, texts: Sequence[Marked]) -> Floats:
    """Side by side: the whole context, the two tokens before the marked part, the two after it, and that part."""
    from scipy.sparse import csr_array

    encoded = encode_marked(tokenizer_of(checkpoint), texts, ROOM)
    rows = np.repeat(np.arange(len(texts)), [len(ids) for ids, _ in encoded])
    offsets = np.concatenate([_offsets(len(ids), marked) for ids, marked in encoded])
    tokens, columns = np.unique(np.concatenate([ids for ids, _ in encoded]), return_inverse=True)
    family = FAMILIES[checkpoint.config["model_type"]]
    vectors = Weights(checkpoint.model, Path(str(checkpoint.file(WEIGHTS_FILE))), family, {}).token_vectors(tokens)
    vectors -= vectors.mean(axis=0)

    def summed(weights: Floats, share: float, dimensions: int) -> Floats:
        bags = csr_array((weights.astype(np.float32), (rows, columns)), shape=(len(texts), len(tokens)))
        bags.eliminate_zeros()
        return np.asarray(unit_rows(bags @ vectors[:, :dimensions]) * share**0.5, dtype=np.float32)

    distances, width = np.maximum(np.abs(offsets), 1), vectors.shape[1]
    rarity = COMMON / (COMMON + np.bincount(columns) / len(texts))
    nearness = (distances <= 2) / distances
    return np.hstack(
        [
            summed((offsets != 0) * rarity[columns] / np.sqrt(distances), CONTEXT, width),
            summed((offsets < 0) * nearness, NEIGHBOURS, width // 3),
            summed((offsets > 0) * nearness, NEIGHBOURS, width // 3),
            summed((offsets == 0) * nearness, MARKED, width // 3),
        ]
    )


def _offsets(length: int, marked: slice) -> list[int]:
    return [*range(-marked.start, 0), *[0] * (marked.stop - marked.start), *range(1, length - marked.stop + 1)]
