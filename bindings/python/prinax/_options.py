"""The estimator's parameters as a prinax_options."""

from collections.abc import Callable, Iterable
from ctypes import byref, c_char_p, c_void_p
from numbers import Integral, Real
from typing import Any

from prinax import _arguments as arguments
from prinax._library import lib

# In the order of prinax_route.
ROUTES = ("auto", "covariance", "gram", "svd", "krylov")

# The route on which each svd_solver starts.
_SOLVERS = {
    "auto": "auto",
    "full": "svd",
    "covariance_eigh": "covariance",
    "gram": "gram",
    "krylov": "krylov",
    "arpack": "krylov",
    "randomized": "krylov",
}


def is_fraction(n_components: object) -> bool:
    return isinstance(n_components, Real) and not isinstance(n_components, Integral)


class Options(c_void_p):
    """Owns a prinax_options. The constructor takes what a fit and a covariance matrix share."""

    def __init__(self, *, center: object, scale: object, ddof: object, n_threads: object) -> None:
        lib.prinax_options_create(byref(self))
        self._set_per_column(
            "center", center, lib.prinax_options_set_center, lib.prinax_options_set_center_vector
        )
        self._set_per_column(
            "scale", scale, lib.prinax_options_set_scale, lib.prinax_options_set_scale_vector
        )
        lib.prinax_options_set_ddof(self, arguments.number("ddof", ddof))
        lib.prinax_options_set_threads(self, arguments.threads(n_threads))

    # The default argument keeps the function within reach while the interpreter shuts down.
    def __del__(self, free: Callable[[c_void_p], None] = lib.prinax_options_free) -> None:
        free(self)

    def set_components(self, n_components: object) -> None:
        if is_fraction(n_components):
            lib.prinax_options_set_fraction(self, arguments.number("n_components", n_components))
        elif n_components is None or isinstance(n_components, Integral):
            lib.prinax_options_set_components(self, arguments.components(n_components))
        else:
            arguments.refuse("n_components", n_components, "None, a count or a fraction")

    def set_whiten(self, whiten: object) -> None:
        lib.prinax_options_set_whiten(self, arguments.flag("whiten", whiten))

    def set_solver(self, svd_solver: object) -> None:
        if not isinstance(svd_solver, str) or svd_solver not in _SOLVERS:
            arguments.refuse("svd_solver", svd_solver, f"one of {', '.join(map(repr, _SOLVERS))}")
        lib.prinax_options_set_solver(self, ROUTES.index(_SOLVERS[svd_solver]))

    def set_column_names(self, names: Iterable[str]) -> None:
        encoded = [arguments.string("a column's name", name.encode()) for name in names]
        lib.prinax_options_set_column_names(self, (c_char_p * len(encoded))(*encoded), len(encoded))

    def _set_per_column(self, name: str, value: object, set_flag: Any, set_vector: Any) -> None:
        if arguments.is_flag(value):
            set_flag(self, bool(value))
        else:
            values = arguments.vector(name, value)
            set_vector(self, values.ctypes, values.size)
