"""Data whose principal components are known in closed form, and seeded data of any shape."""

import numpy as np

B = np.array([[6.0, 23, 11], [6, -5, 25], [-18, 1, -19], [6, -19, -17]])
AXES = np.array([[2, 3, 6], [-3, 6, -2], [6, 2, -3]]) / 7
SINGULAR_VALUES = np.array([42.0, 28, 14])
SCORES = np.array([[21.0, 14, 7], [21, -14, -7], [-21, 14, -7], [-21, -14, 7]])
VARIANCES = SINGULAR_VALUES**2 / 3
COVARIANCE = B.T @ B / 3

SOLVERS = ["auto", "full", "covariance_eigh", "gram", "arpack", "randomized"]


def stacked(matrix, copies=250):
    return np.tile(matrix, (copies, 1))


def decaying(rows, columns, dtype=np.float64):
    """Correlated columns with non-zero means and well separated variances."""
    random = np.random.default_rng(rows * columns)
    rotation, _ = np.linalg.qr(random.normal(size=(columns, columns)))
    x = random.normal(size=(rows, columns)) / np.arange(1, columns + 1) @ rotation
    return (x + random.normal(size=columns)).astype(dtype)


def assert_close(actual, expected, tolerance=1e-12):
    """Each element is within the tolerance, relative to the largest that is expected."""
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * np.abs(expected).max())
