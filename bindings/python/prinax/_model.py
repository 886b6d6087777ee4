"""A prinax_model: its lifetime, its arrays and its saved form."""

from __future__ import annotations

import os
from collections.abc import Callable
from ctypes import byref, c_void_p, create_string_buffer
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prinax import _arguments as arguments
from prinax._inputs import Matrix
from prinax._library import lib
from prinax._options import Options
from prinax._types import Floats, result_type
from prinax._views import input_view, output_view

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class _Handle(c_void_p):
    """Owns the model. Arrays hold this and not the Model that caches them, so there is no cycle."""

    def __del__(self, free: Callable[[c_void_p], None] = lib.prinax_model_free) -> None:
        free(self)


class Model:
    """A fitted model, which never changes. It pickles as its saved bytes."""

    def __init__(self, handle: _Handle) -> None:
        self.handle = handle
        self.columns: int = lib.prinax_model_columns(handle)
        self.components: int = lib.prinax_model_components(handle)
        self._results: dict[str, NDArray[Any]] = {}

    @classmethod
    def fit(cls, x: Matrix, options: Options, scores: Floats | None = None) -> Model:
        handle = _Handle()
        scores_view = None if scores is None else output_view(scores)
        lib.prinax_fit(input_view(x), options, byref(handle), scores_view)
        return cls(handle)

    @classmethod
    def load(cls, path: Path) -> Model:
        handle = _Handle()
        lib.prinax_model_load(arguments.string("path", os.fsencode(path)), byref(handle))
        return cls(handle)

    @classmethod
    def from_bytes(cls, saved: bytes) -> Model:
        handle = _Handle()
        lib.prinax_model_load_buffer(saved, len(saved), byref(handle))
        return cls(handle)

    def save(self, path: Path) -> None:
        lib.prinax_model_save(self.handle, arguments.string("path", os.fsencode(path)))

    def to_bytes(self) -> bytes:
        buffer = create_string_buffer(lib.prinax_model_saved_size(self.handle))
        lib.prinax_model_save_buffer(self.handle, buffer, len(buffer))
        return buffer.raw

    def __reduce__(self) -> tuple[Callable[[bytes], Model], tuple[bytes]]:
        return Model.from_bytes, (self.to_bytes(),)

    @property
    def whitens(self) -> bool:
        return bool(lib.prinax_model_whitens(self.handle))

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of results, which follows from that of the fitted data."""
        return result_type(lib.prinax_model_type(self.handle))

    @cached_property
    def column_names(self) -> NDArray[np.object_] | None:
        if lib.prinax_model_column_name(self.handle, 0) is None:
            return None
        encoded = (lib.prinax_model_column_name(self.handle, j) for j in range(self.columns))
        return _read_only(np.array([name.decode() for name in encoded], dtype=object))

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


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
