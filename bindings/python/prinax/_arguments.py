"""Python values as C arguments. These refuse only what C cannot carry: the library judges the rest.

Left to itself, ctypes would wrap a large integer around and end a string at its first NUL.
"""

from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray


def refuse(name: str, value: object, rule: str) -> NoReturn:
    raise ValueError(f"{name} is {value!r}, but must be {rule}")


def is_flag(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def flag(name: str, value: object) -> bool:
    if not is_flag(value):
        refuse(name, value, "True or False")
    return bool(value)


def number(name: str, value: object) -> float:
    if not isinstance(value, Real):
        refuse(name, value, "a number")
    return float(value)


def limit(name: str, value: object, bits: int) -> int:
    """A positive count, or 0 for None, which is how the C API says "no limit"."""
    if value is None:
        return 0
    if not isinstance(value, Integral) or not 0 < int(value) < 1 << (bits - 1):
        refuse(name, value, f"None or a positive {bits}-bit integer")
    return int(value)


def components(n_components: object) -> int:
    return limit("n_components", n_components, 64)


def threads(n_threads: object) -> int:
    return limit("n_threads", n_threads, 32)


def vector(name: str, value: Any) -> NDArray[np.float64]:
    values = np.asarray(value)
    if values.ndim != 1 or values.dtype.kind not in "iuf":
        refuse(name, value, "True, False or a vector of numbers")
    return np.require(values, np.float64, ("C", "A"))


def string(name: str, value: bytes) -> bytes:
    if b"\0" in value:
        refuse(name, value, "free of NUL characters")
    return value
