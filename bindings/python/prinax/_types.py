"""NumPy's element types as the C API's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prinax._header import Type

Floats = NDArray[np.floating[Any]]

# The types that the library reads in place. Any other is converted to float64.
ELEMENT_TYPES: dict[np.dtype[Any], int] = {
    **{np.dtype(t.name.lower()): t for t in Type if t is not Type.BFLOAT16},
    np.dtype(np.bool_): Type.UINT8,
}
INDEX_TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.int32): Type.INT32,
    np.dtype(np.int64): Type.INT64,
}
_SHORT_FLOATS = (Type.FLOAT32, Type.FLOAT16, Type.BFLOAT16)
RESULT_TYPES = (np.dtype(np.float64), np.dtype(np.float32))


def is_bfloat16(dtype: object) -> bool:
    """NumPy has no such type. That of ml_dtypes is known by name, so that we need not import it."""
    return isinstance(dtype, np.dtype) and dtype.type.__name__ == "bfloat16" and dtype.isnative


def element_type(dtype: np.dtype[Any]) -> int | None:
    """The prinax_type, or None if the library cannot read such elements."""
    return ELEMENT_TYPES.get(dtype) or (Type.BFLOAT16 if is_bfloat16(dtype) else None)


def readable_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The type in which the library reads such elements."""
    native = dtype if dtype.isnative else dtype.newbyteorder()
    return native if element_type(native) else np.dtype(np.float64)


def result_type(element: int | None) -> np.dtype[Any]:
    """The type of the results for data of this prinax_type."""
    return RESULT_TYPES[element in _SHORT_FLOATS]


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """An array of a readable type, copied if the library would still misread it."""
    # True is any byte but 0, and Pillow's bitmaps do use 255.
    if array.dtype.kind == "b" and array.view(np.uint8).max(initial=0) > 1:
        return array.astype(np.uint8)
    return array if array.flags.aligned else array.copy()
