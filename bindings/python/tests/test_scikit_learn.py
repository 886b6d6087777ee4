import inspect

import numpy as np
import pandas as pd
import pytest
import sklearn
from cases import SCORES, VARIANCES, B, assert_close, decaying
from sklearn import decomposition
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from prinax import PCA


@estimator_checks.parametrize_with_checks(
    [PCA(), PCA(2, whiten=True, scale=True, svd_solver="full"), PCA(2, missing="drop")]
)
def test_passes_check_estimator(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_dataframe_column_names_consistency,
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_global_output_transform_pandas,
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
    ],
)
def test_passes_the_data_frame_checks_that_check_estimator_leaves_out(check):
    check("PCA", PCA())


def test_takes_every_argument_with_the_same_default():
    ours = inspect.signature(PCA).parameters
    for name, theirs in inspect.signature(decomposition.PCA).parameters.items():
        assert (ours[name].default, ours[name].kind) == (theirs.default, theirs.kind)


def test_has_every_public_method_and_attribute():
    frame = pd.DataFrame(B, columns=["a", "b", "c"])
    ours, theirs = PCA().fit(frame), decomposition.PCA().fit(frame)
    assert [name for name in dir(theirs) if name[0] != "_" and not hasattr(ours, name)] == []


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize(
    ("shape", "k"), [((300, 12), None), ((300, 12), 4), ((300, 12), 0.9), ((15, 40), 5)]
)
def test_agrees_with_the_full_solver(shape, k, whiten):
    x = decaying(*shape)
    ours, theirs = (pca(k, whiten=whiten, svd_solver="full") for pca in (PCA, decomposition.PCA))
    ours.set_params(svd_solver="auto")
    scores = theirs.fit_transform(x)
    assert_close(ours.fit_transform(x), scores, 1e-9)
    assert_close(ours.transform(2 * x), theirs.transform(2 * x), 1e-9)
    assert_close(ours.inverse_transform(scores), theirs.inverse_transform(scores), 1e-9)
    for name in vars(theirs):
        if name.endswith("_"):
            assert_close(getattr(ours, name), getattr(theirs, name), 1e-9)
    if not whiten:  # scikit-learn's distribution changes with whitening
        assert_close(ours.get_covariance(), theirs.get_covariance(), 1e-9)
        assert_close(ours.get_precision(), theirs.get_precision(), 1e-9)
        assert_close(ours.score_samples(x), theirs.score_samples(x), 1e-9)
        assert_close(ours.score(x), theirs.score(x), 1e-9)


@pytest.mark.parametrize("routing", [False, True])
def test_a_search_over_a_pipeline_scores_as_with_scikit_learn(routing):
    x = decaying(120, 6)

    def scores(pca):
        grid = {"pca__n_components": np.arange(1, 6)}
        search = GridSearchCV(make_pipeline(pca, Ridge()), grid).fit(x, x[:, 0])
        return search.cv_results_["mean_test_score"]

    with sklearn.config_context(enable_metadata_routing=routing):
        assert_close(scores(PCA()), scores(decomposition.PCA()), 1e-9)


def test_set_output_names_the_scores_and_keeps_the_index():
    frame = pd.DataFrame(B, columns=["a", "b", "c"], index=list("wxyz"))
    pca = PCA(0.9).set_output(transform="pandas")
    expected = pd.DataFrame(SCORES[:, :2], columns=["pca0", "pca1"], index=frame.index)
    pd.testing.assert_frame_equal(pca.fit_transform(frame), expected)
    assert_close(pca.transform_array(frame, 1), SCORES[:, :1])


def test_a_fit_without_names_forgets_the_earlier_ones():
    pca = PCA().fit(pd.DataFrame(B, columns=["a", "b", "c"]))
    assert not hasattr(pca.fit(B), "feature_names_in_")


def test_whitening_can_change_after_the_fit():
    assert_close(PCA().fit(B).set_params(whiten=True).transform(B), SCORES / np.sqrt(VARIANCES))


def test_an_unfitted_estimator_has_no_results():
    assert not hasattr(PCA(), "components_")
    for method in (PCA().transform, PCA().inverse_transform, PCA().project, PCA().score):
        with pytest.raises(NotFittedError):
            method(B)


def test_a_notebook_can_display_it_before_and_after_the_fit():
    assert "PCA" in sklearn.utils.estimator_html_repr(PCA())
    assert "PCA" in sklearn.utils.estimator_html_repr(PCA(center=np.ones(3)).fit(B))
