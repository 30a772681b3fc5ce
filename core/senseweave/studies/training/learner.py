"""The network in training, and its losses. This module imports torch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import peft
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from senseweave.base.arrays import Floats
from senseweave.models.encoders.adapter import GLOSS_MAP, USAGE_MAP, Architecture, mapped
from senseweave.models.encoders.pieces import Marked
from senseweave.models.encoders.tokenizing import tokenizer_of
from senseweave.models.encoders.torch_network import TorchNetwork, best_device, number_type
from senseweave.studies.training.batches import Batch, Mark

TEXTS_AT_ONCE = 16
GLOSS_SCALE = 16.0
# Telling a usage's gloss from other words' glosses is easier than from its own word's, and counts for less.
OTHER_WORDS_WEIGHT = 0.25


class Learner(torch.nn.Module):
    def __init__(self, architecture: Architecture, gloss_states: Mapping[str, Floats]) -> None:
        """`gloss_states` are the untrained base's vectors, so a gloss is encoded once and never again."""
        super().__init__()
        self.architecture, self.tokenizer = architecture, architecture.checkpoint.tokenizer
        self.gloss_states = gloss_states
        self.number_type, self.device = number_type("auto"), best_device()
        self.network = architecture.network()
        for weights in self.network.parameters():
            if not weights.requires_grad:
                weights.data = weights.data.to(self.number_type)
        width = self.network.config.hidden_size
        self.usage_map = torch.nn.Parameter(torch.zeros(width, width))
        self.gloss_map = torch.nn.Parameter(torch.zeros(width, width))
        self.log_scale = torch.nn.Parameter(torch.tensor(2.0))
        self.boundary = torch.nn.Parameter(torch.tensor(0.6))
        self.to(self.device)

    def trainable(self) -> dict[str, torch.nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def loss(self, batch: Batch, gloss_weight: float) -> torch.Tensor:
        vectors = self._vectors(batch)
        loss = self._pair_loss(vectors, batch.marks)
        glossed = [number for number, mark in enumerate(batch.marks) if mark.word.glosses]
        if glossed and gloss_weight:
            loss = loss + gloss_weight * self._gloss_loss(vectors[glossed], [batch.marks[i] for i in glossed])
        return loss

    def usage_vectors(self, texts: Sequence[Marked]) -> Floats:
        with self._precision():
            states = TorchNetwork(self.network, self.architecture.reading).read(
                tokenizer_of(self.architecture.checkpoint), texts
            )
        return mapped(states, _array(self.usage_map))

    def gloss_vectors(self, glosses: Sequence[str]) -> Floats:
        return mapped(np.array([self.gloss_states[gloss] for gloss in glosses]), _array(self.gloss_map))

    def weights(self) -> dict[str, Floats]:
        """What an adapter's file holds."""
        weights = peft.get_peft_model_state_dict(self.network) | {USAGE_MAP: self.usage_map, GLOSS_MAP: self.gloss_map}
        return {name: _array(tensor).astype(np.float16) for name, tensor in weights.items()}

    def _precision(self) -> Any:
        return torch.autocast(self.device, torch.bfloat16, enabled=self.number_type == torch.bfloat16)

    def _vectors(self, batch: Batch) -> torch.Tensor:
        """A unit vector for each mark. Texts of like length go together, to save padding."""
        order = sorted(range(len(batch.texts)), key=lambda number: len(batch.texts[number]))
        states: dict[int, torch.Tensor] = {}
        for start in range(0, len(order), TEXTS_AT_ONCE):
            group = order[start : start + TEXTS_AT_ONCE]
            ids = {"input_ids": [batch.texts[number] for number in group]}
            inputs = self.tokenizer.pad(ids, padding_side="right", return_tensors="pt").to(self.device)
            with self._precision(), peft.helpers.disable_input_dtype_casting(self.network):
                states |= dict(zip(group, self.network(**inputs).last_hidden_state.float(), strict=True))
        means = torch.stack([states[mark.text][mark.pieces.start : mark.pieces.stop].mean(0) for mark in batch.marks])
        return normalize(means + means @ self.usage_map.T)

    def _pair_loss(self, vectors: torch.Tensor, marks: Sequence[Mark]) -> torch.Tensor:
        """A logistic loss on the cosine of each two usages of one word."""
        words = self._codes([id(mark.word) for mark in marks])
        senses = self._codes([mark.sense for mark in marks])
        weights = self._weights(marks)
        pair_weights = (torch.outer(weights, weights) * (words[:, None] == words)).triu(1)
        logits = self.log_scale.exp() * (vectors @ vectors.T - self.boundary)
        is_same = (senses[:, None] == senses).float()
        total = binary_cross_entropy_with_logits(logits, is_same, pair_weights, reduction="sum")
        return total / pair_weights.sum().clamp(min=1)

    def _gloss_loss(self, vectors: torch.Tensor, marks: Sequence[Mark]) -> torch.Tensor:
        """Each usage picks its gloss: among its own word's, and among all those of the batch."""
        columns: dict[str, int] = {}
        own = [[columns.setdefault(gloss, len(columns)) for gloss in mark.word.glosses.values()] for mark in marks]
        is_own = np.zeros((len(marks), len(columns)), dtype=bool)
        for row, positions in enumerate(own):
            is_own[row, positions] = True
        right = torch.tensor([columns[mark.word.glosses[mark.sense]] for mark in marks], device=self.device)
        states = torch.tensor(np.array([self.gloss_states[gloss] for gloss in columns]), device=self.device)
        logits = GLOSS_SCALE * vectors @ normalize(states + states @ self.gloss_map.T).T
        own_logits = logits.masked_fill(~torch.tensor(is_own, device=self.device), -torch.inf)
        losses = cross_entropy(own_logits, right, reduction="none")
        losses = losses + OTHER_WORDS_WEIGHT * cross_entropy(logits, right, reduction="none")
        weights = self._weights(marks)
        return (weights * losses).sum() / weights.sum()

    def _weights(self, marks: Sequence[Mark]) -> torch.Tensor:
        return torch.tensor([1.0 if mark.is_drawn else mark.weight for mark in marks], device=self.device)

    def _codes(self, values: Sequence[object]) -> torch.Tensor:
        codes: dict[object, int] = {}
        return torch.tensor([codes.setdefault(value, len(codes)) for value in values], device=self.device)


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.detach().float().cpu().numpy()
