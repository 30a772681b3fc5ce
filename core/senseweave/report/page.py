"""Self-contained HTML pages: a template with its styles, scripts and data inlined."""

import base64
import hashlib
import json
import math
import posixpath
import re
from functools import cache
from importlib.resources import files

from senseweave.report.terminal import first_characters, last_characters

ASSETS = files("senseweave.report") / "assets"
SNIPPET_CHARACTERS = 160
LIBRARIES = ("vendor/preact.umd.js", "vendor/hooks.umd.js", "vendor/htm.umd.js")
# The only forms that the modules use. A page that is opened as a file cannot load modules, so they are joined.
IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|function|async function|class) (\w+))", re.MULTILINE)
PAGES = {
    "experiment": ("experiment/experiment.js", ("experiment",)),
    "suite": ("experiment/suite.js", ("experiment",)),
    "verbs": ("verbs/verbs.js", ("senses", "verbs")),
    "senses": ("senses/report.js", ("senses", "concordance")),
    "workbench": ("workbench/main.js", ("senses", "concordance", "workbench")),
}
"""Each page's first module, and its style sheets."""


def render_page(name: str, title: str, language: str, data: object) -> str:
    """Users' text travels as JSON, and scripts only ever put it in text nodes."""
    from jinja2 import Environment

    template = Environment(autoescape=True).from_string(_asset("page.html"))
    return template.render(
        title=title,
        language=language,
        policy=content_policy(name),
        style=_style(name),
        script=_script(name),
        data=as_json(data).replace("<", "\\u003c"),
    )


def content_policy(name: str) -> str:
    """Only the page's own script and style run, and no string can become markup."""
    rules = [
        "default-src 'none'",
        f"script-src '{_hash(_script(name))}'",
        f"style-src '{_hash(_style(name))}'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join([*rules, "connect-src 'self'"] if name == "workbench" else rules)


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def number(value: float | None, digits: int = 4) -> float | None:
    return None if value is None or math.isnan(value) else round(float(value), digits)


def snippet(text: str, start: int, end: int, reach: int = SNIPPET_CHARACTERS) -> list[str]:
    """What stands left of the target, the target, and what stands right of it."""
    text = text.replace("\n", " ")
    return [last_characters(text[:start], reach), text[start:end], first_characters(text[end:], reach)]


@cache
def _script(name: str) -> str:
    modules: dict[str, str] = {}

    def add(path: str) -> str:
        """Each module becomes a function's scope, after those that it imports."""

        def imported(match: re.Match[str]) -> str:
            return f"const {match[1]} = {add(posixpath.normpath(posixpath.join(path, '..', match[2])))};"

        variable = f"modules[{json.dumps(path)}]"
        if path not in modules:
            source = IMPORT.sub(imported, _asset(path))
            names, body = ", ".join(match[2] for match in EXPORT.finditer(source)), EXPORT.sub(r"\1", source)
            modules[path] = f"{variable} = (() => {{\n{body}return {{ {names} }};\n}})();"
        return variable

    add(PAGES[name][0])
    libraries = [_asset(path).partition("//# sourceMappingURL")[0] for path in LIBRARIES]
    credit = "// Preact (c) Jason Miller, MIT licence. htm (c) Google Inc., Apache licence 2.0."
    return "\n".join(['"use strict";', credit, *libraries, "const modules = {};", *modules.values()])


@cache
def _style(name: str) -> str:
    return "\n".join(_asset(f"styles/{sheet}.css") for sheet in ("base", *PAGES[name][1]))


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _asset(name: str) -> str:
    return ASSETS.joinpath(*name.split("/")).read_text(encoding="utf-8")
