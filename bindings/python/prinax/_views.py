"""NumPy arrays as the C API's views."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array

from prinax._library import View, lib

Floats = NDArray[np.floating[Any]]

# Each type that the library reads in place, with its prinax_type. Others become the first.
TYPES: dict[np.dtype[Any], int] = {np.dtype(np.float64): 1, np.dtype(np.float32): 2}


def _is_viewable(array: NDArray[Any]) -> bool:
    return array.ndim == 2 and array.dtype in TYPES and array.flags.aligned


def as_matrix(data: ArrayLike) -> Floats:
    """The data as an array that a view can describe, copied only if no view can describe them.

    Their values are not read: the library finds NaN and Inf in the sums that it forms anyway.
    """
    # On small data, check_array takes longer than the fit.
    if type(data) is np.ndarray and _is_viewable(data) and data.size > 0:
        return data
    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        raise ValueError("X has masked values: fill them, or leave out their rows or columns")
    matrix: Floats = check_array(
        data, dtype=list(TYPES), ensure_all_finite=False, ensure_min_samples=0, input_name="X"
    )
    return matrix if matrix.flags.aligned else matrix.copy()


def as_output(out: Floats | None, shape: tuple[int, int], dtype: np.dtype[Any]) -> Floats:
    """A new array for a result, or the caller's own, whose shape the library will check."""
    if out is None:
        return np.empty(shape, dtype)
    if not (isinstance(out, np.ndarray) and _is_viewable(out) and out.flags.writeable):
        raise ValueError("out must be a writable, aligned, 2-D NumPy array of float64 or float32")
    return out


def _view(constructor: Any, matrix: Floats) -> View:
    view = View()
    strides = (stride // matrix.itemsize for stride in matrix.strides)
    constructor(view, matrix.ctypes.data, TYPES[matrix.dtype], *matrix.shape, *strides)
    view.owner = matrix  # the memory must outlive the view
    return view


def input_view(matrix: Floats) -> View:
    return _view(lib.prinax_view_dense, matrix)


def output_view(matrix: Floats) -> View:
    return _view(lib.prinax_view_output, matrix)
