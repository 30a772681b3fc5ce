import sys

from helpers import write

from senseweave.base.cache import Cache
from senseweave.report.kept_figures import kept_figures


def test_figures_are_drawn_again_only_if_they_could_differ(monkeypatch):
    drawn = []

    def draw():
        drawn.append(len(drawn))
        return {"figures/a.svg": bytes(drawn[-1:])}

    def figure(shown):
        return kept_figures(Cache.default(), shown, draw)["figures/a.svg"][0]

    monkeypatch.delitem(sys.modules, "matplotlib", raising=False)
    assert [figure(shown) for shown in (["a", 0.5], ["a", 0.5], ["a", 0.6], ["積"], ["積"])] == [0, 0, 1, 2, 3]
    write("matplotlibrc", "font.size: 20")
    assert figure(["a", 0.5]) == figure(["a", 0.5]) == 4
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert figure(["a", 0.5]) == 5
