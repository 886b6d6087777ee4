"""Inputs and results as the C API's views."""

from ctypes import POINTER, addressof, c_char, c_int64
from typing import Any

import numpy as np

from prinax._callback import Callback
from prinax._frames import Columns
from prinax._header import Order, View
from prinax._inputs import Compressed, Matrix
from prinax._library import lib
from prinax._reader import Reader
from prinax._types import INDEX_TYPES, RESULT_TYPES, Floats, element_type, result_type


def _kind_of(constructor: Any) -> int:
    view = View()
    constructor(view, None, 0, 0, 0, 0, 0)
    return int(view.kind)


# A dense view has no private fields, and filling it here takes a third of the time of a call.
_DENSE, _OUTPUT = _kind_of(lib.prinax_view_dense), _kind_of(lib.prinax_view_output)


def as_output(out: Floats | None, shape: tuple[int, int], x: Matrix) -> Floats:
    """A new array for a result from x, or the caller's own, whose shape the library will check."""
    if out is None:
        return np.empty(shape, result_type(element_type(x.dtype)))
    is_floats = isinstance(out, np.ndarray) and out.ndim == 2 and out.dtype in RESULT_TYPES
    if not (is_floats and out.flags.aligned and out.flags.writeable):
        raise ValueError("out must be a writable, aligned, 2-D NumPy array of float64 or float32")
    return out


def input_view(x: Matrix) -> View:
    if isinstance(x, np.ndarray):
        return _dense_view(_DENSE, x)
    if isinstance(x, Columns):
        return _joined_view(x)
    return _sparse_view(x) if isinstance(x, Compressed) else _reader_view(x)


def output_view(matrix: Floats) -> View:
    return _dense_view(_OUTPUT, matrix)


def _dense_view(kind: int, matrix: Any) -> View:
    (rows, columns), (row_bytes, column_bytes), size = matrix.shape, matrix.strides, matrix.itemsize
    try:
        address = addressof(c_char.from_buffer(matrix))  # the quicker way, for writable C order
    except (TypeError, ValueError):
        address = matrix.ctypes.data
    element = element_type(matrix.dtype)
    view = View(kind, element, rows, columns, address, row_bytes // size, column_bytes // size)
    view.owner = matrix  # the memory must outlive the view
    return view


def _sparse_view(x: Compressed) -> View:
    constructor = lib.prinax_view_csr if x.by_rows else lib.prinax_view_csc
    structure = x.values.size, x.indices.ctypes, x.offsets.ctypes, INDEX_TYPES[x.indices.dtype], 0
    return _view(constructor, x, x.values.ctypes.data, *structure)


def _joined_view(x: Columns) -> View:
    parts = (View * len(x.arrays))(*(input_view(array[:, np.newaxis]) for array in x.arrays))
    view = _view(lib.prinax_view_joined, x, parts, len(parts))
    view.parts = parts
    return view


def _view(constructor: Any, matrix: Matrix, address: object, *layout: object) -> View:
    view = View()
    constructor(view, address, element_type(matrix.dtype), *matrix.shape, *layout)
    view.owner = matrix
    return view


def _reader_view(x: Reader) -> View:
    lent = None  # a block must last until the next request

    def lend(row: int, column: int, block: Any) -> None:
        nonlocal lent
        block[0] = lent = input_view(x.block(row, column, (block[0].rows, block[0].columns)))

    view = View()
    view.callback = Callback(lend, c_int64, c_int64, POINTER(View))
    lib.prinax_view_reader(
        view, view.callback.pointer, None, element_type(x.dtype), *x.shape, Order.ROW_MAJOR
    )
    lib.prinax_view_set_resident(view, x.resident)
    return view
