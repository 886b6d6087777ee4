"""The caller's data in a form that a view can describe, copied only if no view can describe them.

The library finds NaN, Inf and indices out of range, so none is looked for here.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.utils import check_array

from prinax._chunks import reader_of
from prinax._frames import array_of, columns_of
from prinax._labels import is_frame, require_numbers
from prinax._reader import Reader, Sliceable, is_sliceable
from prinax._types import ELEMENT_TYPES, INDEX_TYPES, element_type, readable, readable_type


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


Data = ArrayLike | Reader | Sliceable | SciPySparse
Matrix = NDArray[Any] | Reader | Compressed


def as_matrix(data: Any) -> Matrix:
    # On small data, check_array takes longer than the fit.
    if type(data) is np.ndarray and data.ndim == 2 and data.size > 0 and element_type(data.dtype):
        return readable(data)
    if is_frame(data):
        return columns_of(data) or _frame_as_array(data, "X")
    if issparse(data):
        return _compressed(data)
    if isinstance(data, Reader):
        return data
    return reader_of(data) if _needs_reader(data) else _dense(data)


def as_array(name: str, data: ArrayLike) -> NDArray[Any]:
    """A small matrix that is not the data, such as a covariance matrix."""
    if np.ma.is_masked(data):
        raise ValueError(f"{name} has masked values")
    return _frame_as_array(data, name) if is_frame(data) else _dense(data, name)


def _needs_reader(data: Any) -> bool:
    """Whether the data are not in memory as they must be read, and may be too large to copy."""
    if isinstance(data, np.memmap):
        return not (element_type(data.dtype) and data.flags.aligned)
    return np.ma.is_masked(data) if isinstance(data, np.ndarray) else is_sliceable(data)


def _frame_as_array(frame: Any, name: str) -> NDArray[Any]:
    if (array := array_of(frame)) is not None:
        return array
    try:
        return _dense(frame, name)
    except (TypeError, ValueError):
        require_numbers(name, frame)
        raise


def _dense(data: Any, name: str = "X") -> NDArray[Any]:
    dtype = getattr(data, "dtype", None)
    dtypes = [readable_type(dtype)] if isinstance(dtype, np.dtype) else list(ELEMENT_TYPES)
    return readable(
        check_array(
            data, dtype=dtypes, ensure_all_finite=False, ensure_min_samples=0, input_name=name
        )
    )


def _compressed(data: Any) -> Compressed:
    if data.ndim != 2:
        raise ValueError(f"X has shape {data.shape}, but must be 2-D")
    matrix = data if data.format in ("csr", "csc") else data.tocsr()
    by_rows = matrix.format == "csr"
    _check_lengths(matrix, lines=matrix.shape[0 if by_rows else 1])
    if matrix.dtype.kind == "b" and not matrix.has_canonical_format:
        # SciPy sums duplicate entries of True to True, but the library would sum them to 2.
        matrix = matrix.copy()
        matrix.sum_duplicates()

    values, index_type = matrix.data[:, np.newaxis], matrix.indices.dtype
    if index_type not in INDEX_TYPES or index_type != matrix.indptr.dtype:
        index_type = np.dtype(np.int64)
    return Compressed(
        by_rows,
        matrix.shape,
        values=(readable(values) if element_type(values.dtype) else _dense(values)).ravel(),
        indices=np.require(matrix.indices, index_type, ("C", "A")),
        offsets=np.require(matrix.indptr, index_type, ("C", "A")),
    )


def _check_lengths(matrix: Any, lines: int) -> None:
    """The library is given only pointers, so it cannot see that an array is too short."""
    if matrix.indptr.size != lines + 1:
        raise ValueError(f"X.indptr has length {matrix.indptr.size}, but must have {lines + 1}")
    if matrix.indices.size != matrix.data.size:
        raise ValueError(f"X has {matrix.indices.size} indices, but {matrix.data.size} values")
