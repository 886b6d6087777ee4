"""The shared library, whose calls raise when they fail. Every call releases the GIL."""

import errno
import os
from collections.abc import Callable
from ctypes import CDLL, byref, c_char_p
from importlib.resources import files
from typing import Any

from prinax._header import SIGNATURES, Fallible, Status


def _file_error(sentence: str) -> OSError:
    """FileNotFoundError or its like, known by the system's reason that ends the sentence."""
    for code in errno.errorcode:
        if sentence.endswith(f": {os.strerror(code)}"):
            return OSError(code, sentence)
    return OSError(sentence)


def _value_error(sentence: str) -> ValueError:
    """Adds the words that scikit-learn's estimator checks look for in these two errors."""
    if " holds Inf " in sentence:
        return ValueError(f"{sentence} (an infinite value)")
    if " too few rows: 1 row " in sentence:
        return ValueError(f"{sentence} (n_samples=1)")
    return ValueError(sentence)


# Any other status is a RuntimeError.
_EXCEPTIONS: dict[int, Callable[[str], Exception]] = {
    Status.ERROR_ARGUMENT: _value_error,
    Status.ERROR_DATA: _value_error,
    Status.ERROR_MEMORY: MemoryError,
    Status.ERROR_IO: _file_error,
    Status.ERROR_FORMAT: ValueError,
}


def _raise_on_failure(status: Any, _function: Any, arguments: tuple[object, ...]) -> Any:
    if not status.value:
        return
    # A view or options may carry a Callback, whose own exception is then the cause.
    for argument in arguments:
        if callback := getattr(argument, "callback", None):
            callback.raise_failure()
    raise _EXCEPTIONS.get(status.value, RuntimeError)(os.fsdecode(lib.prinax_last_error()))


def _load() -> CDLL:
    library = CDLL(str(files("prinax") / "libprinax.so"))
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
        if result is Fallible:
            function.errcheck = _raise_on_failure
    return library


lib = _load()


def version() -> str:
    """Return the library's version, as "MAJOR.MINOR.PATCH"."""
    return os.fsdecode(lib.prinax_version())


def blas() -> str:
    """Return a description of the BLAS and LAPACK that the library runs on."""
    return os.fsdecode(lib.prinax_blas())


def default_threads() -> int:
    """Return the threads that a call from this thread takes when `n_threads` is None."""
    return int(lib.prinax_default_threads())


def kernel_set() -> str:
    """Return the kernel set in use: "avx512", "avx2", "neon" or "scalar"."""
    name = c_char_p()
    lib.prinax_kernel_set(byref(name))
    return os.fsdecode(name.value or b"")
