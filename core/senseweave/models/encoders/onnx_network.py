"""A model of the BERT family on ONNX Runtime, built straight from its published weights. It needs no torch."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.models.encoders.graph import Graph, Linear
from senseweave.models.encoders.network import Network, Reading
from senseweave.models.encoders.weights import TOKENS, Weights

RELATIVE_BIAS = "encoder.relative_attention_bias.weight"
TOKEN_TYPES = "embeddings.token_type_embeddings.weight"
# MPNet has 16 buckets for each direction: one for each distance below 8, then wider ones up to 128.
BUCKETS, EXACT_BUCKETS, FURTHEST = 16, 8, 128


class OnnxNetwork(Network):
    batch_tokens = 256
    takes_one_core = True

    def __init__(self, weights: Weights, config: Mapping[str, Any], reading: Reading, in_int8: bool) -> None:
        self._weights, self._reading, self._in_int8 = weights, reading, in_int8
        self._heads = config.get("num_attention_heads") or config["n_heads"]
        self._epsilon = float(config.get("layer_norm_eps", 1e-12))
        positions = weights["embeddings.position_embeddings.weight"]
        self.room = len(positions) - 2
        self._positions = positions[weights.family.first_position :]
        if TOKEN_TYPES in weights:
            self._positions = self._positions + weights[TOKEN_TYPES][0]
        self._relative_bias = weights[RELATIVE_BIAS] if config["model_type"] == "mpnet" else None
        self._width = positions.shape[1]
        self._body = self._built_body()

    def states(self, ids: Ints, marked: Sequence[slice]) -> Floats:
        texts, length = ids.shape
        embedded = self._weights.token_vectors(ids) + self._positions[:length]
        rows = [text * length + np.arange(part.start, part.stop) for text, part in enumerate(marked)]
        inputs = {
            "embedded": embedded.reshape(-1, self._width),
            "by head": np.array([texts, length, self._heads, -1], dtype=np.int64),
            "marked": np.concatenate(rows, dtype=np.int64),
        }
        if self._relative_bias is not None:
            inputs["bias"] = np.ascontiguousarray(self._relative_bias[distance_buckets(length)].transpose(2, 0, 1))
        read, *last = self._body.run(None, inputs)
        ends = np.cumsum([len(each) for each in rows])
        means = np.array([part.mean(axis=0) for part in np.split(read, ends[:-1])])
        return np.hstack([means, *(each.reshape(texts, length, -1).mean(axis=1) for each in last)])

    def likeliest(self, states: Floats, count: int) -> Floats:
        session, vocabulary = self._head
        inputs = {"states": states, "count": np.array([min(count, vocabulary)], dtype=np.int64)}
        logits, ids = session.run(None, inputs)
        return np.hstack([ids.astype(np.float32), logits])

    def _built_body(self) -> Any:
        graph, (blocks, layer, with_mean) = Graph(self._in_int8), self._reading
        states = self._normed(graph, "embedded", "embeddings.LayerNorm")
        outputs = []
        for number in range(1, blocks + 1):
            only_marked = number == blocks and not with_mean
            states = self._block(graph, states, self._weights.family.block.format(number - 1), only_marked)
            if number == layer:
                outputs.append(states if only_marked else graph.apply("Gather", states, "marked"))
        inputs: dict[str, type] = {"embedded": np.float32, "by head": np.int64, "marked": np.int64}
        if self._relative_bias is not None:
            inputs["bias"] = np.float32
        return graph.session(inputs, [*outputs, states] if with_mean else outputs)

    def _block(self, graph: Graph, states: str, block: str, only_marked: bool) -> str:
        """Past its attention, the last block need only work on the tokens that are read."""
        family, linear = self._weights.family, self._weights.linear
        attended = self._attention(graph, states, block)
        if only_marked:
            attended, states = (graph.apply("Gather", each, "marked") for each in (attended, states))
        mixed = graph.linear(attended, linear(block + family.mixing))
        states = self._normed(graph, graph.apply("Add", states, mixed), block + family.mixing_norm)
        wide = graph.gelu_of_linear(states, linear(block + family.widening))
        narrow = graph.linear(wide, linear(block + family.narrowing))
        return self._normed(graph, graph.apply("Add", states, narrow), block + family.block_norm)

    def _attention(self, graph: Graph, states: str, block: str) -> str:
        matrices, biases = zip(*(self._weights.linear(block + n) for n in self._weights.family.attention), strict=True)
        together = graph.linear(states, Linear(np.concatenate(matrices), np.concatenate(biases)))
        queries, keys, values = (
            graph.apply("Transpose", graph.apply("Reshape", part, "by head"), perm=[0, 2, 1, 3])
            for part in graph.apply_many("Split", 3, together, axis=1)
        )
        scores = graph.apply("FusedMatMul", queries, keys, transB=1, alpha=(self._width / self._heads) ** -0.5)
        if self._relative_bias is not None:
            scores = graph.apply("Add", scores, "bias")
        attended = graph.apply("MatMul", graph.apply("Softmax", scores), values)
        by_token = graph.apply("Transpose", attended, perm=[0, 2, 1, 3])
        return graph.apply("Reshape", by_token, np.array([-1, self._width], dtype=np.int64))

    def _normed(self, graph: Graph, states: str, name: str) -> str:
        return graph.apply("LayerNormalization", states, *self._weights.norm(name), epsilon=self._epsilon)

    @cached_property
    def _head(self) -> tuple[Any, int]:
        graph, weights, family = Graph(self._in_int8), self._weights, self._weights.family
        states = self._normed(graph, graph.gelu_of_linear("states", weights.linear(family.head)), family.head_norm)
        decoder = weights[own if (own := f"{family.decoder}.weight") in weights else TOKENS]
        best = graph.apply_many("TopK", 2, graph.product(states, decoder), "count")
        return graph.session({"states": np.float32, "count": np.int64}, best), len(decoder)


def distance_buckets(length: int) -> Ints:
    """For each token and each token that it attends to, the row of MPNet's bias."""
    offsets = np.arange(length) - np.arange(length)[:, None]
    distances = np.abs(offsets)
    share = np.log2(np.maximum(distances, 1) / EXACT_BUCKETS) / np.log2(FURTHEST / EXACT_BUCKETS)
    wide = np.minimum(EXACT_BUCKETS + (share * (BUCKETS - EXACT_BUCKETS)).astype(np.intp), BUCKETS - 1)
    return np.asarray(np.where(distances < EXACT_BUCKETS, distances, wide) + BUCKETS * (offsets > 0))
