import gc
import pickle
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from cases import AXES, COVARIANCE, SCORES, B, assert_close, decaying, peak_bytes, stacked

from prinax import PCA, covariance
from prinax._model import Model


def read_only(x):
    x.flags.writeable = False
    return x


def unaligned(x):
    records = np.zeros(x.shape, dtype=[("padding", "u1"), ("value", x.dtype)])
    records["value"] = x
    return records["value"]


LAYOUTS = {
    "C order": np.ascontiguousarray,
    "Fortran order": np.asfortranarray,
    "reversed": lambda x: x[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda x: x.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3],
    "read-only": read_only,
    "data frame": lambda x: pd.DataFrame(x, columns=["a", "b", "c"]),
}


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_layout_is_copied(layout, dtype):
    x = LAYOUTS[layout](stacked(B, 25_000).astype(dtype))
    scores = np.empty(x.shape)
    peak = peak_bytes(lambda: PCA().fit(x).transform_array(x, out=scores))
    assert peak < x.size / 2  # even a mask of the finite values would take a byte each
    assert_close(scores, stacked(SCORES, 25_000), 1e-4 if dtype == np.float32 else 1e-9)


def test_well_conditioned_data_are_read_once():
    assert PCA().fit(stacked(B)).n_passes_ == 1


@pytest.mark.parametrize(
    "convert",
    [
        unaligned,
        np.ndarray.tolist,
        np.ma.masked_invalid,
        lambda x: x.astype(np.int64),
        lambda x: x.astype(object),
        lambda x: x.astype(x.dtype.newbyteorder()),
        lambda x: pd.DataFrame(x).astype({0: "int32", 1: "Float64"}),
    ],
)
def test_what_no_view_can_describe_is_converted(convert):
    assert_close(PCA().fit_transform(convert(B)), SCORES)


def test_float32_stays_float32():
    x = B.astype(np.float32)
    pca = PCA(2)
    results = [pca.fit_transform(x), pca.transform(x), pca.project(x), pca.score_samples(x)]
    results += [pca.inverse_transform(x[:, :2]), pca.get_covariance(), pca.get_precision()]
    results += [pca.components_, pca.explained_variance_, pca.mean_, pca.scale_, covariance(x)]
    assert {result.dtype for result in results} == {np.dtype(np.float32)}


def test_results_go_into_the_callers_array_and_nowhere_else():
    canvas = np.zeros((3, 6), dtype=np.float32)
    out = canvas[::-1, ::2]
    assert covariance(B, out=out) is out
    assert_close(out, COVARIANCE, 1e-7)
    assert not canvas[:, 1::2].any()


def test_no_rows_transform_to_no_scores():
    assert PCA(2).fit(B).transform(B[:0]).shape == (0, 2)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("name", ["components_", "explained_variance_", "mean_", "scale_"])
def test_fitted_attributes_cannot_drift_from_the_model(name, dtype, tmp_path):
    pca = PCA().fit(B.astype(dtype))
    with pytest.raises(AttributeError):
        setattr(pca, name, np.ones(3))
    view = getattr(pca, name).T[:1]
    original = view.copy()
    assert_close(pca.transform(B), SCORES, 1e-6)
    view += 1
    del view
    for call in (pca.transform, pca.score, lambda _: pca.save(tmp_path / "model")):
        with pytest.raises(ValueError, match=f"{name} has been edited"):
            call(B)
    with pytest.raises(ValueError, match="has been edited"):
        pickle.dumps(pca)
    getattr(pca, name).T[:1] = original
    assert_close(pca.transform(B), SCORES, 1e-6)


def test_a_model_lives_exactly_as_long_as_the_arrays_that_borrow_from_it():
    pca = PCA().fit(B)
    axes, handle = pca.summary().loadings.T[:2], weakref.ref(pca._model.handle)
    pca.fit(-2 * B[:, ::-1])
    gc.collect()
    assert handle() is not None
    assert_close(axes, AXES[:2])
    del axes
    assert handle() is None


def test_threads_can_share_an_estimator():
    pca = PCA().fit(B)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda factor: pca.transform(factor * B) / factor, range(1, 1001)))
    assert_close(np.vstack(results), stacked(SCORES, 1000))


def test_other_threads_run_during_a_fit():
    x, pca = decaying(2000, 200), PCA(n_threads=1)
    interval, seen = sys.getswitchinterval(), threading.Event()

    def fit_until_seen():
        for _ in range(200):
            if not seen.is_set():
                pca.fit(x)

    # With no forced switches, this thread runs again only when the worker lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=fit_until_seen)
        worker.start()
        while worker.is_alive():
            if sys._current_frames()[worker.ident].f_code is Model.fit.__code__:
                seen.set()
            worker.join(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert seen.is_set()
