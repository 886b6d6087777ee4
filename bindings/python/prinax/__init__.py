"""Exact, fast principal component analysis, as a scikit-learn estimator."""

from prinax._covariance import correlation, covariance
from prinax._diagnostics import Diagnosis
from prinax._library import blas, default_threads, kernel_set, version
from prinax._pca import PCA
from prinax._reader import Reader
from prinax._rotation import Varimax

__all__ = [
    "PCA",
    "Diagnosis",
    "Reader",
    "Varimax",
    "blas",
    "correlation",
    "covariance",
    "default_threads",
    "kernel_set",
]
__version__ = version()
