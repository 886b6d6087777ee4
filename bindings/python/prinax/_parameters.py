"""The estimator's parameters, and the options that they make."""

from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from prinax import _arguments as arguments
from prinax._model import Names
from prinax._options import Options, Progress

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

    eigensolver = "auto"  # for an estimator that was pickled before it had this parameter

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
        self.n_threads = n_threads
        self.progress = progress
        self.copy = copy
        self.tol = tol
        self.iterated_power = iterated_power
        self.n_oversamples = n_oversamples
        self.power_iteration_normalizer = power_iteration_normalizer
        self.random_state = random_state

    def _options(self, shape: tuple[int, ...], names: Names | None) -> Options:
        """The options for work on a matrix of this shape."""
        options = Options(center=self.center, scale=self.scale, ddof=self.ddof)
        options.set_components(self.n_components, self.random_state)
        options.set_whiten(self.whiten)
        options.set_route(self.svd_solver)
        options.set_eigensolver(self.eigensolver)
        options.set_threads(self.n_threads)
        options.set_column_weights(self.feature_weight, shape[1])
        options.set_gaps(self.missing, self.fill_value, self.iterations)
        options.set_progress(self.progress, shape)
        if names is not None:
            options.set_column_names(names)
        return options

    def _threads(self, n_threads: int | None = None) -> int:
        return arguments.threads(self.n_threads if n_threads is None else n_threads)
