"""Data that are handed over a block at a time."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from prinax._arguments import flag, refuse
from prinax._types import readable, readable_type


class Sliceable(Protocol):
    """An array kept elsewhere, as by h5py, zarr or netCDF4."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def dtype(self) -> Any: ...

    def __getitem__(self, key: Any, /) -> Any: ...


class Reader:
    """A matrix that is never held whole, to pass wherever X is taken.

    Parameters
    ----------
    read : callable
        `read(rows, columns)` takes two slices and returns that block, in which masked values are
        gaps. It is asked for some whole rows or some whole columns. A fit makes several passes, in
        which the data must not change. An exception stops the call, and comes out of it.

    shape : (int, int)
        The matrix's n and p.

    dtype : dtype, default=float64
        The type to which blocks are converted. Gaps need a floating-point type.

    resident : bool, default=False
        Whether the data are in memory or cheap to make, so that a fit plans its passes and
        arithmetic as for an array. Otherwise it makes few passes, as suits a disk.
    """

    def __init__(
        self,
        read: Callable[[slice, slice], ArrayLike],
        shape: tuple[int, int],
        dtype: DTypeLike = np.float64,
        *,
        resident: bool = False,
    ) -> None:
        if not callable(read):
            refuse("read", read, "a function of two slices")
        if np.shape(shape) != (2,) or not all(map(_is_length, shape)):
            refuse("shape", shape, "the numbers of rows and columns")
        self.read = read
        self.shape = int(shape[0]), int(shape[1])
        self.dtype = readable_type(np.dtype(dtype))
        self.resident = flag("resident", resident)

    def block(self, row: int, column: int, shape: tuple[int, int]) -> NDArray[Any]:
        """The block as the library reads it, with NaN for masked values."""
        rows, columns = slice(row, row + shape[0]), slice(column, column + shape[1])
        block = np.asanyarray(self.read(rows, columns))
        place = f"the block at row {row}, column {column}"
        if block.shape != shape:
            raise ValueError(f"{place} has shape {block.shape}, but must have {shape}")
        whole_numbers = holds_whole_numbers(self.dtype)
        if not np.can_cast(block.dtype, self.dtype, "safe" if whole_numbers else "same_kind"):
            raise ValueError(f"{place} has type {block.dtype}, which {self.dtype} cannot hold")
        if not np.ma.is_masked(block):
            return readable(np.asarray(block, self.dtype))
        if whole_numbers:
            raise ValueError(f"{place} has masked values, which {self.dtype} cannot hold")
        values = np.array(block, self.dtype)
        values[np.ma.getmask(block)] = np.nan
        return values


def is_sliceable(data: object) -> bool:
    has_type = isinstance(getattr(data, "dtype", None), np.dtype)
    return has_type and hasattr(data, "shape") and hasattr(data, "__getitem__")


def _is_length(value: object) -> bool:
    return isinstance(value, Integral) and 0 <= int(value) < 1 << 63


def holds_whole_numbers(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biu"
