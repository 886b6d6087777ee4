import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from cases import assert_close, assert_meets_the_contract, decaying, peak_bytes
from ml_dtypes import bfloat16

from prinax import PCA, covariance
from prinax._frames import Columns
from prinax._inputs import as_matrix

INTEGERS = [np.int8, np.uint8, np.int16, np.uint16, np.int32]
SHORT_FLOATS = [np.float16, bfloat16]
each_type = pytest.mark.parametrize("dtype", [*INTEGERS, bool, *SHORT_FLOATS])


def sample(rows, columns, dtype):
    """Integers span their type's whole range, so that a wrong sign or width would show."""
    x = decaying(rows, columns)
    if dtype is bool:
        return x > x.mean(axis=0)
    if dtype in INTEGERS:
        x = np.interp(x, (x.min(), x.max()), (np.iinfo(dtype).min, np.iinfo(dtype).max))
    return x.astype(dtype)


@each_type
@pytest.mark.parametrize("shape", [(500, 12), (30, 70)])
@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray, np.flip])
def test_a_fit_meets_the_contract(dtype, shape, layout):
    x, pca = layout(sample(*shape, dtype)), PCA(5)
    assert_meets_the_contract(pca, x, pca.fit_transform(x))


@each_type
def test_every_call_reads_the_type_and_returns_floats(dtype):
    result_type, tolerance = (np.float32, 1e-4) if dtype in SHORT_FLOATS else (np.float64, 1e-9)
    x = sample(200, 6, dtype)
    exact, pca = x.astype(np.float64), PCA(3).fit(x)
    centred, axes = exact - exact.mean(axis=0), pca.components_.astype(np.float64)
    for actual, expected in [
        (pca.mean_, exact.mean(axis=0)),
        (pca.transform(x), centred @ axes.T),
        (pca.project(x), centred @ axes.T @ axes + exact.mean(axis=0)),
        (pca.inverse_transform(x[:, :3]), exact[:, :3] @ axes + exact.mean(axis=0)),
        (pca.score_samples(x), pca.score_samples(exact)),
        (pca.get_covariance() @ pca.get_precision(), np.eye(6)),
        (covariance(x), np.cov(exact.T)),
    ]:
        assert actual.dtype == result_type
        assert_close(actual, expected, tolerance)


@each_type
@pytest.mark.parametrize("container", ["array", "memory map"])
def test_no_call_copies_the_data(dtype, container, tmp_path):
    x = sample(20_000, 40, dtype)
    if container == "memory map":
        x.tofile(tmp_path / "x")
        x = np.memmap(tmp_path / "x", dtype, "r", shape=x.shape)
    out = np.empty(x.shape)

    def calls():
        pca = PCA().fit(x)
        for call in (pca.transform_array, pca.inverse_transform, pca.project):
            call(x, out=out)
        pca.score_samples(x)
        covariance(x)

    assert peak_bytes(calls) < x.size / 2


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.float16])
def test_a_data_frame_keeps_its_type(dtype):
    frame = pd.DataFrame(sample(20_000, 40, dtype))
    assert peak_bytes(lambda: PCA().fit(frame)) < frame.size / 2


@each_type
def test_single_rows_get_scores_of_their_own_on_any_thread(dtype):
    x = sample(400, 6, dtype)
    pca = PCA(3).fit(x)
    exact = (x.astype(np.float64) - x.astype(np.float64).mean(axis=0)) @ pca.components_.T
    tolerance = 1e-4 * abs(exact).max()
    for rows in (x, np.asfortranarray(x, np.float64)):
        with ThreadPoolExecutor(4) as pool:
            scores = np.vstack(list(pool.map(pca.transform, rows[:, np.newaxis])))
        assert scores.dtype == pca.transform(rows).dtype
        np.testing.assert_allclose(scores, exact, atol=tolerance)
    with pytest.raises(ValueError, match="NaN at row 0, column 0"):
        pca.transform(np.full((1, 6), np.nan))
    whitened = pca.transform_array(x[:1], whiten=True) * np.sqrt(pca.explained_variance_)
    np.testing.assert_allclose(whitened, exact[:1], atol=tolerance)


