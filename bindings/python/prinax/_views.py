"""Inputs and results as the C API's views."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prinax._inputs import Compressed, Matrix
from prinax._library import View, lib
from prinax._types import INDEX_TYPES, RESULT_TYPES, Floats, element_type, result_type


def as_output(out: Floats | None, shape: tuple[int, int], x: Matrix) -> Floats:
    """A new array for a result from x, or the caller's own, whose shape the library will check."""
    if out is None:
        return np.empty(shape, result_type(element_type(x.dtype)))
    is_floats = isinstance(out, np.ndarray) and out.ndim == 2 and out.dtype in RESULT_TYPES
    if not (is_floats and out.flags.aligned and out.flags.writeable):
        raise ValueError("out must be a writable, aligned, 2-D NumPy array of float64 or float32")
    return out


def input_view(x: Matrix) -> View:
    return _sparse_view(x) if isinstance(x, Compressed) else _dense_view(lib.prinax_view_dense, x)


def output_view(matrix: Floats) -> View:
    return _dense_view(lib.prinax_view_output, matrix)


def _dense_view(constructor: Any, matrix: NDArray[Any]) -> View:
    strides = (stride // matrix.itemsize for stride in matrix.strides)
    return _view(constructor, matrix, matrix.ctypes.data, *strides)


def _sparse_view(x: Compressed) -> View:
    constructor = lib.prinax_view_csr if x.by_rows else lib.prinax_view_csc
    structure = x.values.size, x.indices.ctypes, x.offsets.ctypes, INDEX_TYPES[x.indices.dtype], 0
    return _view(constructor, x, x.values.ctypes.data, *structure)


def _view(constructor: Any, matrix: Matrix, address: int, *layout: object) -> View:
    view = View()
    constructor(view, address, element_type(matrix.dtype), *matrix.shape, *layout)
    view.owner = matrix  # the memory must outlive the view
    return view
