"""Exact, fast principal component analysis, as a scikit-learn estimator."""

from prinax import plot
from prinax._batch import Batch, fit_batch
from prinax._covariance import correlation, covariance
from prinax._diagnostics import Diagnosis
from prinax._library import blas, default_threads, kernel_set, version
from prinax._pca import PCA
from prinax._reader import Reader
from prinax._rotation import Varimax
from prinax._summary import Summary

__all__ = [
    "PCA",
    "Batch",
    "Diagnosis",
    "Reader",
    "Summary",
    "Varimax",
    "blas",
    "correlation",
    "covariance",
    "default_threads",
    "fit_batch",
    "kernel_set",
    "plot",
]
__version__ = version()
