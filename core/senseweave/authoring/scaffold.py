"""Writing a new plugin package that already works."""

import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

import yaml

from senseweave.authoring.catalogue import kind_name
from senseweave.authoring.samples import DICTIONARY, example_corpus, example_rows
from senseweave.base.errors import SpecError
from senseweave.base.files.output import table_text, write_folder
from senseweave.base.runtime import StrPath
from senseweave.components.component import Component
from senseweave.components.registry import registry

TEMPLATES = files("senseweave.authoring") / "templates"
PIPELINE = """
data: {path: usages.tsv}
pipeline: {views: [adjacent, association], stop: {use: cluster-count, clusters: 3}}
variants: {baseline: {views: [adjacent]}}
compare: {baseline: baseline, metrics: [purity, v-measure, ari]}
"""
VERBS = "data: {path: corpus.txt, gold: nouns.csv}\n"
RUN = "senseweave run compare.yaml --out results"


class Trial(NamedTuple):
    """How a kind of plugin is tried out. NAME stands for its name."""

    spec: str
    command: str = RUN
    assertion: str = '"baseline" in senseweave.run(HERE / "compare.yaml").scores'


def _variant(change: str) -> Trial:
    return Trial(PIPELINE + f"variants: {{baseline: {{}}, NAME: {change}}}")


def _novel(dictionary: str, spec: str) -> Trial:
    return Trial(
        PIPELINE + spec,
        f"senseweave novel usages.tsv --word bank --dictionary {dictionary} --preset compare.yaml --out results",
        f'senseweave.novel(HERE / "usages.tsv", dictionary=HERE / "{dictionary}", preset=HERE / "compare.yaml").words',
    )


def _verb_system(system: str) -> Trial:
    spec = VERBS + f"verbs: {{verb: 積む, systems: {{baseline: yokoyama, NAME: {system}}}}}"
    return Trial(spec, RUN, 'len(senseweave.run(HERE / "compare.yaml").scores()) == 2')


# A section that is given twice replaces the first.
TRIALS = {
    "view": Trial(PIPELINE + "variants: {baseline: {views: [adjacent]}, NAME: {views: [NAME]}}"),
    "normalizer": _variant("{normalizer: NAME}"),
    "combiner": _variant("{combiner: NAME}"),
    "stop-criterion": _variant("{stop: NAME}"),
    "clusterer": _variant("{clusterer: NAME}"),
    "refiner": _variant("{refine: [NAME]}"),
    "selector": _variant("{select: {by: NAME, grid: {normalizer: [none, z-score]}}}"),
    "preset": _variant("{preset: NAME}"),
    "metric": Trial(PIPELINE + "compare: {baseline: baseline, metrics: [NAME, ari]}"),
    "analyzer": Trial(PIPELINE + "data: {path: usages.tsv, analyzer: NAME}"),
    "reader": Trial(PIPELINE + "data: {path: sample.NAME}"),
    "protocol": Trial(
        PIPELINE,
        RUN + "\nsenseweave score usages.tsv results/assignments.tsv --system baseline --protocol NAME",
        'senseweave.score(gold := senseweave.read_key(HERE / "usages.tsv"), gold, "NAME")',
    ),
    "dictionary": _novel("sample.NAME", ""),
    "linker": _novel("dictionary.csv", "linker: NAME"),
    "measure": _verb_system("{use: yokoyama, measure: NAME}"),
    "verb-method": _verb_system("NAME"),
}


def new_plugin(kind: str, name: str, folder: StrPath | None = None) -> Path:
    """Write an installable package with a working method, a test and a spec. Returns its folder."""
    kind, name = kind_name(kind, list(TRIALS)), name.lower().replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or name in ("baseline", "pipeline", "plugins"):
        raise SpecError(f"'{name}' will not do as a name. Use letters, digits and hyphens, as in my-{kind}.")
    for cls in registry().classes(Component):
        if (cls.kind, cls.name) == (kind, name):
            raise SpecError(f"there is already a {kind} called '{name}' (from {cls.origin()}). Choose another name.")
    class_name, module, trial = name.title().replace("-", ""), "senseweave_" + name.replace("-", "_"), TRIALS[kind]
    if keyword.iskeyword(class_name) or re.search(rf"\b{class_name}\b", _template(kind) + _template("test")):
        class_name = f"My{class_name}"
    sample = "sample.NAME" if kind in ("reader", "dictionary") else ""
    check = f"senseweave plugins check {name}"
    if sample:
        check += f" --sample {sample}"
    values = {
        "name": name,
        "kind": kind,
        "Class": class_name,
        "module": module,
        "trial": trial.assertion,
        "sample": f', sample=HERE / "{sample}"' if sample else "",
        "commands": "\n".join(["pip install -e .", check, trial.command]),
    }
    names = {"pyproject.toml": "pyproject", f"{module}.py": kind, f"test_{module}.py": "test", "README.md": "readme"}
    package = {file: Template(_template(template)).substitute(values) for file, template in names.items()}
    package["compare.yaml"] = yaml.safe_dump(
        yaml.safe_load(trial.spec), sort_keys=False, default_flow_style=None, allow_unicode=True
    )
    mentioned = package["compare.yaml"] + trial.command
    package |= {file: text for file, text in _data_files(kind).items() if file in mentioned}
    target = Path(folder or name)
    write_folder(target, {file.replace("NAME", name): text.replace("NAME", name) for file, text in package.items()})
    return target


def _data_files(kind: str) -> dict[str, str]:
    usages = example_rows("english.tsv")
    lines = (" :: ".join(row.values()) + "\n" for row in (usages if kind == "reader" else DICTIONARY))
    nouns = {"荷物": "load", "石炭": "load", "材木": "load", "経験": "gain", "練習": "gain", "訓練": "gain"}
    return {
        "usages.tsv": table_text(usages, "\t"),
        "sample.NAME": "".join(lines),
        "dictionary.csv": table_text(DICTIONARY),
        "corpus.txt": example_corpus(),
        "nouns.csv": table_text({"noun": noun, "sense": sense} for noun, sense in nouns.items()),
    }


def _template(name: str) -> str:
    return (TEMPLATES / f"{name}.txt").read_text(encoding="utf-8")
