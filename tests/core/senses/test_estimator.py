import numpy as np
import pytest
from helpers import blobs, groups
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, StratifiedKFold

from senseweave import MultiViewClustering, MultiViewData
from senseweave.toolkit import SpecError

THREE = {"use": "cluster-count", "clusters": 3}


def test_it_recovers_groups_and_reports_its_history():
    vectors, truth = blobs([9, 6, 5])
    model = clone(MultiViewClustering(stop=THREE)).set_params(combiner="weighted-sum")
    assert model.fit_predict({"a": vectors, "b": csr_matrix(vectors**2)}).tolist() == truth.tolist()
    assert (model.n_clusters_, model.n_merges_, model.children_.shape) == (3, 17, (19, 2))
    assert truth[model.children_[0, 0]] == truth[model.children_[0, 1]]
    assert set(model.views_) <= {"a", "b"}


@pytest.mark.parametrize("seed", range(15))
def test_neither_row_order_nor_sparseness_changes_a_cluster(seed):
    random = np.random.default_rng(seed)
    views = [random.integers(0, 2, (25, 5)), random.integers(0, 3, (25, 3))]
    names = [tuple(row) for row in np.hstack(views)]
    order = random.permutation(25)
    plain = MultiViewClustering(stop=THREE).fit_predict(views)
    shuffled = MultiViewClustering(stop=THREE).fit_predict([csr_matrix(view[order]) for view in views])
    assert groups(plain, names) == groups(shuffled, [names[row] for row in order])


def test_one_bare_matrix_with_one_row():
    assert MultiViewClustering().fit_predict(np.ones((1, 3))).tolist() == [0]


@pytest.mark.parametrize(
    ("views", "message"),
    [([np.ones((2, 2)), np.ones((3, 2))], "same rows"), ([np.full((2, 2), np.nan)], "NaN"), ([], "one or more")],
)
def test_bad_matrices(views, message):
    with pytest.raises(ValueError, match=message):
        MultiViewClustering().fit(views)


def test_a_misspelt_method():
    with pytest.raises(SpecError, match="Did you mean 'z-score'"):
        MultiViewClustering(normalizer="zscore").fit([np.eye(3)])


def test_nested_parameters():
    model = MultiViewClustering(stop="cluster-count").set_params(stop__clusters=np.int64(2), combiner__labels=False)
    assert (model.get_params()["stop__clusters"], clone(model).get_params()["combiner__labels"]) == (2, False)
    assert model.fit([blobs([5, 5, 5])[0]]).n_clusters_ == 2
    with pytest.raises(ValueError, match="Did you mean 'clusters'"):
        model.set_params(stop__cluster=3)


def test_a_grid_search_finds_the_number_of_groups():
    vectors, truth = blobs([12, 12, 12])
    views = MultiViewData({"a": vectors, "b": csr_matrix(vectors**2)})
    model = MultiViewClustering(combiner="mean", stop="cluster-count")
    search = GridSearchCV(model, {"stop__clusters": np.array([1, 2, 3])}, cv=StratifiedKFold(3), error_score="raise")
    search.fit(views, truth)
    assert (search.best_params_, search.best_score_) == ({"stop__clusters": 3}, 1)
    assert groups(search.predict(views)) == groups(truth)
