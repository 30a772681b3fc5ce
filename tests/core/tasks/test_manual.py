"""The manual's code for experiments runs as written."""

import re

from helpers import ENGLISH, ROOT, write

from senseweave import check_plugin, load_plugin, run


def code_of(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL))


def test_experiments_from_python():
    names = {}
    exec(code_of("python.md"), names)
    assert "clusters=3" in names["result"].scores and names["search"].best_params_["stop__clusters"] == 3


def test_the_step_that_learns(fresh_registry):
    load_plugin(write("usual.py", code_of("plugins/learning.md")))
    result = run({"data": ENGLISH, "pipeline": {"views": ["local"], "combiner": "mean", "stop": "usual-count"}})
    assert result.scores["pipeline"]["clusters"] == 2
    check_plugin("usual-count").raise_for_failures()
