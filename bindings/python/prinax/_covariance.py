"""Covariance and correlation matrices, from the kernels that a fit uses."""

from numpy.typing import ArrayLike

from prinax._inputs import Data, as_matrix
from prinax._library import lib
from prinax._options import Options
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view


def covariance(
    X: Data,
    *,
    center: bool | ArrayLike = True,
    scale: bool | ArrayLike = False,
    ddof: float = 1,
    n_threads: int | None = None,
    out: Floats | None = None,
) -> Floats:
    """Return the p x p covariance matrix of the n x p matrix X. The options are those of `PCA`."""
    x = as_matrix(X)
    options = Options(center=center, scale=scale, ddof=ddof, n_threads=n_threads)
    matrix = as_output(out, (x.shape[1], x.shape[1]), x)
    lib.prinax_covariance(input_view(x), options, output_view(matrix))
    return matrix


def correlation(X: Data, *, n_threads: int | None = None, out: Floats | None = None) -> Floats:
    """Return the p x p correlation matrix of X, in which a constant column has a row of zeros."""
    return covariance(X, scale=True, n_threads=n_threads, out=out)
