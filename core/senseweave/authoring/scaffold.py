"""Writing a new plugin package that already works."""

import csv
import io
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import yaml

from senseweave.authoring.catalogue import kind_name
from senseweave.components.base import Component
from senseweave.errors import SpecError
from senseweave.experiment.example import example_files
from senseweave.files.output import write_folder
from senseweave.registry import registry
from senseweave.runtime import StrPath

TEMPLATES = files("senseweave.authoring") / "templates"
# For each kind, where its name goes in a spec that compares it with a baseline.
SPECS = {
    "view": "variants: {baseline: {views: [adjacent]}, $name: {views: [$name]}}",
    "normalizer": "variants: {baseline: {normalizer: z-score}, $name: {normalizer: $name}}",
    "combiner": "variants: {baseline: {combiner: max}, $name: {combiner: $name}}",
    "stop-criterion": "variants: {baseline: {}, $name: {stop: $name}}",
    "clusterer": "variants: {baseline: {}, $name: {clusterer: $name}}",
    "refiner": "variants: {baseline: {}, $name: {refine: [$name]}}",
    "selector": "variants: {baseline: {}, $name: {select: {by: $name, grid: {normalizer: [none, z-score]}}}}",
    "preset": "variants: {baseline: {}, $name: {preset: $name}}",
    "metric": "compare: {baseline: baseline, metrics: [$name, ari]}",
    "analyzer": "data: {path: usages.tsv, analyzer: $name}",
    "reader": "data: {path: usages.$name}",
    "protocol": "{}",
}
BASE_SPEC = {
    "data": {"path": "usages.tsv"},
    "pipeline": {"views": ["adjacent", "association"], "stop": {"use": "cluster-count", "clusters": 3}},
    "variants": {"baseline": {"views": ["adjacent"]}},
    "compare": {"baseline": "baseline", "metrics": ["purity", "v-measure", "ari"]},
}
LAST_COMMANDS = {"protocol": "senseweave score usages.tsv results/assignments.tsv --system baseline --protocol $name"}


def new_plugin(kind: str, name: str, folder: StrPath | None = None) -> Path:
    """Write an installable package with a working method, a test and a spec. Returns its folder."""
    kind, name = kind_name(kind, list(SPECS)), name.lower().replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or name in ("baseline", "pipeline"):
        raise SpecError(f"'{name}' will not do as a name. Use letters, digits and hyphens, as in my-{kind}.")
    for cls in registry().classes(Component):
        if (cls.kind, cls.name) == (kind, name):
            raise SpecError(f"there is already a {kind} called '{name}' (from {cls.origin()}). Choose another name.")
    class_name = name.title().replace("-", "")
    if keyword.iskeyword(class_name) or re.search(rf"\b{class_name}\b", _template(kind)):
        class_name = f"My{class_name}"
    module = "senseweave_" + name.replace("-", "_") + f"_{kind.partition('-')[0]}" * (name == "plugins")
    values = {"name": name, "kind": kind, "Class": class_name, "module": module}
    spec: dict[str, Any] = BASE_SPEC | yaml.safe_load(Template(SPECS[kind]).substitute(name="NAME"))
    spec_text = yaml.safe_dump(spec, sort_keys=False, default_flow_style=None).replace("NAME", name)
    commands = ["pip install -e .", f"senseweave plugins check {name}", "senseweave run compare.yaml --out results"]
    values |= {
        "system": name if "NAME" in spec["variants"] else "pipeline",
        "sample": f', sample=HERE / "usages.{name}"' if kind == "reader" else "",
        "commands": "\n".join(filter(None, [*commands, LAST_COMMANDS.get(kind, "").replace("$name", name)])),
    }
    names = {"pyproject.toml": "pyproject", f"{module}.py": kind, f"test_{module}.py": "test", "README.md": "readme"}
    package = {file: Template(_template(template)).substitute(values) for file, template in names.items()}
    usages = example_files()["english.tsv"].decode()
    if kind == "reader":
        rows = csv.DictReader(io.StringIO(usages), delimiter="\t")
        package[f"usages.{name}"] = "".join(f"{row['word']} :: {row['sense']} :: {row['text']}\n" for row in rows)
    else:
        package["usages.tsv"] = usages
    write_folder(target := Path(folder or name), package | {"compare.yaml": spec_text})
    return target


def _template(name: str) -> str:
    return (TEMPLATES / f"{name}.txt").read_text(encoding="utf-8")
