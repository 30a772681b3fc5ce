"""Training an adapter that tells senses apart."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from senseweave.base.files.output import check_free, write_folder
from senseweave.base.runtime import Runtime, StrPath
from senseweave.models.encoders.adapter import MANIFEST, WEIGHTS, Adapter
from senseweave.studies.training.fitting import fit_adapter
from senseweave.studies.training.material import lemmas_of, load_material
from senseweave.studies.training.settings import parse_training


def train(
    data: StrPath | Mapping[str, Any] | Sequence[StrPath | Mapping[str, Any]] | None,
    out: StrPath,
    *,
    config: StrPath | None = None,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **changes: Any,
) -> Adapter:
    """Train an adapter on sense-tagged usages, and write it to the folder `out`.

    `data` is a path, a spec's `data` section, or a list of those. It and the other keywords replace the values of the
    `config` file. The same call takes up an interrupted run from its checkpoint in the cache.
    """
    runtime = runtime or Runtime()
    settings = parse_training(Path(config) if config else None, {"data": data, **changes})
    check_free(Path(out), (WEIGHTS, MANIFEST), overwrite)
    left_out: set[str] = set()
    for each in settings.leave_out:
        left_out |= lemmas_of(each, runtime)
    materials = [load_material(d, left_out, settings.held_out_words, settings.seed, runtime) for d in settings.data]
    weights, manifest = fit_adapter(materials, settings, runtime.store)

    from safetensors.numpy import save

    write_folder(Path(out), {WEIGHTS: save(weights), MANIFEST: manifest.model_dump_json(indent=2) + "\n"}, overwrite)
    return Adapter(Path(out).absolute())
