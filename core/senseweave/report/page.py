"""Self-contained HTML pages: a template with its style, scripts and data inlined."""

import base64
import hashlib
import json
import math
from importlib.resources import files

from senseweave.report.terminal import first_characters, last_characters

ASSETS = files("senseweave.report") / "assets"
SNIPPET_CHARACTERS = 160


def render_page(name: str, title: str, language: str, data: object, scripts: tuple[str, ...] = ()) -> str:
    """Users' text travels as JSON, and scripts only ever put it in text nodes."""
    from jinja2 import Environment

    script = "\n".join(_asset(f"{part}.js") for part in ("dom", *scripts, name))
    template = Environment(autoescape=True).from_string(_asset("page.html"))
    return template.render(
        title=title,
        language=language,
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )


def number(value: float | None, digits: int = 4) -> float | None:
    return None if value is None or math.isnan(value) else round(float(value), digits)


def snippet(text: str, start: int, end: int) -> list[str]:
    """What stands left of the target, the target, and what stands right of it."""
    reach = SNIPPET_CHARACTERS
    text = text.replace("\n", " ")
    return [last_characters(text[:start], reach), text[start:end], first_characters(text[end:], reach)]


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
