"""The C API of prinax.h, declared for ctypes. Every call releases the GIL."""

import errno
import os
from collections.abc import Callable
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from importlib.resources import files
from typing import Any


class View(Structure):
    """A prinax_view. Only the library's constructors fill it, so its fields need no names."""

    _fields_ = (("words", c_int64 * 12),)


class Status(c_int32):
    """A prinax_status. A call that returns one raises instead of failing."""


_HANDLE, _NEW_HANDLE, _VIEW = c_void_p, POINTER(c_void_p), POINTER(View)
_MATRIX = (_VIEW, c_void_p, c_int32, c_int64, c_int64)
_DENSE = (*_MATRIX, c_int64, c_int64)
_SPARSE = (*_MATRIX, c_int64, c_void_p, c_void_p, c_int32, c_int32)

# Each function's result, then its arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "prinax_last_error": (c_char_p,),
    "prinax_version": (c_char_p,),
    "prinax_kernel_set": (Status, POINTER(c_char_p)),
    "prinax_view_dense": (None, *_DENSE),
    "prinax_view_csr": (None, *_SPARSE),
    "prinax_view_csc": (None, *_SPARSE),
    "prinax_view_output": (None, *_DENSE),
    "prinax_options_create": (Status, _NEW_HANDLE),
    "prinax_options_free": (None, _HANDLE),
    "prinax_options_set_components": (Status, _HANDLE, c_int64),
    "prinax_options_set_fraction": (Status, _HANDLE, c_double),
    "prinax_options_set_center": (Status, _HANDLE, c_int32),
    "prinax_options_set_center_vector": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_scale": (Status, _HANDLE, c_int32),
    "prinax_options_set_scale_vector": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_ddof": (Status, _HANDLE, c_double),
    "prinax_options_set_whiten": (Status, _HANDLE, c_int32),
    "prinax_options_set_threads": (Status, _HANDLE, c_int32),
    "prinax_options_set_solver": (Status, _HANDLE, c_int32),
    "prinax_options_set_column_names": (Status, _HANDLE, POINTER(c_char_p), c_int64),
    "prinax_fit": (Status, _VIEW, _HANDLE, _NEW_HANDLE, _VIEW),
    "prinax_covariance": (Status, _VIEW, _HANDLE, _VIEW),
    "prinax_model_free": (None, _HANDLE),
    "prinax_model_rows": (c_int64, _HANDLE),
    "prinax_model_columns": (c_int64, _HANDLE),
    "prinax_model_components": (c_int64, _HANDLE),
    "prinax_model_rank": (c_int64, _HANDLE),
    "prinax_model_type": (c_int32, _HANDLE),
    "prinax_model_route": (c_int32, _HANDLE),
    "prinax_model_passes": (c_int32, _HANDLE),
    "prinax_model_whitens": (c_int32, _HANDLE),
    "prinax_model_ddof": (c_double, _HANDLE),
    "prinax_model_total_variance": (c_double, _HANDLE),
    "prinax_model_noise_variance": (c_double, _HANDLE),
    "prinax_model_axes": (c_void_p, _HANDLE),
    "prinax_model_variances": (c_void_p, _HANDLE),
    "prinax_model_singular_values": (c_void_p, _HANDLE),
    "prinax_model_ratios": (c_void_p, _HANDLE),
    "prinax_model_cumulative_ratios": (c_void_p, _HANDLE),
    "prinax_model_null_components": (c_void_p, _HANDLE),
    "prinax_model_means": (c_void_p, _HANDLE),
    "prinax_model_center": (c_void_p, _HANDLE),
    "prinax_model_scales": (c_void_p, _HANDLE),
    "prinax_model_column_variances": (c_void_p, _HANDLE),
    "prinax_model_column_ratios": (c_void_p, _HANDLE),
    "prinax_model_constant_columns": (c_void_p, _HANDLE),
    "prinax_model_column_name": (c_char_p, _HANDLE, c_int64),
    "prinax_transform": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32, c_int32),
    "prinax_inverse_transform": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32, c_int32),
    "prinax_project": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32),
    "prinax_model_covariance": (Status, _HANDLE, _VIEW, c_int32),
    "prinax_model_precision": (Status, _HANDLE, _VIEW, c_int32),
    "prinax_log_likelihood": (Status, _HANDLE, _VIEW, _VIEW, c_int32),
    "prinax_model_save": (Status, _HANDLE, c_char_p),
    "prinax_model_load": (Status, c_char_p, _NEW_HANDLE),
    "prinax_model_saved_size": (c_int64, _HANDLE),
    "prinax_model_save_buffer": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_model_load_buffer": (Status, c_void_p, c_int64, _NEW_HANDLE),
}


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


# By prinax_status. Any other is a RuntimeError.
_EXCEPTIONS: dict[int, Callable[[str], Exception]] = {
    1: _value_error,  # PRINAX_ERROR_ARGUMENT
    2: _value_error,  # PRINAX_ERROR_DATA
    3: MemoryError,  # PRINAX_ERROR_MEMORY
    6: _file_error,  # PRINAX_ERROR_IO
    7: ValueError,  # PRINAX_ERROR_FORMAT
}


def _raise_on_failure(status: Any, _function: Any, _arguments: Any) -> Any:
    if status.value:
        raise _EXCEPTIONS.get(status.value, RuntimeError)(os.fsdecode(lib.prinax_last_error()))


def _load() -> CDLL:
    library = CDLL(str(files("prinax") / "libprinax.so"))
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
        if result is Status:
            function.errcheck = _raise_on_failure
    return library


lib = _load()


def version() -> str:
    """Return the library's version, as "MAJOR.MINOR.PATCH"."""
    return os.fsdecode(lib.prinax_version())


def kernel_set() -> str:
    """Return the kernel set in use: "avx512", "avx2", "neon" or "scalar"."""
    name = c_char_p()
    lib.prinax_kernel_set(byref(name))
    return os.fsdecode(name.value or b"")
