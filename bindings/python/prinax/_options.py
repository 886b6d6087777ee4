"""The estimator's parameters as a prinax_options."""

from collections.abc import Callable, Iterable
from ctypes import byref, c_char_p, c_double, c_int32, c_void_p
from enum import IntEnum
from numbers import Integral, Real
from threading import current_thread, main_thread
from typing import Any

import numpy as np

from prinax import _arguments as arguments
from prinax._callback import Callback
from prinax._header import Eigensolver, Missing, Route, Rule
from prinax._labels import aligned
from prinax._library import lib

Progress = Callable[[int, float], object]


def _words(enum: type[IntEnum]) -> tuple[str, ...]:
    """The names of an enum of prinax.h as parameters spell them, in its order."""
    return tuple(member.name.lower().replace("_", "-") for member in enum)


ROUTES, MISSING, _RULES = _words(Route), _words(Missing), _words(Rule)
_EIGENSOLVERS = _words(Eigensolver)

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
_SOLVER_NAMES = tuple(_SOLVERS)

# A fit of fewer elements ends too soon for Ctrl-C to matter, and is spared the cost of a callback.
INTERRUPTIBLE_ELEMENTS = 1 << 20


class Options(c_void_p):
    """Owns a prinax_options. A setter that is given the default may leave the library uncalled."""

    iterates = False  # whether even small data can take long

    def __init__(self, *, center: object, scale: object, ddof: object, labels: Any = None) -> None:
        """A Series of values for the columns is put in the order of their `labels`."""
        lib.prinax_options_create(byref(self))
        self._labels = labels
        self._set_per_column(
            "center", center, lib.prinax_options_set_center, lib.prinax_options_set_center_vector
        )
        self._set_per_column(
            "scale", scale, lib.prinax_options_set_scale, lib.prinax_options_set_scale_vector
        )
        lib.prinax_options_set_ddof(self, arguments.number("ddof", ddof))

    # The default argument keeps the function within reach while the interpreter shuts down.
    def __del__(self, free: Callable[[c_void_p], None] = lib.prinax_options_free) -> None:
        free(self)

    def set_components(self, n_components: object, random_state: object) -> None:
        if n_components is None:
            return
        if isinstance(n_components, Integral):
            lib.prinax_options_set_components(self, arguments.components(n_components))
        elif isinstance(n_components, Real):
            lib.prinax_options_set_fraction(self, float(n_components))
        elif isinstance(n_components, str):
            lib.prinax_options_set_rule(
                self, 1 + arguments.choice("n_components", n_components, _RULES)
            )
            if n_components == "parallel":
                lib.prinax_options_set_seed(self, _seed(random_state))
                self.iterates = True
        else:
            arguments.refuse("n_components", n_components, "None, a count, a fraction or a rule")

    def set_whiten(self, whiten: object) -> None:
        lib.prinax_options_set_whiten(self, arguments.flag("whiten", whiten))

    def set_route(self, svd_solver: str) -> None:
        if arguments.choice("svd_solver", svd_solver, _SOLVER_NAMES):
            lib.prinax_options_set_route(self, ROUTES.index(_SOLVERS[svd_solver]))

    def set_eigensolver(self, eigensolver: object) -> None:
        if code := arguments.choice("eigensolver", eigensolver, _EIGENSOLVERS):
            lib.prinax_options_set_eigensolver(self, code)

    def set_stream(self, max_rank: object, keep_scores: object) -> None:
        if rank := arguments.limit("max_rank", max_rank, 64):
            lib.prinax_options_set_max_rank(self, rank)
        if arguments.flag("keep_scores", keep_scores):
            lib.prinax_options_set_keep_scores(self, True)

    def set_threads(self, n_threads: object) -> None:
        if n_threads is not None:
            lib.prinax_options_set_threads(self, arguments.threads(n_threads))

    def set_row_weights(self, sample_weight: object, rows: int, labels: Any = None) -> None:
        if sample_weight is not None:
            weights = arguments.weights("sample_weight", sample_weight, rows, labels)
            lib.prinax_options_set_row_weights(self, weights.ctypes, rows)

    def set_column_weights(self, feature_weight: object, columns: int) -> None:
        if feature_weight is not None:
            weights = arguments.weights("feature_weight", feature_weight, columns, self._labels)
            lib.prinax_options_set_column_weights(self, weights.ctypes, columns)

    def set_gaps(self, missing: object, fill_value: object, iterations: object = None) -> None:
        if rule := arguments.choice("missing", missing, MISSING):
            lib.prinax_options_set_missing(self, rule)
        if fill_value is not None:
            lib.prinax_options_set_fill_value(self, arguments.number("fill_value", fill_value))
        if missing == "impute" and iterations is not None:
            lib.prinax_options_set_iterations(self, arguments.count("iterations", iterations, 32))
            self.iterates = True

    def set_progress(self, progress: Progress | None, shape: tuple[int, ...]) -> None:
        """Signal handlers run only in Python code, so a long fit needs a callback for Ctrl-C."""
        long = self.iterates or shape[0] * shape[1] >= INTERRUPTIBLE_ELEMENTS
        if (progress is not None or long) and (callback := progress_callback(progress)):
            self.callback = callback
            lib.prinax_options_set_progress(self, callback.pointer, None)

    def set_column_names(self, names: Iterable[str]) -> None:
        encoded = [arguments.string("a column's name", name.encode()) for name in names]
        lib.prinax_options_set_column_names(self, (c_char_p * len(encoded))(*encoded), len(encoded))

    def _set_per_column(self, name: str, value: object, set_flag: Any, set_vector: Any) -> None:
        if arguments.is_flag(value):
            set_flag(self, bool(value))
        else:
            value = aligned(name, value, self._labels)
            values = arguments.vector(name, value, "True, False or a vector of numbers")
            set_vector(self, values.ctypes, values.size)


def _seed(random_state: object) -> int:
    if random_state is None:
        return 0
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return int.from_bytes(random_state.bytes(7), "little")
    if not isinstance(random_state, Integral) or not 0 <= int(random_state) < 1 << 63:
        arguments.refuse("random_state", random_state, "None, a seed or a NumPy generator")
    return int(random_state)


def progress_callback(progress: Progress | None) -> Callback | None:
    """Without `progress`, a callback serves only Ctrl-C, which only the main thread hears."""
    if progress is None:
        if current_thread() is not main_thread():
            return None
        progress = _ignore
    elif not callable(progress):
        arguments.refuse("progress", progress, "None or a function of a pass and its share")
    return Callback(progress, c_int32, c_double)


def _ignore(_pass: int, _done: float) -> None:
    pass
