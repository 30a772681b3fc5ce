"""The `data` and `compare` sections of a spec."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_serializer

from senseweave.components.base import Component, param
from senseweave.components.inputs import Analyzer, Reader
from senseweave.errors import SpecError
from senseweave.spec.components import parse_component, parse_model
from senseweave.spec.nodes import Node
from senseweave.text.language import language_code

THESIS_METRICS = [
    "purity", "inverse-purity", "purity-f", "homogeneity", "completeness", "v-measure",
    "paired-precision", "paired-recall", "paired-f", "r2", "ap", "ari",
]  # fmt: skip


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class DataSettings(Settings):
    path: list[Path] = param(..., "Usage tables, benchmark files or corpora.", min_length=1)
    background: list[Path] = param([], "Unlabelled documents. By default, those that the usages come from.")
    language: str | None = param(None, "A code such as ja or en. By default it is recognized.")
    words: list[str] = param([], "The words to study. By default, all that have usages or gold senses.")
    words_file: Path | None = param(None, "A file of more words, one a line.")
    gold: Path | None = param(None, "A key file, for data that keeps its gold senses apart.")
    dictionary: Path | None = param(None, "Its glosses' words become extra columns of the association view.")
    inputs_are_periods: bool = param(False, "Give text that has no period the name of its path as one.")
    grain: Literal["major", "middle", "minor"] = param("minor", "How much of an Iwanami sense id counts.")
    max_usages: int | None = param(None, "Keep only a sample of this many usages of each word.", ge=1)
    seed: int = param(0, "Seeds the sample of usages.")
    max_background_tokens: int = param(15_000_000, "Fit models on a sample of documents this large.", ge=1)
    reader: Reader | None = param(None, "By default each file's format is recognized.")
    analyzer: Analyzer | None = param(None, "By default, the one for the language.")

    @field_serializer("reader", "analyzer")
    def _as_spec(self, given: Component | None) -> dict[str, Any] | None:
        return given.as_spec() if given else None


class CompareSettings(Settings):
    baseline: str = param("random", "The system against which the others are tested.")
    metrics: list[str] = param(THESIS_METRICS, "The scores to report.", min_length=1)
    average: Literal["words", "usages"] = param("words", "Whether each word counts once, or once for each usage.")
    seeds: int = param(10, "Runs of a system whose clusterer or later step has a seed.", ge=1, le=1000)
    view_seeds: int = param(1, "Runs of a system whose views have a seed. Each fits new models.", ge=1, le=1000)


def parse_data(node: Node) -> DataSettings:
    if not isinstance(node.value, dict):
        node = node.holding({"path": node})
    entries = node.mapping("'data'", DataSettings.model_fields)
    given = {key: child for key, child in entries.items() if child.value is not None}
    ready: dict[str, Any] = {}
    if "reader" in given:
        ready["reader"] = parse_component(Reader, given["reader"])
    if "analyzer" in given:
        ready["analyzer"] = parse_component(Analyzer, given["analyzer"])
    if "language" in given:
        name = given["language"].text("the language")
        try:
            ready["language"] = language_code(name)
        except SpecError as error:
            raise given["language"].error(str(error)) from None
    return parse_model(DataSettings, node, "'data'", **ready)
