import numpy as np
import pandas as pd
import pytest
from cases import AXES, COVARIANCE, SCORES, VARIANCES, B, assert_close, decaying
from scipy import stats
from sklearn import decomposition

from prinax import PCA


def three_factors():
    random = np.random.default_rng(0)
    return random.normal(size=(500, 3)) @ random.normal(size=(3, 20)) + random.normal(
        size=(500, 20)
    )


@pytest.mark.parametrize("rule", ["mle", "parallel", "gavish-donoho"])
def test_each_rule_finds_the_planted_factors(rule):
    x = three_factors()
    assert PCA(rule).fit_transform(x).shape == (500, 3)
    assert PCA(rule).partial_fit(x).n_components_ == 3


def test_minkas_rule_agrees_with_scikit_learn():
    x = decaying(60, 12)
    assert PCA("mle").fit(x).n_components_ == decomposition.PCA("mle").fit(x).n_components_


def test_parallel_analysis_follows_its_seed():
    # The second variance is raised through its threshold, where the draws decide.
    noise = np.random.default_rng(0).normal(size=(20, 6))
    cases = [
        noise + noise[:, :1] * [0, 3, 3, 0, 0, 0] + noise[:, 3:4] * [0, 0, 0, 0, t, t]
        for t in np.linspace(0, 2, 100)
    ]

    def counts(random_state):
        return [
            PCA("parallel", scale=True, random_state=random_state).fit(x).n_components_
            for x in cases
        ]

    assert counts(None) == counts(0)
    assert any(counts(seed) != counts(0) for seed in range(1, 4))
    assert counts(np.random.RandomState(1)) == counts(np.random.RandomState(1))


@pytest.mark.parametrize(("kept", "used"), [(2, None), (3, 2)])
def test_diagnostics_match_their_closed_forms(kept, used):
    pca, scores = PCA(kept).fit(B + 5), SCORES[:, :2]
    x, residuals = B + 5, SCORES[:, 2:] @ AXES[2:]
    diagnosis = pca.diagnose(x, used)
    assert_close(diagnosis.scores, scores)
    for t2 in (diagnosis.t2, pca.hotelling_t2(x, used), pca.t2_contributions(x, used).sum(axis=1)):
        assert_close(t2, np.full(4, 1.5))
    for q in (diagnosis.q, pca.q_residuals(x, used)):
        assert_close(q, np.full(4, 49))
    assert_close(pca.q_contributions(x, used), residuals**2)
    assert_close(pca.cos2(x, used), scores**2 / 686)
    assert_close(pca.row_contributions(x, used), np.full((4, 2), 0.25))


def test_the_t2_limit_is_that_of_the_f_distribution():
    n, k = 500, 3
    expected = k * (n * n - 1) / (n * (n - k)) * stats.f.ppf(0.99, k, n - k)
    assert_close(PCA(k).fit(three_factors()).t2_limit(0.99), expected, 1e-9)
    assert_close(PCA().fit(three_factors()).t2_limit(0.99, k), expected, 1e-9)


def test_the_q_limit_gives_its_rate_of_false_alarms():
    x = decaying(40_000, 10)
    pca = PCA(3).fit(x[:20_000])
    assert np.mean(pca.q_residuals(x[20_000:]) > pca.q_limit(0.95)) == pytest.approx(0.05, abs=0.01)


def test_correlations_are_those_of_scores_and_columns():
    assert_close(PCA().fit(B).correlations_, np.corrcoef(SCORES.T, B.T)[:3, 3:])


def test_norths_errors_follow_the_number_of_independent_rows():
    pca = PCA().fit(B)
    assert_close(pca.variance_errors(), VARIANCES * np.sqrt(2 / 4))
    assert_close(pca.variance_errors(200), VARIANCES / 10)


