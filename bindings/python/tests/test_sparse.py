import numpy as np
import pandas as pd
import pytest
from cases import SOLVERS, assert_close, assert_meets_the_contract, counts, peak_bytes
from scipy import sparse

from prinax import PCA, correlation, covariance

each_layout = pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_array])


def with_indices(matrix, index_type, offset_type=None):
    matrix.indices = matrix.indices.astype(index_type)
    matrix.indptr = matrix.indptr.astype(offset_type or index_type)
    return matrix


def untidy(matrix):
    """Every entry twice, with each line's indices in a random order."""
    lines = np.repeat(np.arange(len(matrix.indptr) - 1), 2 * np.diff(matrix.indptr))
    order = np.lexsort((np.random.default_rng(0).random(len(lines)), lines)) // 2
    return type(matrix)(
        (matrix.data[order], matrix.indices[order], 2 * matrix.indptr), matrix.shape
    )


def assert_fits(matrix, x, **parameters):
    pca = PCA(3, **parameters)
    assert_meets_the_contract(pca, x, pca.fit_transform(matrix))
    assert_meets_the_contract(pca, x, pca.fit(matrix).transform(matrix))


@each_layout
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("shape", [(200, 30), (30, 200)])
def test_every_solver_meets_the_contract(layout, solver, shape):
    assert_fits(layout(counts(*shape)), counts(*shape), svd_solver=solver)


@pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")
@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("name", ["csr", "csc", "coo", "bsr", "dia", "dok", "lil"])
def test_every_format_is_taken(name, kind):
    assert_fits(getattr(sparse, f"{name}_{kind}")(counts(60, 20)), counts(60, 20))


