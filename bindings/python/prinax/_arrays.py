"""A model's arrays, as NumPy's."""

from types import SimpleNamespace
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prinax._handles import ModelHandle
from prinax._library import lib
from prinax._types import Floats, result_type
from prinax._views import output_view

# The getters of the attributes that a user may edit in the hope of changing the transform.
_DEFINING = {
    "prinax_model_axes": "components_",
    "prinax_model_variances": "explained_variance_",
    "prinax_model_means": "mean_",
    "prinax_model_center": "center_",
    "prinax_model_scales": "scale_",
    "prinax_model_column_weights": "feature_weight_",
}


class Arrays:
    """Hands out writable copies, since other packages keep an estimator's arrays as their own.

    The model cannot follow an edit to one, so `require_unedited` keeps it from being ignored.
    """

    def __init__(self, handle: ModelHandle) -> None:
        self._handle = handle
        self._copies: dict[str, NDArray[Any]] = {}
        # For each defining copy that may have changed since it was last compared, the array through
        # which it was lent. Once that array and its views are gone, one more comparison is enough.
        self._loans: dict[str, ref[NDArray[Any]]] = {}

    def borrow(self, getter: Any, *shape: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
        """One of the model's own arrays, read-only and not copied. It keeps the model alive."""
        interface = {
            "version": 3,
            "shape": shape,
            "typestr": np.dtype(dtype).str,
            "data": (getter(self._handle), True),
        }
        return np.asarray(SimpleNamespace(__array_interface__=interface, owner=self._handle))

    def copy_of(self, getter: Any, *shape: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
        """The same memory at every call. Floats have the type of results."""
        name = getter.__name__
        if name not in self._copies:
            own = self.borrow(getter, *shape, dtype=dtype)
            self._copies.setdefault(
                name, own.astype(bool if dtype is bool else self._result_type())
            )
        if name not in _DEFINING:
            return self._copies[name]
        lent = loan() if (loan := self._loans.get(name)) else None
        if lent is None:
            # Being built on a buffer, this array is kept alive by all its views.
            lent = np.asarray(self._copies[name].data)
            self._loans[name] = ref(lent)
        return lent

    def written_by(self, write: Any, *shape: int) -> Floats:
        """A result that the library writes out, once."""
        if write.__name__ not in self._copies:
            matrix = np.empty(shape, self._result_type())
            write(self._handle, output_view(matrix))
            self._copies[write.__name__] = matrix
        return self._copies[write.__name__]

    def require_unedited(self) -> None:
        if not self._loans:
            return
        for name, loan in self._loans.copy().items():
            returned, copy = loan() is None, self._copies[name]
            own = self.borrow(getattr(lib, name), *copy.shape).astype(copy.dtype, copy=False)
            bits = f"u{copy.itemsize}"  # so that NaN equals itself
            if (copy.view(bits) != own.view(bits)).any():
                raise ValueError(
                    f"{_DEFINING[name]} has been edited, but a fitted model cannot change: edit a "
                    "copy instead, and give it to PCA.from_parts to make a new model"
                )
            if returned and self._loans.get(name) is loan:
                self._loans.pop(name, None)

    def _result_type(self) -> np.dtype[Any]:
        return result_type(lib.prinax_model_type(self._handle))
