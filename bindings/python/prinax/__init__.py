"""Exact, fast principal component analysis, as a scikit-learn estimator."""

from prinax._covariance import correlation, covariance
from prinax._library import kernel_set, version
from prinax._pca import PCA

__all__ = ["PCA", "correlation", "covariance", "kernel_set"]
__version__ = version()