@each_layout
@pytest.mark.parametrize("dtype", ["f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "g", "?"])
def test_every_type_of_value_is_taken(layout, dtype):
    x = counts(60, 20).astype(dtype)
    assert_fits(layout(x), x)
    assert PCA(3).fit_transform(layout(x)).dtype == (np.float32 if dtype == "f4" else np.float64)


@each_layout
@pytest.mark.parametrize("types", [("i8", "i8"), ("i4", "i8"), ("i8", "i4")])
def test_indices_and_offsets_may_have_either_width(layout, types):
    assert_fits(with_indices(layout(counts(60, 20)), *types), counts(60, 20))


def test_strided_arrays_are_taken():
    matrix = sparse.csr_array(counts(60, 20))
    matrix.data, matrix.indices = matrix.data.repeat(2)[::2], matrix.indices.repeat(2)[::2]
    assert_fits(matrix, counts(60, 20))


@each_layout
@pytest.mark.parametrize("dtype", [np.float64, np.int64, bool])
def test_unsorted_duplicates_mean_what_they_do_in_scipy_and_stay(layout, dtype):
    matrix = untidy(layout(counts(60, 20).astype(dtype)))
    before = matrix.copy()
    assert_fits(matrix, before.toarray())
    assert_close(covariance(matrix), np.cov(before.toarray().T), 1e-9)
    for name in ("data", "indices", "indptr"):
        np.testing.assert_array_equal(getattr(matrix, name), getattr(before, name), strict=True)


@each_layout
@pytest.mark.parametrize("index_type", [np.int32, np.int64])
@pytest.mark.parametrize(("dtype", "copied_bytes"), [("f8", 0), ("f4", 0), ("u1", 0), ("i8", 8)])
def test_nothing_is_copied_but_values_of_a_foreign_type(layout, index_type, dtype, copied_bytes):
    matrix = with_indices(untidy(layout(counts(5000, 60).astype(dtype))), index_type)
    scores = np.empty((5000, 2))
    peak = peak_bytes(lambda: PCA(2).fit(matrix).transform_array(matrix, out=scores))
    assert peak < (copied_bytes + 0.5) * matrix.nnz


@each_layout
def test_a_full_column_with_a_large_mean_costs_no_accuracy(layout):
    x = counts(256, 30)
    x[:, 4] += 2.0**30
    assert_fits(layout(x), x)


@each_layout
def test_scaling_whitening_and_a_fraction_apply(layout):
    x = counts(200, 30)
    u, s, _ = np.linalg.svd((x - x.mean(axis=0)) / x.std(axis=0, ddof=1), full_matrices=False)
    k = np.searchsorted(np.cumsum(s**2) / np.sum(s**2), 0.3) + 1
    scores = PCA(0.3, scale=True, whiten=True).fit_transform(layout(x))
    assert_close(np.abs(scores), np.abs(u[:, :k]) * np.sqrt(199), 1e-9)


@each_layout
def test_covariance_and_correlation_match_numpys(layout):
    x = counts(200, 30)
    assert_close(covariance(layout(x)), np.cov(x.T), 1e-9)
    assert_close(correlation(layout(x)), np.corrcoef(x.T), 1e-9)


@each_layout
@pytest.mark.parametrize("dtype", [np.float64, np.int64, bool])
@pytest.mark.parametrize("rows", [0, 2])
def test_a_matrix_without_entries_is_zeros(layout, dtype, rows):
    pca = PCA(3).fit(counts(60, 20))
    expected = np.tile(-pca.mean_ @ pca.components_.T, (rows, 1))
    scores = pca.transform(layout((rows, 20), dtype=dtype))
    np.testing.assert_allclose(scores, expected, rtol=0, atol=1e-12, strict=True)


def test_a_matrix_far_too_large_to_densify_is_fitted():
    # The singular values are those of x, and then ones.
    x = counts(200, 30)
    matrix = sparse.block_diag([sparse.coo_array(x), sparse.identity(100_000)])
    pca = PCA(3, center=False).fit(matrix)
    assert_close(pca.singular_values_, np.linalg.svd(x, compute_uv=False)[:3], 1e-9)


@pytest.mark.parametrize("index", [-1, 60])
@pytest.mark.parametrize(("layout", "line"), [(sparse.csr_array, "row"), (sparse.csc_array, "col")])
def test_an_index_out_of_range_is_named(layout, line, index):
    matrix = layout(counts(60, 20))
    pca = PCA(3).fit(matrix)
    matrix.indices[matrix.indptr[5]] = index
    for call in (PCA().fit, PCA().fit_transform, pca.transform, covariance):
        with pytest.raises(ValueError, match=rf"x has the index {index} in {line}\w* 5, outside"):
            call(matrix)


@pytest.mark.parametrize(
    ("name", "damage", "sentence"),
    [
        ("indptr", lambda a: a[:-1], "X.indptr has length 3, but must have 4"),
        ("indptr", lambda a: 2 * a, "pass its 3 entries"),
        ("data", lambda a: a[:-1], "X has 3 indices, but 2 values"),
        ("data", lambda a: a * [1, np.nan, 1], "x holds NaN at row 1, column 1"),
        ("data", lambda a: a * 1j, "Complex"),
    ],
)
def test_a_bad_matrix_is_explained(name, damage, sentence):
    matrix = sparse.csr_array(np.eye(3))
    setattr(matrix, name, damage(getattr(matrix, name)))
    with pytest.raises(ValueError, match=sentence):
        PCA().fit(matrix)


def test_a_wrong_shape_is_explained():
    with pytest.raises(ValueError, match="must be 2-D"):
        PCA().fit(sparse.coo_array(np.ones(3)))
    with pytest.raises(ValueError, match="X has 2 features, but PCA is expecting 3"):
        PCA().fit(np.eye(3)).transform(sparse.csr_array(np.eye(2)))


@pytest.mark.parametrize(
    "method", ["project", "impute", "score_samples", "q_residuals", "t2_contributions"]
)
def test_sparse_rows_and_a_frame_of_columns_are_judged_as_an_array_is(method):
    x = np.random.default_rng(1).poisson(0.7, (30, 5)).astype(float)
    call = getattr(PCA(2).fit(x), method)
    frame = pd.concat([pd.Series(column.copy()) for column in x.T], axis=1).astype({1: "int32"})
    for rows in sparse.csr_array(x), sparse.csc_array(x), frame:
        np.testing.assert_allclose(call(rows), call(x), atol=1e-12)
