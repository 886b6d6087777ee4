"""Data frames of pandas and polars whose columns are separate arrays, read where they are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prinax._reader import Reader
from prinax._types import readable, readable_type

# A shorter column is copied in less time than a frame takes to hand it over.
_FEWEST_ROWS = 1 << 14


class Columns(Reader):
    """Arrays of one length, side by side. Each has the type `dtype`, unless that is float64."""

    def __init__(self, arrays: list[NDArray[Any]], dtype: np.dtype[Any]) -> None:
        def read(rows: slice, columns: slice) -> NDArray[Any]:
            return np.array([array[rows] for array in arrays[columns]], dtype).T

        super().__init__(read, (len(arrays[0]), len(arrays)), dtype)
        self.arrays = arrays


def columns_of(data: Any) -> Columns | None:
    """None unless the data are a long frame of numbers that no single array can describe."""
    is_polars = hasattr(data, "iter_columns")
    is_pandas = hasattr(data, "iloc") and hasattr(data, "columns")
    if not (is_polars or is_pandas) or len(data) < _FEWEST_ROWS or len(data.columns) < 2:
        return None
    series = data.iter_columns() if is_polars else (column for _, column in data.items())
    arrays = [np.asarray(next(series))]
    # A frame that is one array gives its first rows without a copy.
    first_rows = np.asarray(data.head(2) if is_polars else data.iloc[:2])
    if np.may_share_memory(first_rows, arrays[0]):
        return None
    arrays += map(np.asarray, series)
    if any(array.dtype.kind not in "biuf" or array.ndim != 1 for array in arrays):
        return None

    dtypes = {array.dtype for array in arrays}
    dtype = readable_type(np.result_type(*dtypes))
    if len(dtypes) > 1 and dtype.kind != "f":
        dtype = np.dtype(np.float64)
    stored = readable_type if dtype == np.float64 else lambda _: dtype
    return Columns([readable(np.asarray(a, stored(a.dtype))) for a in arrays], dtype)
