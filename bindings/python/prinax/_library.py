"""The C API of prinax.h, declared for ctypes. Every call releases the GIL."""

import errno
import os
from collections.abc import Callable
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from importlib.resources import files
from typing import Any


class View(Structure):
    """A prinax_view. Only the library's constructors fill it, and a reader reads its shape."""

    _fields_ = (
        ("kind", c_int32),
        ("type", c_int32),
        ("rows", c_int64),
        ("columns", c_int64),
        ("layout", c_int64 * 9),
    )


class Status(c_int32):
    """A prinax_status. A call that returns one raises instead of failing."""


_HANDLE, _NEW_HANDLE, _VIEW = c_void_p, POINTER(c_void_p), POINTER(View)
_CALLBACK = (c_void_p, c_void_p)  # the function and its context
_MATRIX = (_VIEW, c_void_p, c_int32, c_int64, c_int64)
_DENSE = (*_MATRIX, c_int64, c_int64)
_SPARSE = (*_MATRIX, c_int64, c_void_p, c_void_p, c_int32, c_int32)
_PARTS = (_VIEW, c_void_p, c_double, c_void_p, c_void_p)

# Each function's result, then its arguments.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "prinax_last_error": (c_char_p,),
    "prinax_version": (c_char_p,),
    "prinax_blas": (c_char_p,),
    "prinax_default_threads": (c_int32,),
    "prinax_kernel_set": (Status, POINTER(c_char_p)),
    "prinax_view_dense": (None, *_DENSE),
    "prinax_view_csr": (None, *_SPARSE),
    "prinax_view_csc": (None, *_SPARSE),
    "prinax_view_reader": (None, _VIEW, *_CALLBACK, c_int32, c_int64, c_int64, c_int32),
    "prinax_view_output": (None, *_DENSE),
    "prinax_options_create": (Status, _NEW_HANDLE),
    "prinax_options_free": (None, _HANDLE),
    "prinax_options_set_components": (Status, _HANDLE, c_int64),
    "prinax_options_set_fraction": (Status, _HANDLE, c_double),
    "prinax_options_set_rule": (Status, _HANDLE, c_int32),
    "prinax_options_set_seed": (Status, _HANDLE, c_int64),
    "prinax_options_set_center": (Status, _HANDLE, c_int32),
    "prinax_options_set_center_vector": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_scale": (Status, _HANDLE, c_int32),
    "prinax_options_set_scale_vector": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_row_weights": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_column_weights": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_options_set_missing": (Status, _HANDLE, c_int32),
    "prinax_options_set_fill_value": (Status, _HANDLE, c_double),
    "prinax_options_set_iterations": (Status, _HANDLE, c_int32),
    "prinax_options_set_ddof": (Status, _HANDLE, c_double),
    "prinax_options_set_whiten": (Status, _HANDLE, c_int32),
    "prinax_options_set_threads": (Status, _HANDLE, c_int32),
    "prinax_options_set_route": (Status, _HANDLE, c_int32),
    "prinax_options_set_column_names": (Status, _HANDLE, POINTER(c_char_p), c_int64),
    "prinax_options_set_progress": (Status, _HANDLE, *_CALLBACK),
    "prinax_fit": (Status, _VIEW, _HANDLE, _NEW_HANDLE, _VIEW),
    "prinax_covariance": (Status, _VIEW, _HANDLE, _VIEW),
    "prinax_fit_covariance": (Status, _VIEW, c_void_p, c_int64, _HANDLE, _NEW_HANDLE),
    "prinax_model_create": (Status, *_PARTS, c_int64, _HANDLE, _NEW_HANDLE),
    "prinax_model_free": (None, _HANDLE),
    "prinax_stream_create": (Status, c_int64, _HANDLE, _NEW_HANDLE),
    "prinax_stream_free": (None, _HANDLE),
    "prinax_stream_push": (Status, _HANDLE, _VIEW, c_void_p, c_int32),
    "prinax_stream_merge": (Status, _HANDLE, _HANDLE, c_int32),
    "prinax_stream_solve": (Status, _HANDLE, _HANDLE, _NEW_HANDLE),
    "prinax_stream_rows": (c_int64, _HANDLE),
    "prinax_stream_columns": (c_int64, _HANDLE),
    "prinax_model_rows": (c_int64, _HANDLE),
    "prinax_model_columns": (c_int64, _HANDLE),
    "prinax_model_components": (c_int64, _HANDLE),
    "prinax_model_dropped_rows": (c_int64, _HANDLE),
    "prinax_model_total_weight": (c_double, _HANDLE),
    "prinax_model_rank": (c_int64, _HANDLE),
    "prinax_model_type": (c_int32, _HANDLE),
    "prinax_model_route": (c_int32, _HANDLE),
    "prinax_model_passes": (c_int32, _HANDLE),
    "prinax_model_whitens": (c_int32, _HANDLE),
    "prinax_model_ddof": (c_double, _HANDLE),
    "prinax_model_missing": (c_int32, _HANDLE),
    "prinax_model_fill_value": (c_double, _HANDLE),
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
    "prinax_model_column_weights": (c_void_p, _HANDLE),
    "prinax_model_column_variances": (c_void_p, _HANDLE),
    "prinax_model_column_ratios": (c_void_p, _HANDLE),
    "prinax_model_constant_columns": (c_void_p, _HANDLE),
    "prinax_model_column_name": (c_char_p, _HANDLE, c_int64),
    "prinax_model_data_axes": (Status, _HANDLE, _VIEW),
    "prinax_model_correlations": (Status, _HANDLE, _VIEW),
    "prinax_model_variance_errors": (Status, _HANDLE, c_double, c_void_p),
    "prinax_transform": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32, c_int32),
    "prinax_inverse_transform": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32, c_int32),
    "prinax_project": (Status, _HANDLE, _VIEW, _VIEW, c_int64, c_int32),
    "prinax_diagnose": (Status, _HANDLE, _VIEW, _VIEW, _VIEW, _VIEW, c_int64, c_int32),
    "prinax_model_t2_limit": (Status, _HANDLE, c_double, c_int64, POINTER(c_double)),
    "prinax_model_q_limit": (Status, _HANDLE, c_double, c_int64, POINTER(c_double)),
    "prinax_contributions": (Status, _HANDLE, _VIEW, c_int32, _VIEW, c_int64, c_int32),
    "prinax_model_varimax": (Status, _HANDLE, c_int32, _VIEW, _VIEW, c_void_p, c_int64, c_int32),
    "prinax_transform_rotated": (Status, _HANDLE, _VIEW, _VIEW, _VIEW, c_int32),
    "prinax_model_covariance": (Status, _HANDLE, _VIEW, c_int32),
    "prinax_model_precision": (Status, _HANDLE, _VIEW, c_int32),
    "prinax_log_likelihood": (Status, _HANDLE, _VIEW, _VIEW, c_int32),
    "prinax_model_save": (Status, _HANDLE, c_char_p),
    "prinax_model_load": (Status, c_char_p, _NEW_HANDLE),
    "prinax_model_saved_size": (c_int64, _HANDLE),
    "prinax_model_save_buffer": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_model_load_buffer": (Status, c_void_p, c_int64, _NEW_HANDLE),
    "prinax_stream_save": (Status, _HANDLE, c_char_p),
    "prinax_stream_load": (Status, c_char_p, _NEW_HANDLE),
    "prinax_stream_saved_size": (c_int64, _HANDLE),
    "prinax_stream_save_buffer": (Status, _HANDLE, c_void_p, c_int64),
    "prinax_stream_load_buffer": (Status, c_void_p, c_int64, _NEW_HANDLE),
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
        if result is Status:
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
