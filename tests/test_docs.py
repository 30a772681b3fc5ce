import re
import shlex
from pathlib import Path
from string import Template

import jsonschema
import pytest
import yaml
from helpers import ROOT, read_rows, write

from senseweave import spec_schema
from senseweave.authoring.scaffold import TEMPLATES, TRIALS
from senseweave.spec.spec import Spec

DOCS = ROOT / "docs"


def test_the_tutorial_runs_as_written(cli, fresh_registry):
    text = (DOCS / "tutorial.md").read_text("utf-8")
    for name, language, code in re.findall(r"(?:Save this as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", text, re.DOTALL):
        if name:
            write(name, code)
        elif language == "sh":
            cli(*shlex.split(code)[1:])
        else:
            exec(code, {})
    scores = {row.pop("system"): row for row in read_rows("results/scores.csv")}
    assert scores["power=0"] == scores["plain"] != scores["power=1"]
    assert Path("my-view/pyproject.toml").exists()


@pytest.mark.parametrize(
    ("file", "command"), [("reference.md", "plugins list --markdown"), ("spec.schema.json", "plugins schema")]
)
def test_generated_files_are_current(cli, fresh_registry, file, command):
    assert (DOCS / file).read_text("utf-8") == cli(*command.split()), f"run: senseweave {command} > docs/{file}"


@pytest.mark.parametrize("kind", TRIALS)
def test_each_kind_has_a_page_whose_code_is_the_tested_template(kind):
    code = Template((TEMPLATES / f"{kind}.txt").read_text("utf-8")).substitute(name="mine", Class="Mine")
    assert code in (DOCS / "plugins" / f"{kind}.md").read_text("utf-8")


def test_the_spec_in_the_manual_is_valid_and_the_schema_refuses_a_wrong_one():
    text = re.search(r"```yaml\n(.*?)```", (DOCS / "specs.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(Spec(write("spec.yaml", text)).builder("en").systems()) == 6 + 1 + 3
    jsonschema.validate(yaml.safe_load(text), spec_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text.replace("window: 50", "window: 0")), spec_schema())


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *DOCS.rglob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert links and [link for link in links if not link.exists()] == []
