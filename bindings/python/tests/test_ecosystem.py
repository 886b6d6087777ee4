"""What other packages do with scikit-learn's PCA, they can do with this one."""

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn
from cases import AXES, SCORES, VARIANCES, B, assert_close, decaying
from sklearn import decomposition
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from prinax import PCA

FRAME = pd.DataFrame(B, columns=["a", "b", "c"])


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_joblib_hashes_an_estimator_by_what_it_has_learnt(method):
    first, same, other = (getattr(PCA(), method)(x) for x in (FRAME, FRAME.copy(), 2 * FRAME))
    assert_close(same.components_, AXES)
    assert joblib.hash(first) == joblib.hash(same) != joblib.hash(other)


def test_joblib_remembers_a_function_of_a_fitted_estimator(tmp_path):
    calls = []

    @joblib.Memory(tmp_path, verbose=0).cache
    def scores(pca):
        calls.append(pca)
        return pca.transform(B)

    for sign in (1, 1, 2):
        assert_close(scores(PCA(scale=np.full(3, sign)).fit(B)), SCORES / sign)
    assert len(calls) == 2


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_skops_restores_an_estimator(method):
    skops = pytest.importorskip("skops.io")
    saved = skops.dumps(getattr(PCA(2), method)(FRAME))
    state = "prinax._model.Model" if method == "fit" else "prinax._stream.Stream"
    loaded = skops.loads(saved, trusted=["prinax._pca.PCA", state])
    assert_close(loaded.transform(FRAME), SCORES[:, :2])
    assert loaded.feature_names_in_.tolist() == ["a", "b", "c"]


def test_routed_weights_reach_the_fit_only_if_it_asks():
    x, weights = decaying(60, 5), np.arange(60) % 3 + 1

    def fitted(pca):
        regression = LinearRegression().set_fit_request(sample_weight=True)
        return make_pipeline(pca, regression).fit(x, x[:, 0], sample_weight=weights)

    with sklearn.config_context(enable_metadata_routing=True):
        assert_close(fitted(PCA(2)).predict(x), fitted(decomposition.PCA(2)).predict(x), 1e-9)
        asking = fitted(PCA(2).set_fit_request(sample_weight=True))
    expected = np.linalg.eigvalsh(np.cov(x.T, fweights=weights))[:-3:-1]
    assert_close(asking[0].explained_variance_, expected)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_package_that_keeps_the_fitted_arrays_may_write_to_them(dtype):
    pca = PCA().fit(B.astype(dtype))
    # As scanpy stores them.
    kept = pca.components_.T, pca.explained_variance_, pca.explained_variance_ratio_
    del pca
    for array, expected in zip(kept, (AXES.T, VARIANCES, VARIANCES / VARIANCES.sum()), strict=True):
        array *= -1
        assert_close(array, -expected, 1e-6)


def test_an_edit_to_a_result_that_defines_nothing_is_harmless():
    pca = PCA().fit(B)
    pca.explained_variance_ratio_[:] *= 100
    assert_close(pca.transform(B), SCORES)
    assert_close(pca.summary().proportion, np.array([9, 4, 1]) / 14)
