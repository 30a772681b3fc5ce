"""From tagged words to the weights of an adapter, and the record of how they were made."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, unit_rows
from senseweave.base.cache import Cache
from senseweave.base.errors import SpecError
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest, path_digest
from senseweave.models.encoders.adapter import Architecture, Calibration, Manifest
from senseweave.models.encoders.encoder import Encoder
from senseweave.models.encoders.hub import Checkpoint, require_torch
from senseweave.models.encoders.torch_network import best_device
from senseweave.studies.training import held_out
from senseweave.studies.training.batches import Sampler
from senseweave.studies.training.material import Material
from senseweave.studies.training.settings import TrainingSettings

ENGLISH_BASE = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_BASE = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"


def fit_adapter(
    materials: Sequence[Material], settings: TrainingSettings, cache: Cache
) -> tuple[dict[str, Floats], Manifest]:
    require_torch("training")
    # The learner and its loop import torch too.
    import torch

    from senseweave.studies.training.learner import Learner
    from senseweave.studies.training.loop import Loop

    architecture = _architecture(settings, {material.language for material in materials})
    sizes = [_size(material) for material in materials]
    for size in sizes:
        log.info("Training on %s, on the %s.", ", ".join(f"{name} {x}" for name, x in size.items()), best_device())
    gloss_states = _gloss_states(architecture, materials, cache)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(settings.seed)
        learner = Learner(architecture, gloss_states)

    def report(done: int) -> list[list[held_out.Trial]]:
        found = [held_out.trials(learner, material.held_out) for material in materials]
        for material, trials in zip(materials, found, strict=True):
            shown = ", ".join(f"{name} {x:.3f}" for name, x in held_out.scores(trials).items())
            log.info("Step %s, %s held-out words (%s): %s", done, len(trials), material.language, shown or "no score")
        return found

    before = report(0)
    recipe = settings.model_dump(exclude={"data", "leave_out", "base", "revision", "layers", "frozen_layers", "rank"})
    words = [asdict(word) for material in materials for word in material.training]
    code = [path_digest(Path(__file__).with_name(name)) for name in ("batches.py", "learner.py", "loop.py")]
    key = digest(recipe, architecture.model_dump(), architecture.checkpoint.version, words, code)
    samplers = [Sampler(material.training, learner.tokenizer, settings) for material in materials]
    shares = settings.shares or [len(material.training) for material in materials]
    Loop(learner, settings, cache, key).run(samplers, shares, report)
    after = report(settings.steps)

    scale = learner.log_scale.exp().item()
    as_trained = Calibration(scale=scale, offset=-scale * learner.boundary.item())
    scores = [
        {"words": [word.name for word in m.held_out], "before": held_out.scores(old), "after": held_out.scores(new)}
        for m, old, new in zip(materials, before, after, strict=True)
    ]
    manifest = Manifest(
        architecture=architecture,
        same_sense=held_out.calibration([trial for trials in after for trial in trials]) or as_trained,
        held_out=scores,
        training={**recipe, "data": sizes},
    )
    return learner.weights(), manifest


def _size(material: Material) -> dict[str, Any]:
    words = material.training
    return {
        "language": material.language,
        "words": len(words),
        "usages": sum(len(word.lines) for word in words),
        "glosses": sum(len(word.glosses) for word in words),
        "examples": sum(len(word.examples) for word in words),
    }


def _gloss_states(architecture: Architecture, materials: Sequence[Material], cache: Cache) -> dict[str, Floats]:
    words = [word for material in materials for word in material.training + material.held_out]
    # In order of length, batches are fuller.
    glosses = sorted({gloss for word in words for gloss in word.glosses.values()}, key=lambda text: (len(text), text))
    if not glosses:
        return {}
    base = Encoder(architecture.base, revision=architecture.revision)
    states = cache.rows([base.identity, "sentences"], glosses, base.sentence_vectors, "Encoding glosses")
    return dict(zip(glosses, unit_rows(np.array(states)), strict=True))


def _architecture(settings: TrainingSettings, languages: set[str]) -> Architecture:
    base = str(settings.base or (ENGLISH_BASE if languages == {"en"} else MULTILINGUAL_BASE))
    checkpoint = Checkpoint(base, settings.revision)
    layers = settings.layers or max(1, checkpoint.depth * 5 // 6)
    frozen = layers // 5 if settings.frozen_layers is None else settings.frozen_layers
    if frozen >= layers:
        raise SpecError(f"with {frozen} of {layers} layers frozen, nothing would learn. Lower 'frozen_layers'.")
    if not checkpoint.tokenizer.is_fast:
        raise SpecError(f"the tokenizer of '{base}' gives no offsets, which training needs. Choose another base.")
    revision = None if checkpoint.is_local else checkpoint.version
    return Architecture(base=base, revision=revision, layers=layers, frozen_layers=frozen, rank=settings.rank)