@each_type
def test_a_model_survives_saving_and_pickling(dtype, tmp_path):
    x = sample(100, 6, dtype)
    pca = PCA(3).fit(x)
    pca.save(tmp_path / "model")
    for restored in (PCA.load(tmp_path / "model"), pickle.loads(pickle.dumps(pca))):
        np.testing.assert_array_equal(restored.components_, pca.components_, strict=True)
        np.testing.assert_array_equal(restored.transform(x), pca.transform(x), strict=True)


def test_true_is_one_whatever_byte_holds_it():
    x, pca = sample(100, 6, bool), PCA(3)
    bitmap = (x * np.uint8(255)).view(bool)
    assert_meets_the_contract(pca, x, pca.fit_transform(bitmap))


@pytest.mark.parametrize("dtype", SHORT_FLOATS)
def test_a_short_nan_is_located(dtype):
    x = sample(10, 3, dtype)
    x[7, 2] = np.nan
    with pytest.raises(ValueError, match="x holds NaN at row 7, column 2"):
        PCA().fit(x)


def test_ml_dtypes_is_not_needed():
    program = (
        "import sys; sys.modules['ml_dtypes'] = None;"
        "import prinax; prinax.PCA().fit([[0, 1], [2, 5]])"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_int64_is_read_in_place():
    x = (decaying(20_000, 30) * 2**40).astype(np.int64)
    assert peak_bytes(lambda: PCA(3).fit(x)) < x.nbytes / 10
    assert_close(PCA(3).fit_transform(x) / 2**40, PCA(3).fit_transform(x / 2**40))


def test_nanosecond_timestamps_that_span_an_hour_meet_the_contract():
    offsets = np.random.default_rng(0).integers(0, 3600 * 10**9, (500, 3))
    exact = np.linalg.svd(offsets - offsets.mean(axis=0), compute_uv=False)
    fitted = PCA().fit(offsets + 1_800_000_000 * 10**9)
    np.testing.assert_allclose(fitted.singular_values_, exact, rtol=1e-9)


def separate_columns(x, dtypes):
    columns = {f"c{j}": column.astype(dtypes[j % len(dtypes)]) for j, column in enumerate(x.T)}
    return pd.DataFrame(columns, copy=False)


@pytest.mark.parametrize(
    "dtypes", [["f8"], ["f4"], ["i8", "i2"], ["f8", "i1", "f4", "?"], ["f4", "i1"], ["f8", "u4"]]
)
def test_a_long_frame_of_separate_columns_gives_what_its_array_does(dtypes):
    frame = separate_columns(np.random.default_rng(0).integers(0, 100, (20_000, 8)) % 71, dtypes)
    x = frame.to_numpy(np.result_type(*dtypes))
    ours, expected = PCA(3).fit(frame), PCA(3).fit(x)
    assert ours.feature_names_in_.tolist() == list(frame)
    for method in ("transform", "project", "q_residuals"):
        result, wanted = getattr(ours, method)(frame), getattr(expected, method)(x)
        assert result.dtype == wanted.dtype
        np.testing.assert_allclose(result, wanted, atol=1e3 * np.finfo(wanted.dtype).eps ** 0.6)


def test_a_long_frame_of_polars_is_read_by_columns_and_its_nulls_are_gaps():
    x = decaying(20_000, 6)
    frame = pl.DataFrame({f"c{j}": column for j, column in enumerate(x.T)})
    assert isinstance(as_matrix(frame), Columns)
    assert_close(PCA(3).fit_transform(frame), PCA(3).fit_transform(x))
    frame[7, "c2"] = None
    with pytest.raises(ValueError, match="NaN at row 7, column 2"):
        PCA(3).fit(frame)


def test_a_long_frame_that_is_one_array_is_read_as_that_array():
    x = decaying(20_000, 6)
    assert np.shares_memory(as_matrix(pd.DataFrame(x, copy=False)), x)


def test_a_long_frame_of_separate_columns_is_not_copied():
    x = decaying(50_000, 20)
    frame = separate_columns(x, ["f8"])
    assert peak_bytes(lambda: PCA(3).fit(frame)) < x.nbytes / 10
