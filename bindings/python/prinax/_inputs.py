"""The caller's data in a form that a view can describe, copied only if no view can describe them.

The library finds NaN, Inf and indices out of range, so none is looked for here.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.utils import check_array

from prinax._types import ELEMENT_TYPES, INDEX_TYPES, element_type, is_bfloat16


class SciPySparse(Protocol):
    """A sparse matrix or array of SciPy's, in any format."""

    def tocsr(self) -> Any: ...


@dataclass(frozen=True)
class Compressed:
    """The arrays of a CSR or CSC matrix. Its indices and offsets have one type."""

    by_rows: bool
    shape: tuple[int, int]
    values: NDArray[Any]
    indices: NDArray[Any]
    offsets: NDArray[Any]

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.values.dtype


Data = ArrayLike | SciPySparse
Matrix = NDArray[Any] | Compressed


def as_matrix(data: Data) -> Matrix:
    return _compressed(data) if issparse(data) else _dense(data)


def require_dense(data: Data, call: str) -> None:
    if issparse(data):
        raise TypeError(f"X is sparse, but {call} takes dense rows only: pass X.toarray()")


def _dense(data: Any) -> NDArray[Any]:
    # On small data, check_array takes longer than the fit.
    if type(data) is np.ndarray and data.ndim == 2 and data.size > 0 and element_type(data.dtype):
        return _readable(data)
    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        raise ValueError("X has masked values: fill them, or leave out their rows or columns")
    dtypes = None if is_bfloat16(getattr(data, "dtype", None)) else list(ELEMENT_TYPES)
    return _readable(
        check_array(
            data, dtype=dtypes, ensure_all_finite=False, ensure_min_samples=0, input_name="X"
        )
    )


def _readable(array: NDArray[Any]) -> NDArray[Any]:
    # True is any byte but 0, and Pillow's bitmaps do use 255.
    if array.dtype.kind == "b" and array.view(np.uint8).max(initial=0) > 1:
        return array.astype(np.uint8)
    return array if array.flags.aligned else array.copy()


def _compressed(data: Any) -> Compressed:
    if data.ndim != 2:
        raise ValueError(f"X has shape {data.shape}, but must be 2-D")
    matrix = data if data.format in ("csr", "csc") else data.tocsr()
    by_rows = matrix.format == "csr"
    _check_lengths(matrix, lines=matrix.shape[0 if by_rows else 1])
    if matrix.dtype.kind == "b" and not matrix.has_canonical_format:
        # In SciPy, True twice over is True, where the library would sum it to 2.
        matrix = matrix.copy()
        matrix.sum_duplicates()

    index_type = matrix.indices.dtype
    if index_type not in INDEX_TYPES or index_type != matrix.indptr.dtype:
        index_type = np.dtype(np.int64)
    return Compressed(
        by_rows,
        matrix.shape,
        values=_dense(matrix.data[:, np.newaxis]).ravel(),
        indices=np.require(matrix.indices, index_type, ("C", "A")),
        offsets=np.require(matrix.indptr, index_type, ("C", "A")),
    )


def _check_lengths(matrix: Any, lines: int) -> None:
    """The library is given only pointers, so it cannot see that an array is too short."""
    if matrix.indptr.size != lines + 1:
        raise ValueError(f"X.indptr has length {matrix.indptr.size}, but must have {lines + 1}")
    if matrix.indices.size != matrix.data.size:
        raise ValueError(f"X has {matrix.indices.size} indices, but {matrix.data.size} values")
