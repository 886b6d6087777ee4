"""A prinax_model: its shape, names and arrays."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import byref
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prinax import _arguments as arguments
from prinax._handles import ModelHandle
from prinax._header import Missing
from prinax._inputs import Matrix
from prinax._library import lib
from prinax._options import Options
from prinax._types import Floats, result_type
from prinax._views import input_view, output_view

Names = NDArray[np.object_]


class Model:
    """A fitted model, which never changes.

    Its arrays hold the handle and not the Model that caches them, so there is no cycle.
    """

    def __init__(self, handle: ModelHandle) -> None:
        self.handle = handle
        self.columns: int = lib.prinax_model_columns(handle)
        self.components: int = lib.prinax_model_components(handle)
        self._results: dict[str, NDArray[Any]] = {}

    @classmethod
    def fit(cls, x: Matrix, options: Options, scores: Floats | None = None) -> Model:
        handle = ModelHandle()
        scores_view = None if scores is None else output_view(scores)
        lib.prinax_fit(input_view(x), options, byref(handle), scores_view)
        return cls(handle)

    def __reduce__(self) -> tuple[type[Model], tuple[ModelHandle]]:
        return Model, (self.handle,)

    def leading(self, n_components: int | None) -> int:
        """The width of a result for these components. The library refuses too many."""
        return min(arguments.components(n_components) or self.components, self.components)

    @property
    def rows(self) -> int:
        return int(lib.prinax_model_rows(self.handle))

    @cached_property
    def fills_gaps(self) -> bool:
        return bool(lib.prinax_model_missing(self.handle) != Missing.ERROR)

    @property
    def whitens(self) -> bool:
        return bool(lib.prinax_model_whitens(self.handle))

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of results, which follows from that of the fitted data."""
        return result_type(lib.prinax_model_type(self.handle))

    @cached_property
    def column_names(self) -> Names | None:
        if lib.prinax_model_column_name(self.handle, 0) is None:
            return None
        encoded = (lib.prinax_model_column_name(self.handle, j) for j in range(self.columns))
        return as_names(name.decode() for name in encoded)

    def borrow(self, getter: Any, *shape: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
        """One of the model's own arrays, read-only and not copied. It keeps the model alive."""
        interface = {
            "version": 3,
            "shape": shape,
            "typestr": np.dtype(dtype).str,
            "data": (getter(self.handle), True),
        }
        return np.asarray(SimpleNamespace(__array_interface__=interface, owner=self.handle))

    def result(self, getter: Any, *shape: int) -> Floats:
        """A borrowed array in the type of results, converted once if need be."""
        if getter.__name__ not in self._results:
            converted = self.borrow(getter, *shape).astype(self.dtype, copy=False)
            self._results[getter.__name__] = _read_only(converted)
        return self._results[getter.__name__]

    def per_axis(self, write: Any) -> Floats:
        """A k x p result that the library writes out, once."""
        if write.__name__ not in self._results:
            matrix = np.empty((self.components, self.columns), self.dtype)
            write(self.handle, output_view(matrix))
            self._results[write.__name__] = _read_only(matrix)
        return self._results[write.__name__]


def as_names(names: Iterable[str]) -> Names:
    return _read_only(np.array(list(names), dtype=object))


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
