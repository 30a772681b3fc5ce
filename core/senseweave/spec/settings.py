"""The `compare` section of a spec, and reading its `data` section."""

from typing import Any, Literal

from senseweave.base.errors import SpecError
from senseweave.components.component import param
from senseweave.data.reader import Reader
from senseweave.data.settings import DataSettings, Settings
from senseweave.spec.benchmarks import with_benchmarks
from senseweave.spec.components import parse_component, parse_model, parse_path
from senseweave.spec.nodes import Node
from senseweave.text.analyzer import Analyzer
from senseweave.text.language import language_code

DEFAULT_METRICS = [
    "purity", "inverse-purity", "purity-f", "homogeneity", "completeness", "v-measure",
    "paired-precision", "paired-recall", "paired-f", "r2", "ap", "ari",
]  # fmt: skip


class CompareSettings(Settings):
    baseline: str = param("random", "The system against which the others are tested.")
    metrics: list[str] = param(DEFAULT_METRICS, "The scores to report.", min_length=1)
    average: Literal["words", "usages"] = param("words", "Whether each word counts once, or once for each usage.")
    seeds: int = param(10, "Runs of a system whose clusterer or later step has a seed.", ge=1, le=1000)
    view_seeds: int = param(1, "Runs of a system whose views have a seed. Each fits new models.", ge=1, le=1000)
    samples: int = param(1, "Samples of data.max_usages usages, with rising seeds.", ge=1, le=1000)
    protocol: str | None = param(None, "Also score and test the systems as this shared task does.")


def parse_data(node: Node) -> DataSettings:
    if not isinstance(node.value, dict):
        node = node.holding({"path": node})
    entries = with_benchmarks(node.mapping("'data'", DataSettings.model_fields))
    given = {key: child for key, child in entries.items() if child.value is not None}
    ready: dict[str, Any] = {}
    if "reader" in given:
        ready["reader"] = parse_component(Reader, given["reader"])
    if "analyzer" in given:
        ready["analyzer"] = parse_component(Analyzer, given["analyzer"])
    if "vectors" in given:
        files = given["vectors"].value if isinstance(given["vectors"].value, dict) else {"vectors": given["vectors"]}
        ready["vectors"] = {name: parse_path(file) for name, file in files.items()}
    if "where" in given:
        conditions = given["where"].mapping("'where'").items()
        ready["where"] = {name: [item.text("a value") for item in values.items()] for name, values in conditions}
    if "language" in given:
        name = given["language"].text("the language")
        try:
            ready["language"] = language_code(name)
        except SpecError as error:
            raise given["language"].error(str(error)) from None
    return parse_model(DataSettings, node.holding(entries), "'data'", **ready)
