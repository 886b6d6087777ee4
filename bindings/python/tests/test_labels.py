import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from cases import AXES, COVARIANCE, SCORES, B, assert_close

from prinax import PCA, covariance

ROWS, COLUMNS = list("wxyz"), list("abc")
FRAME = pd.DataFrame(B, ROWS, COLUMNS)
WEIGHTS = [1, 2, 1, 3]


def assert_table(table, values, index, columns):
    assert (table.index.tolist(), table.columns.tolist()) == (index, columns)
    assert_close(table.to_numpy(), values)


def test_diagnostics_keep_the_labels_of_a_frame():
    pca, components = PCA(2).set_output(transform="pandas").fit(FRAME), ["pca0", "pca1"]
    scores, t2, q = pca.diagnose(FRAME)
    assert_table(scores, SCORES[:, :2], ROWS, components)
    for series in (t2, pca.hotelling_t2(FRAME)):
        pd.testing.assert_series_equal(series, pd.Series(1.5, ROWS, name="t2"))
    for series in (q, pca.q_residuals(FRAME)):
        pd.testing.assert_series_equal(series, pd.Series(49.0, ROWS, name="q"))
    assert_table(pca.q_contributions(FRAME), np.tile([36, 4, 9], (4, 1)), ROWS, COLUMNS)
    assert_table(pca.cos2(FRAME, 1), np.full((4, 1), 9 / 14), ROWS, ["pca0"])
    assert_table(pca.row_contributions(FRAME), np.full((4, 2), 0.25), ROWS, components)
    assert_table(pca.project(FRAME), SCORES[:, :2] @ AXES[:2], ROWS, COLUMNS)
    assert_table(pca.impute(FRAME), B, ROWS, COLUMNS)
    assert_close(pca.t2_contributions(FRAME).sum(axis=1)[ROWS], np.full(4, 1.5))
    assert pca.varimax().transform(FRAME).index.tolist() == ROWS


def test_loadings_have_the_columns_names():
    pca = PCA(scale=[2, 2, 2]).fit(FRAME)
    assert type(pca.loadings()) is type(pca.cos2(FRAME)) is np.ndarray
    with sklearn.config_context(transform_output="pandas"):
        assert_table(pca.loadings(2), AXES[:2].T, COLUMNS, ["pca0", "pca1"])
        assert_table(pca.loadings(1, kind="data_axes"), 2 * AXES[:1].T, COLUMNS, ["pca0"])
        correlations = np.corrcoef(B.T, SCORES[:, 0])[:3, 3:]
        assert_table(pca.loadings(1, kind="correlations"), correlations, COLUMNS, ["pca0"])
        assert_table(pca.varimax(1).loadings(), AXES[:1].T * 147**0.5, COLUMNS, ["varimax0"])
        assert type(pca.components_) is type(PCA().fit(B).cos2(B)) is np.ndarray
    with pytest.raises(ValueError, match="the model has 3"):
        pca.loadings(4)


def test_polars_gets_the_names_without_an_index():
    frame = pl.DataFrame(B, COLUMNS)
    pca = PCA(2).set_output(transform="polars").fit(frame)
    assert pca.loadings()["feature"].to_list() == COLUMNS
    assert_close(pca.loadings()["pca1"].to_numpy(), AXES[1])
    assert_close(pca.q_contributions(frame)["c"].to_numpy(), np.full(4, 9))
    assert pca.q_residuals(frame).name == "q"


@pytest.mark.parametrize(
    ("index", "weights"),
    [
        (ROWS, pd.Series(WEIGHTS, ROWS)[::-1]),
        (ROWS, pd.Series([9, *WEIGHTS], ["v", *ROWS])),
        ([2, 0, 3, 1], pd.Series([2, 3, 1, 1])),
        (list("wxwz"), pd.Series({"z": 3, "x": 2, "w": 1})),
        (list("wwww"), pd.Series(WEIGHTS, list("wwww"))),
        (ROWS, pd.Series(WEIGHTS)),  # no labels were given
    ],
)
def test_a_series_of_row_weights_goes_by_its_labels(index, weights):
    frame, expected = FRAME.set_axis(index), np.cov(B.T, fweights=WEIGHTS)
    assert_close(covariance(frame, sample_weight=weights), expected)
    for fit in (PCA().fit, PCA().partial_fit):
        assert_close(fit(frame, sample_weight=weights).get_covariance(), expected)


@pytest.mark.parametrize("columns", [COLUMNS, [400.0, 410.0, 420.0]])
def test_a_series_for_the_columns_goes_by_its_labels(columns):
    frame, values = FRAME.set_axis(columns, axis=1), np.array([1.0, 2, 4])
    series = pd.Series(values, columns)[::-1]
    assert_close(PCA(feature_weight=series).fit(frame).feature_weight_, values)
    assert_close(PCA(center=series).fit(frame).center_, values)
    assert_close(covariance(frame, scale=series), COVARIANCE / np.outer(values, values))
    assert_close(PCA().fit_covariance(frame.cov(), 4, mean=series).mean_, values)


def test_a_streams_series_goes_by_the_columns_names():
    pca = PCA(scale=pd.Series({"c": 4, "a": 1, "b": 2})).partial_fit(FRAME)
    assert_close(pca.scale_, [1, 2, 4])


@pytest.mark.parametrize(
    ("labels", "sentence"), [("wxyv", "lacks X's label 'z'"), ("wxxz", "label 'x' more than once")]
)
def test_a_series_whose_labels_do_not_match_is_refused(labels, sentence):
    with pytest.raises(ValueError, match=f"sample_weight is a Series that .*{sentence}"):
        PCA().fit(FRAME, sample_weight=pd.Series(WEIGHTS, list(labels)))


@pytest.mark.parametrize(
    "frame",
    [
        FRAME.assign(b=["1", None, "setosa", "2"]),
        FRAME.assign(b=pd.Categorical(["setosa"] * 4)),
        FRAME.assign(a=pd.array([1, None, 2, 3], "Int64"), b=pd.date_range("2020", periods=4)),
        pl.DataFrame(B, COLUMNS).with_columns(b=pl.lit("setosa")),
    ],
)
def test_a_column_that_is_not_numbers_is_named(frame):
    for call in (PCA().fit, PCA().fit(FRAME).transform, covariance):
        with pytest.raises(ValueError, match=r"column 'b' of X .* '(setosa|2020-01-01)") as caught:
            call(frame)
        assert caught.value.column == 1
