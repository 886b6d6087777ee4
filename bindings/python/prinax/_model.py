"""A prinax_model: its shape, names and arrays."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import byref
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prinax import _arguments as arguments
from prinax._arrays import Arrays
from prinax._handles import ModelHandle
from prinax._header import Missing
from prinax._inputs import Matrix
from prinax._library import lib
from prinax._options import Options
from prinax._rows import RowScorer
from prinax._types import Floats, result_type
from prinax._views import input_view, output_view

Names = NDArray[np.object_]


class Model:
    """A fitted model, which never changes. It is made from a handle, or from saved bytes."""

    def __init__(self, source: ModelHandle | bytes) -> None:
        self.handle = handle = (
            ModelHandle.from_bytes(source) if isinstance(source, bytes) else source
        )
        self.columns: int = lib.prinax_model_columns(handle)
        self.components: int = lib.prinax_model_components(handle)
        self.arrays = Arrays(handle)

    @classmethod
    def fit(cls, x: Matrix, options: Options, scores: Floats | None = None) -> Model:
        handle = ModelHandle()
        scores_view = None if scores is None else output_view(scores)
        lib.prinax_fit(input_view(x), options, byref(handle), scores_view)
        return cls(handle)

    def __reduce__(self) -> tuple[type[Model], tuple[bytes]]:
        """A class and plain data are all that skops can store, and joblib can hash."""
        self.arrays.require_unedited()
        return Model, (self.handle.to_bytes(),)

    def leading(self, n_components: int | None) -> int:
        """The width of a result for these components. The library refuses too many."""
        return min(arguments.components(n_components) or self.components, self.components)

    @property
    def rows(self) -> int:
        return int(lib.prinax_model_rows(self.handle))

    @cached_property
    def score_row(self) -> RowScorer:
        return RowScorer(self.handle, self.components)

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


def as_names(names: Iterable[str]) -> Names:
    array = np.array(list(names), dtype=object)
    array.flags.writeable = False
    return array
