"""The report of `verbs`, and its dendrogram."""

import numpy as np
from helpers import JAPANESE, read_rows, write
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from scipy.cluster.hierarchy import DisjointSet

from senseweave import Merge, Tree, verbs
from senseweave.report.verbs_page import _branches


def test_each_noun_opens_its_sentences(page):
    path = write("corpus.txt", "\n".join(row["text"] for row in read_rows(JAPANESE)))
    result = verbs(path, "積む", out="out", method="yokoyama")
    nouns = [noun for own in result["積む"].senses.values() for noun in own]
    assert {noun.is_filler for noun in nouns} == {True, False}
    assert all(len(noun.sentences) == noun.count if noun.count else noun.sentences for noun in nouns)
    tab = page()
    expect(tab.locator(".card")).to_have_count(2)
    for noun in (nouns[0], next(noun for noun in nouns if not noun.count)):
        tab.get_by_role("button", name=noun.noun).first.click()
        marks = tab.get_by_role("region", name=f"Sentences of {noun.noun}").locator("mark")
        expect(marks).to_have_text([noun.noun] * len(noun.sentences))
    assert tab.locator("img").evaluate("picture => picture.naturalWidth") > 100

    figure = result.plot_dendrogram("積む")
    key = [text.get_text() for text in figure.legends[0].get_texts()]
    assert key[0].startswith(f"sense 1: {nouns[0].noun}") and key[2:] == ["the cut into senses"]
    (cut,) = (line for line in figure.axes[0].lines if line.get_gid() == "cut")
    assert cut.get_xdata()[0] == len(nouns) - 2 + 0.5


@given(st.lists(st.integers(0, 3), min_size=2, max_size=12).filter(any), st.integers(0, 99))
def test_the_cut_parts_the_senses_whatever_was_absorbed_or_left_undrawn(labels, seed):
    roots, merges, random = list(range(len(labels))), [], np.random.default_rng(seed)
    while len(roots) > 1:
        merges.append(Merge(*sorted(random.choice(roots, 2, replace=False).tolist())))
        roots.remove(merges[-1].second)
    drawn = {noun: label for noun, label in enumerate(labels) if label}
    branches, cut = _branches(Tree(len(labels), merges), drawn)
    joined = DisjointSet(range(len(drawn)))
    for branch in branches[:cut]:
        joined.merge(branch.first, branch.second)
    senses = [{leaf for leaf, own in enumerate(drawn.values()) if own == label} for label in set(drawn.values())]
    assert sorted(joined.subsets(), key=min) == sorted(senses, key=min) and len(branches) == len(drawn) - 1
