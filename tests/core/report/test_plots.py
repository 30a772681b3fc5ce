import matplotlib

from senseweave.report.plots import dendrogram, figure_bytes


def test_japanese_needs_no_installed_font(caplog):
    before = matplotlib.rcParams["font.family"]
    figure = dendrogram("積む", [], ["荷物"], ["black"])
    assert b"IPAexGothic" in figure_bytes(figure, "pdf")
    assert b'id="IPAexGothic' in figure_bytes(figure, "svg")
    assert (caplog.text, matplotlib.rcParams["font.family"]) == ("", before)


def test_missing_characters_give_one_warning(caplog, recwarn):
    figure_bytes(dendrogram("\U00013000\U00013001", [], ["\U00013002"], ["black"]), "pdf")
    assert (caplog.text.count("No installed font"), len(recwarn)) == (1, 0)