@pytest.mark.parametrize("normalize", [False, True])
def test_varimax_recovers_a_simple_structure(normalize):
    # Two correlated pairs of columns would each be one pattern; the third pair lies between them.
    patterns = np.array([[3.0, 3, 0, 0, 1, 1], [0, 0, 2, 2, 1, 1]])
    pca = PCA(2).fit_covariance(patterns.T @ patterns, 100)
    rotated = pca.varimax(normalize=normalize)

    def criterion(angle):
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        lengths = np.linalg.norm(patterns, axis=0) if normalize else 1
        return np.var((turn @ rotated.patterns / lengths) ** 2, axis=1).sum()

    assert criterion(0) >= max(map(criterion, np.linspace(1e-3, 1.5, 500)))
    assert_close(rotated.patterns, patterns, 0.05)
    assert_close(rotated.patterns.T @ rotated.patterns, patterns.T @ patterns)
    assert_close(rotated.variances, np.sum(rotated.patterns**2, axis=1))


def test_rotated_scores_go_with_their_patterns_whatever_the_estimator_does_next():
    pca = PCA().partial_fit(B)
    rotated = pca.varimax(2)
    pca.partial_fit(decaying(9, 3))
    scores = rotated.transform(B)
    assert_close(scores, SCORES[:, :2] / np.sqrt(VARIANCES[:2]) @ rotated.rotation)
    assert_close(scores @ rotated.patterns, SCORES[:, :2] @ AXES[:2])


def test_a_covariance_matrix_gives_the_fit_of_its_rows():
    frame = pd.DataFrame(B + 5, columns=["a", "b", "c"])
    pca = PCA(2).fit_covariance(frame.cov(), 4, mean=frame.mean())
    assert_close(pca.transform(frame), SCORES[:, :2])
    assert_close(pca.explained_variance_ratio_, [9 / 14, 4 / 14])
    assert pca.feature_names_in_.tolist() == ["a", "b", "c"]


def test_a_model_built_from_parts_works_as_the_fitted_one():
    pca = PCA.from_parts(
        AXES[:2],
        VARIANCES[:2],
        4,
        mean=[1, 2, 3],
        scale=[2, 2, 2],
        total_variance=VARIANCES.sum(),
        whiten=True,
    )
    x = 2 * B + [1, 2, 3]
    assert_close(pca.transform(x), SCORES[:, :2] / np.sqrt(VARIANCES[:2]))
    assert_close(pca.q_residuals(x), np.full(4, 49))
    assert_close(pca.explained_variance_ratio_, [9 / 14, 4 / 14])
    assert (pca.n_components, pca.n_samples_) == (2, 4)


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda pca: pca.t2_limit(95), "confidence is 95"),
        (lambda pca: pca.q_limit("high"), "confidence is 'high'"),
        (lambda pca: pca.cos2(B, 3), "components is 3"),
        (lambda pca: pca.varimax(3), "components is 3"),
        (lambda pca: pca.variance_errors(0), "n_samples is 0"),
        (lambda pca: pca.set_params(whiten=True).diagnose(B), "whiten has changed"),
        (
            lambda pca: pca.set_params(n_components="parallel", random_state=-1).fit(B),
            "random_state",
        ),
        (lambda pca: pca.fit_covariance(np.triu(COVARIANCE), 4), "symmetric"),
        (lambda pca: pca.fit_covariance([[1, 2], [2, 1]], 4), "semidefinite"),
        (lambda pca: pca.fit_covariance(COVARIANCE, 4, mean=[1]), "mean has length 1"),
        (lambda pca: pca.from_parts(AXES, VARIANCES[:2], 4), "explained_variance has length 2"),
        (lambda pca: pca.from_parts(2 * AXES, VARIANCES, 4), "orthonormal"),
    ],
)
def test_a_bad_request_is_explained(call, sentence):
    with pytest.raises(ValueError, match=sentence):
        call(PCA(2).fit(B))


def test_limits_for_fitted_rows_are_quantiles_of_beta():
    pca = PCA(2).fit(B)
    assert pca.t2_limit(0.9, fitted=True) == pytest.approx(2.25 * 0.99)
    assert pca.q_limit(0.9, fitted=True) == pytest.approx(147 * 0.81)
