"""Scoring one row at a time, where making two views would take longer than the arithmetic."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prinax._handles import ModelHandle
from prinax._library import lib
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view


class RowScorer:
    """Copies each row and its scores through arrays whose views are made once."""

    def __init__(self, handle: ModelHandle, components: int) -> None:
        self._handle, self._components = handle, components
        # A call takes its arrays out of here, so that no other thread can be using them.
        self._idle: dict[np.dtype[Any], tuple[NDArray[Any], Floats, Any, Any]] = {}

    def __call__(self, x: NDArray[Any], whitening: int, threads: int) -> Floats:
        """The scores of a 1 x p array that the library can read, on all the components."""
        arrays = self._idle.pop(x.dtype, None)
        if arrays is None:
            row, scores = np.empty(x.shape, x.dtype), as_output(None, (1, self._components), x)
            arrays = row, scores, input_view(row), output_view(scores)
        row, scores, row_view, scores_view = arrays
        row[...] = x
        lib.prinax_transform(self._handle, row_view, scores_view, 0, whitening, threads)
        result = scores.copy()
        self._idle[x.dtype] = arrays
        return result
