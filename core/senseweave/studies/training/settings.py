"""The config of a training run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave.components.component import param
from senseweave.data.settings import DataSettings, Settings
from senseweave.spec.components import parse_model
from senseweave.spec.nodes import from_file, from_python
from senseweave.spec.settings import parse_data


class TrainingSettings(Settings):
    data: list[DataSettings] = param(..., "Sense-tagged usages, each with its own language and dictionary.")
    shares: list[float] = param([], "Each data set's share of the steps. By default, that of its words.")
    leave_out: list[DataSettings] = param([], "Data sets whose words are never trained on, in any part of speech.")
    base: str | Path | None = param(None, "A Hugging Face name, or a folder. By default, one that suits the language.")
    revision: str | None = param(None, "The base's commit. By default, the one that is downloaded.")
    layers: int | None = param(None, "How many of the base's blocks to keep. By default, five sixths.", ge=1)
    frozen_layers: int | None = param(None, "How many of those stay as they are. By default, a fifth.", ge=0)
    rank: int = param(16, "The rank of the LoRA matrices.", ge=1, le=256)
    steps: int = param(300, "How many batches to learn from.", ge=1)
    words_in_batch: int = param(6, "Words in a batch.", ge=1, le=1000)
    usages_of_word: int = param(8, "Usages of each of those words.", ge=2, le=1000)
    passage: int = param(40, "The most pieces of a text that are read at once.", ge=8, le=500)
    learning_rate: float = param(1e-3, "AdamW's highest rate.", gt=0)
    gloss_weight: float = param(1.0, "The weight of the loss on glosses, beside 1 for pairs of usages.", ge=0)
    held_out_words: int = param(60, "Words kept from training to score it, in each data set: a fifth at most.", ge=0)
    seed: int = param(0, "Seeds the held-out words, the first weights and the batches.", ge=0)


def parse_training(config: Path | None, changes: Mapping[str, Any]) -> TrainingSettings:
    """A config file's settings, with values from the command line or from Python in place of its own."""
    given = from_python({key: value for key, value in changes.items() if value is not None}, "argument")
    root = from_file(config) if config else given
    fields = TrainingSettings.model_fields
    entries = root.mapping("the config", fields) | given.mapping("the arguments", fields)
    data_sets = {}
    for key in ("data", "leave_out"):
        if key in entries:
            data_sets[key] = [parse_data(item) for item in entries[key].items()]
    settings = parse_model(TrainingSettings, root.holding(entries), "the config", **data_sets)
    if not settings.data:
        raise entries["data"].error("'data' is empty. Name a usage table with a 'sense' column.")
    if settings.shares and (len(settings.shares) != len(settings.data) or min(settings.shares) <= 0):
        raise entries["shares"].error(f"'shares' needs {len(settings.data)} positive numbers, one for each data set.")
    return settings
