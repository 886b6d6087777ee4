"""Covariance and correlation matrices, from the kernels that a fit uses."""

from typing import Any

from numpy.typing import ArrayLike

from prinax._inputs import Data, as_matrix
from prinax._labels import column_labels, row_labels
from prinax._library import lib
from prinax._options import Options, Progress
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view


def covariance(
    X: Data,
    *,
    center: bool | ArrayLike = True,
    scale: bool | ArrayLike = False,
    ddof: float = 1,
    sample_weight: ArrayLike | None = None,
    feature_weight: ArrayLike | None = None,
    missing: str = "error",
    fill_value: float | None = None,
    n_threads: int | None = None,
    progress: Progress | None = None,
    out: Floats | None = None,
) -> Floats:
    """Return the p x p covariance matrix of the n x p matrix X. The options are those of `PCA`."""
    x = as_matrix(X)
    rows, columns = x.shape
    options = Options(center=center, scale=scale, ddof=ddof, labels=column_labels(X))
    options.set_row_weights(sample_weight, rows, row_labels(X))
    options.set_column_weights(feature_weight, columns)
    options.set_gaps(missing, fill_value)
    options.set_threads(n_threads)
    options.set_progress(progress, x.shape)
    matrix = as_output(out, (columns, columns), x)
    lib.prinax_covariance(input_view(x), options, output_view(matrix))
    return matrix


def correlation(X: Data, **options: Any) -> Floats:
    """Return `covariance(X, scale=True)`, in which a constant column has a row of zeros."""
    return covariance(X, scale=True, **options)
