"""The estimator's parameters, and the options that they make."""

from functools import lru_cache
from inspect import signature
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from prinax import _arguments as arguments
from prinax._model import Names
from prinax._options import INTERRUPTIBLE_ELEMENTS, Options, Progress

# The parameters on which a stream's model depends.
model_parameters = attrgetter(
    "n_components",
    "whiten",
    "center",
    "scale",
    "ddof",
    "feature_weight",
    "missing",
    "fill_value",
    "svd_solver",
    "eigensolver",
    "random_state",
)


class Parameters(BaseEstimator):
    """`PCA` describes each."""

    # For an estimator that was pickled before it had these parameters.
    eigensolver = "auto"
    max_rank: int | None = None
    keep_scores = False

    def __init__(
        self,
        n_components: int | float | str | None = None,
        *,
        whiten: bool = False,
        center: bool | ArrayLike = True,
        scale: bool | ArrayLike = False,
        ddof: float = 1,
        feature_weight: ArrayLike | None = None,
        missing: str = "error",
        fill_value: float | None = None,
        iterations: int = 1000,
        svd_solver: str = "auto",
        eigensolver: str = "auto",
        max_rank: int | None = None,
        keep_scores: bool = False,
        n_threads: int | None = None,
        progress: Progress | None = None,
        copy: bool = True,
        tol: float = 0.0,
        iterated_power: int | str = "auto",
        n_oversamples: int = 10,
        power_iteration_normalizer: str = "auto",
        random_state: int | np.random.RandomState | np.random.Generator | None = None,
    ) -> None:
        self.n_components = n_components
        self.whiten = whiten
        self.center = center
        self.scale = scale
        self.ddof = ddof
        self.feature_weight = feature_weight
        self.missing = missing
        self.fill_value = fill_value
        self.iterations = iterations
        self.svd_solver = svd_solver
        self.eigensolver = eigensolver
        self.max_rank = max_rank
        self.keep_scores = keep_scores
        self.n_threads = n_threads
        self.progress = progress
        self.copy = copy
        self.tol = tol
        self.iterated_power = iterated_power
        self.n_oversamples = n_oversamples
        self.power_iteration_normalizer = power_iteration_normalizer
        self.random_state = random_state

    def _options(self, shape: tuple[int, ...], names: Names | None, labels: Any = None) -> Options:
        """The options for work on a matrix of this shape.

        A Series among the parameters goes by the columns' names, or else by their other `labels`.
        """
        labels = labels if names is None else names
        options = Options(center=self.center, scale=self.scale, ddof=self.ddof, labels=labels)
        options.set_components(self.n_components, self.random_state)
        options.set_whiten(self.whiten)
        options.set_route(self.svd_solver)
        options.set_eigensolver(self.eigensolver)
        options.set_stream(self.max_rank, self.keep_scores)
        options.set_threads(self.n_threads)
        options.set_column_weights(self.feature_weight, shape[1])
        options.set_gaps(self.missing, self.fill_value, self.iterations)
        options.set_progress(self.progress, shape)
        if names is not None:
            options.set_column_names(names)
        return options

    def _shared_options(self, shape: tuple[int, ...]) -> Options | None:
        """Options that no one may change, kept from an earlier fit with the same plain parameters.

        Making options takes as long as a small fit does. None if this fit needs its own.
        """
        values = _values_of(self)
        small = shape[0] * shape[1] < INTERRUPTIBLE_ELEMENTS
        return _options_for(*values) if small and _PLAIN.issuperset(map(type, values)) else None

    def _threads(self, n_threads: int | None = None) -> int:
        return arguments.threads(self.n_threads if n_threads is None else n_threads)


_NAMES = tuple(signature(Parameters).parameters)
_values_of = attrgetter(*_NAMES)
_PLAIN = frozenset((type(None), bool, int, float, str))


@lru_cache(typed=True)  # 1 is a count of components, but 1.0 is a fraction
def _options_for(*values: Any) -> Options | None:
    options = Parameters(**dict(zip(_NAMES, values, strict=True)))._options((0, 0), None)
    return None if options.iterates else options
