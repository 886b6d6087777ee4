"""Data whose principal components are known in closed form, and seeded data of any shape."""

import tracemalloc

import numpy as np

B = np.array([[6.0, 23, 11], [6, -5, 25], [-18, 1, -19], [6, -19, -17]])
AXES = np.array([[2, 3, 6], [-3, 6, -2], [6, 2, -3]]) / 7
SINGULAR_VALUES = np.array([42.0, 28, 14])
SCORES = np.array([[21.0, 14, 7], [21, -14, -7], [-21, 14, -7], [-21, -14, 7]])
VARIANCES = SINGULAR_VALUES**2 / 3
COVARIANCE = B.T @ B / 3

SOLVERS = ["auto", "full", "covariance_eigh", "gram", "krylov", "arpack", "randomized"]


def stacked(matrix, copies=250):
    return np.tile(matrix, (copies, 1))


def decaying(rows, columns, dtype=np.float64):
    """Correlated columns with non-zero means and well separated variances."""
    random = np.random.default_rng(rows * columns)
    rotation, _ = np.linalg.qr(random.normal(size=(columns, columns)))
    x = random.normal(size=(rows, columns)) / np.arange(1, columns + 1) @ rotation
    return (x + random.normal(size=columns)).astype(dtype)


def counts(rows, columns):
    """Mostly zeros, in four clusters of rows."""
    random = np.random.default_rng(rows * columns)
    rates = random.gamma(0.1, 3, size=(4, columns))
    return random.poisson(rates[np.arange(rows) % 4] + 0.05).astype(np.float64)


def assert_close(actual, expected, tolerance=1e-12):
    """Each element is within the tolerance, relative to the largest that is expected."""
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * np.abs(expected).max())


def assert_meets_the_contract(pca, x, scores):
    """The fit and its scores against NumPy's SVD of the centred float64 copy of the dense x."""
    tau, u = (1e-4, 2.0**-24) if scores.dtype == np.float32 else (1e-9, 2.0**-53)
    centred = x.astype(np.float64) - x.astype(np.float64).mean(axis=0)
    spectrum = np.linalg.svd(centred, compute_uv=False)
    s, axes = spectrum[: pca.n_components_], pca.components_.astype(np.float64)
    exact_scores = centred @ axes.T
    residuals = np.linalg.norm(centred.T @ exact_scores - axes.T * s**2, axis=0)
    lengths = np.linalg.norm(exact_scores, axis=0)

    np.testing.assert_allclose(pca.singular_values_, s, rtol=tau, atol=1e-14 * s[0])
    np.testing.assert_array_less(residuals, tau * s**2 + 100 * u * s[0] ** 2)
    np.testing.assert_allclose(lengths, s, rtol=tau, atol=1000 * u * s[0])
    assert_close(axes @ axes.T, np.eye(len(s)), tau)
    assert_close(pca.explained_variance_ratio_, s**2 / np.sum(spectrum**2), tau)
    assert_close(scores, exact_scores, tau)


def peak_bytes(call):
    """The most memory that Python and NumPy hold for the call."""
    call()  # lets scikit-learn finish its lazy imports
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
