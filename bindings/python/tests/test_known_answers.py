import numpy as np
import pytest
from cases import (
    AXES,
    COVARIANCE,
    SCORES,
    SINGULAR_VALUES,
    SOLVERS,
    VARIANCES,
    B,
    assert_close,
    stacked,
)

from prinax import PCA, correlation, covariance


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_finds_the_known_components(solver):
    pca = PCA(svd_solver=solver)
    assert_close(pca.fit_transform(B + 5), SCORES)
    assert_close(pca.components_, AXES)
    assert_close(pca.singular_values_, SINGULAR_VALUES)
    assert_close(pca.explained_variance_, VARIANCES)
    assert_close(pca.mean_, [5, 5, 5])
    assert (pca.n_samples_, pca.n_features_in_, pca.n_components_, pca.rank_) == (4, 3, 3, 3)


@pytest.mark.parametrize(
    ("solver", "x", "route"),
    [("covariance_eigh", B, "covariance"), ("full", B, "svd"), ("gram", B.T, "gram")],
)
def test_the_solver_chooses_the_route(solver, x, route):
    assert PCA(2, svd_solver=solver).fit(x).route_ == route


@pytest.mark.parametrize(
    ("dtype", "mean", "tolerance"), [(np.float32, 1e6, 1e-4), (np.float64, 2.0**40, 1e-9)]
)
def test_a_large_mean_costs_no_accuracy(dtype, mean, tolerance):
    x = (stacked(B) + mean).astype(dtype)
    pca = PCA().fit(x)
    assert_close(pca.components_, AXES, tolerance)
    assert_close(pca.explained_variance_, np.array([441, 196, 49]) * 1000 / 999, tolerance)
    assert_close(pca.transform(x), stacked(SCORES), tolerance)


def test_ratios_divide_by_the_variance_of_all_columns():
    pca = PCA(2).fit(B)
    assert_close(pca.explained_variance_ratio_, [9 / 14, 4 / 14])
    assert_close(pca.cumulative_variance_ratio_, [9 / 14, 13 / 14])
    assert_close(pca.total_variance_, VARIANCES.sum())
    assert_close(pca.column_variance_, np.diag(COVARIANCE))
    assert_close(pca.column_variance_ratio_, np.diag(COVARIANCE) / VARIANCES.sum())


@pytest.mark.parametrize(("fraction", "k"), [(0.5, 1), (np.float32(0.9), 2), (0.95, 3), (1.0, 3)])
def test_a_fraction_keeps_the_fewest_components_that_reach_it(fraction, k):
    assert_close(PCA(fraction).fit_transform(B), SCORES[:, :k])


@pytest.mark.parametrize("ddof", [0, 1])
def test_scaled_variances_sum_to_the_number_of_columns(ddof):
    pca = PCA(scale=True, ddof=ddof).fit(B)
    assert_close(pca.explained_variance_.sum(), 3)
    assert_close(pca.scale_, B.std(axis=0, ddof=ddof))


def test_the_callers_centre_and_scale_are_used():
    units = np.array([1, 10, 100])
    pca = PCA(center=np.array([4, 6, 12]) * units, scale=list(units)).fit(B * units)
    assert_close(pca.singular_values_**2, [2548, 784, 196])
    assert_close(pca.center_, [4, 60, 1200])
    assert_close(pca.mean_ + 1, [1, 1, 1])


def test_centring_can_be_turned_off():
    pca = PCA(center=False).fit(B + np.array([4, 6, 12]))
    assert_close(pca.singular_values_**2, [2548, 784, 196])


def test_a_collinear_column_whitens_to_zero():
    x = stacked(np.column_stack([B, 0.1 * B[:, 0] + 0.7 * B[:, 1]]))
    pca = PCA(whiten=True)
    assert_close(pca.fit_transform(x).var(axis=0, ddof=1), [1, 1, 1, 0])
    assert pca.null_components_.tolist() == [False, False, False, True]
    assert pca.rank_ == 3


def test_a_constant_column_is_reported_and_keeps_scale_one():
    pca = PCA(scale=True).fit(stacked(np.column_stack([B, np.full(4, 0.1)])))
    assert pca.constant_columns_.tolist() == [False, False, False, True]
    assert pca.scale_[3] == 1
    assert_close(pca.total_variance_, 3)


@pytest.mark.parametrize("whiten", [False, True])
def test_the_probabilistic_model_does_not_depend_on_whitening(whiten):
    pca = PCA(1, whiten=whiten).fit(B)
    expected = (588 - 490 / 3) * np.outer(AXES[0], AXES[0]) + 490 / 3 * np.eye(3)
    assert_close(pca.noise_variance_, 490 / 3)
    assert_close(pca.score_samples(B), np.full(4, -12.165972176), 1e-10)
    assert_close(pca.get_covariance(), expected)
    assert_close(pca.get_precision() @ expected, np.eye(3))


@pytest.mark.parametrize("fitted_whiten", [False, True])
@pytest.mark.parametrize("whiten", [False, True])
def test_a_call_can_choose_components_whitening_and_threads(fitted_whiten, whiten):
    pca = PCA(whiten=fitted_whiten).fit(B + 5)
    scores = pca.transform_array(B + 5, 2, whiten=whiten, n_threads=1)
    assert_close(scores, (SCORES / np.sqrt(VARIANCES) if whiten else SCORES)[:, :2])
    denoised = SCORES[:, :2] @ AXES[:2] + 5
    assert_close(pca.inverse_transform(scores, 2, whiten=whiten, n_threads=1), denoised)
    assert_close(pca.project(B + 5, 2, n_threads=1), denoised)


def test_covariance_and_correlation_match_their_definitions():
    deviations = np.sqrt(np.diag(COVARIANCE))
    assert_close(covariance(B + 2.0**40), COVARIANCE)
    assert_close(covariance(B + 1, center=False, ddof=0), (B + 1).T @ (B + 1) / 4)
    assert_close(correlation(B), COVARIANCE / np.outer(deviations, deviations))


def test_the_affine_map_has_the_axes_and_undoes_a_shift():
    x = B + 14 * AXES[0]
    pca = PCA(whiten=True).fit(x.astype(np.float32))
    matrix, offset = pca.as_affine()
    assert_close(x @ matrix.T + offset, SCORES / np.sqrt(VARIANCES), 1e-6)
    matrix, offset = PCA(whiten=True).fit(x).as_affine(2, whiten=False)
    assert_close(matrix, AXES[:2])
    assert_close(offset, [-14, 0])
    with pytest.raises(ValueError, match="the model has 3"):
        pca.as_affine(4)


def test_equal_parameters_of_different_types_do_not_share_a_fit():
    assert [PCA(k).fit(B).n_components_ for k in (1, 1.0, 1)] == [1, 3, 1]
    PCA(whiten=True).fit(B)
    with pytest.raises(ValueError, match="whiten is 1"):
        PCA(whiten=1).fit(B)
