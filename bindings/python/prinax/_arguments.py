"""Python values as C arguments. These refuse only what C cannot carry: the library judges the rest.

Left to itself, ctypes would wrap a large integer around and end a string at its first NUL.
"""

import os
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from prinax._labels import aligned

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Vector = NDArray[np.float64]

_FLAGS = (bool, np.bool_)


def refuse(name: str, value: object, rule: str) -> NoReturn:
    raise ValueError(f"{name} is {value!r}, but must be {rule}")


def is_flag(value: object) -> bool:
    return isinstance(value, _FLAGS)


def flag(name: str, value: object) -> bool:
    if not is_flag(value):
        refuse(name, value, "True or False")
    return bool(value)


def number(name: str, value: object) -> float:
    if not isinstance(value, Real):
        refuse(name, value, "a number")
    return float(value)


def choice(name: str, value: object, words: Sequence[str]) -> int:
    """The word's position."""
    if not isinstance(value, str) or value not in words:
        refuse(name, value, f"one of {', '.join(map(repr, words))}")
    return words.index(value)


def count(name: str, value: object, bits: int) -> int:
    if not isinstance(value, Integral) or not 0 < int(value) < 1 << (bits - 1):
        refuse(name, value, f"a positive {bits}-bit integer")
    return int(value)


def limit(name: str, value: object, bits: int) -> int:
    """A positive count, or 0 for None, which is how the C API says "no limit"."""
    return 0 if value is None else count(name, value, bits)


def components(n_components: object) -> int:
    return limit("n_components", n_components, 64)


def threads(n_threads: object) -> int:
    return limit("n_threads", n_threads, 32)


def vector(name: str, value: Any, rule: str = "a vector of numbers") -> Vector:
    values = np.asarray(value)
    if values.ndim != 1 or values.dtype.kind not in "iuf":
        refuse(name, value, rule)
    return np.require(values, np.float64, ("C", "A"))


def sized_vector(name: str, value: Any, length: int) -> Vector:
    """The library is given only a pointer, so it cannot see that a vector is too short."""
    values = vector(name, value)
    if values.size != length:
        raise ValueError(f"{name} has length {values.size}, but must have {length}")
    return values


def weights(name: str, value: Any, length: int, labels: Any = None) -> Vector:
    """A masked weight, like False, is 0. A Series goes by the `labels`, if there are any."""
    value = aligned(name, value, labels)
    values = value.filled(0) if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    return sized_vector(name, values.astype(float) if values.dtype == bool else values, length)


def pointer(values: Vector | None) -> object:
    """It keeps the vector alive."""
    return None if values is None else values.ctypes


def string(name: str, value: bytes) -> bytes:
    if b"\0" in value:
        refuse(name, value, "free of NUL characters")
    return value


def path(value: Path) -> bytes:
    return string("path", os.fsencode(value))
