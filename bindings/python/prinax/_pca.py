"""The scikit-learn estimator."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import validate_data

from prinax import _arguments as arguments
from prinax._attributes import FittedAttributes
from prinax._inputs import Data, Matrix, as_matrix, require_dense
from prinax._library import lib
from prinax._model import Model, Path
from prinax._options import Options, is_fraction
from prinax._parameters import parameters_of
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view

if TYPE_CHECKING:
    from typing_extensions import Self

_WHITEN_NO, _WHITEN_YES = 1, 2  # prinax_whitening


class PCA(FittedAttributes, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Exact principal component analysis, in place of `sklearn.decomposition.PCA`.

    The data are n x p: rows are observations, and columns are variables. `fit`, `fit_transform`,
    `transform` and `transform_array` also take SciPy's sparse matrices, and never densify them.

    Parameters
    ----------
    n_components : int, float or None, default=None
        How many components to keep. A fraction in (0, 1] keeps the fewest whose ratios sum to at
        least that, and None keeps min(n, p).

    whiten : bool, default=False
        Whether scores are divided by their standard deviations. A null component whitens to 0.

    center : bool or array-like of shape (p,), default=True
        Subtract each column's mean, nothing, or these values.

    scale : bool or array-like of shape (p,), default=False
        Divide each column by its standard deviation, by nothing, or by these values.

    ddof : float, default=1
        Variances and standard deviations divide by n - ddof.

    svd_solver : {"auto", "full", "covariance_eigh", "gram", "krylov"}, default="auto"
        The route on which the fit starts; "arpack" and "randomized" mean "krylov". Every choice is
        equally accurate, because the fit moves to another route when it must, and it leaves the
        Krylov route when a direct one is cheaper. `route_` tells which gave the result.

    n_threads : int or None, default=None
        The most threads that prinax's kernels use. None takes OpenMP's default.

    copy, tol, iterated_power, n_oversamples, power_iteration_normalizer, random_state
        Accepted as in scikit-learn, and without effect: the data are never written to, and the
        result is exact and repeatable.
    """

    def __init__(
        self,
        n_components: int | float | None = None,
        *,
        whiten: bool = False,
        center: bool | ArrayLike = True,
        scale: bool | ArrayLike = False,
        ddof: float = 1,
        svd_solver: str = "auto",
        n_threads: int | None = None,
        copy: bool = True,
        tol: float = 0.0,
        iterated_power: int | str = "auto",
        n_oversamples: int = 10,
        power_iteration_normalizer: str = "auto",
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_components = n_components
        self.whiten = whiten
        self.center = center
        self.scale = scale
        self.ddof = ddof
        self.svd_solver = svd_solver
        self.n_threads = n_threads
        self.copy = copy
        self.tol = tol
        self.iterated_power = iterated_power
        self.n_oversamples = n_oversamples
        self.power_iteration_normalizer = power_iteration_normalizer
        self.random_state = random_state

    def fit(self, X: Data, y: object = None) -> Self:
        """Fit the n x p matrix X; y is ignored. A fit that fails leaves the estimator as it was."""
        self._fitted_model = Model.fit(as_matrix(X), self._options_for(X))
        return self

    def fit_transform(self, X: Data, y: object = None) -> Floats:
        """Fit X and return its n x k scores; y is ignored."""
        x, options = as_matrix(X), self._options_for(X)
        if is_fraction(self.n_components):
            # With k unknown, the fit would need room for the scores on all min(n, p) components.
            self._fitted_model = Model.fit(x, options)
            return self._transform(x)
        k = min(arguments.components(self.n_components) or x.shape[0], *x.shape)
        scores = as_output(None, (x.shape[0], k), x)
        self._fitted_model = Model.fit(x, options, scores)
        return scores

    def transform(self, X: Data) -> Floats:
        """Return the scores of the rows of X, in the container that `set_output` chose."""
        return self._transform(self._rows(X))

    def transform_array(
        self,
        X: Data,
        n_components: int | None = None,
        *,
        whiten: bool | None = None,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Return the scores on the leading `n_components`, always as a NumPy array.

        `whiten` and `n_threads` override the estimator's for this call. `out` is an array to fill
        and return: float64 or float32, in any layout.
        """
        return self._transform(self._rows(X), n_components, whiten, n_threads, out)

    def inverse_transform(
        self,
        X: ArrayLike,
        n_components: int | None = None,
        *,
        whiten: bool | None = None,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Return the rows, in the data's units, that have the scores X.

        The other arguments are those of the `transform_array` that this undoes.
        """
        require_dense(X, "inverse_transform")
        model, scores = self._model, as_matrix(X)
        rows = as_output(out, (scores.shape[0], model.columns), scores)
        choices = self._choices(n_components, whiten, n_threads)
        lib.prinax_inverse_transform(model.handle, input_view(scores), output_view(rows), *choices)
        return rows

    def project(
        self,
        X: ArrayLike,
        n_components: int | None = None,
        *,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Return X denoised: its projection onto the leading axes, in the data's units."""
        require_dense(X, "project")
        x = self._rows(X)
        rows = as_output(out, (x.shape[0], self.n_features_in_), x)
        choices = arguments.components(n_components), self._threads(n_threads)
        lib.prinax_project(self._model.handle, input_view(x), output_view(rows), *choices)
        return rows

    def get_covariance(self, *, n_threads: int | None = None) -> Floats:
        """Return the p x p covariance of the probabilistic PCA model, in the data's units."""
        return self._square(lib.prinax_model_covariance, n_threads)

    def get_precision(self, *, n_threads: int | None = None) -> Floats:
        """Return the inverse of `get_covariance()`. Raises ValueError if there is none."""
        return self._square(lib.prinax_model_precision, n_threads)

    def score_samples(self, X: ArrayLike, *, n_threads: int | None = None) -> Floats:
        """Return the log-likelihood of each row of X under the probabilistic PCA model."""
        require_dense(X, "the log-likelihood")
        x = self._rows(X)
        column = as_output(None, (x.shape[0], 1), x)
        threads = self._threads(n_threads)
        lib.prinax_log_likelihood(self._model.handle, input_view(x), output_view(column), threads)
        return column.ravel()

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Return the mean log-likelihood of the rows of X; y is ignored."""
        log_likelihoods = self.score_samples(X)
        if log_likelihoods.size == 0:
            raise ValueError("X has no rows to average over")
        return float(log_likelihoods.mean(dtype=np.float64))

    def save(self, path: Path) -> None:
        """Replace the file atomically with the model, in the format that every binding reads."""
        if self._model.whitens != self.whiten:
            raise ValueError("whiten has changed since the fit: restore it, or fit again, to save")
        self._model.save(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Return a fitted estimator, with its column names, from a file that `save` wrote."""
        model = Model.load(path)
        estimator = cls(**parameters_of(model))
        estimator._fitted_model = model
        return estimator

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def _options_for(self, X: Data) -> Options:
        options = Options(
            center=self.center, scale=self.scale, ddof=self.ddof, n_threads=self.n_threads
        )
        options.set_components(self.n_components)
        options.set_whiten(self.whiten)
        options.set_solver(self.svd_solver)
        if not isinstance(X, np.ndarray):
            # scikit-learn records the names on an estimator; ours must not change before the fit.
            recorder = BaseEstimator()
            validate_data(recorder, X, skip_check_array=True)
            options.set_column_names(getattr(recorder, "feature_names_in_", ()))
        return options

    def _rows(self, X: Data) -> Matrix:
        """X as a matrix, once its columns are known to be those of the fit."""
        model, x = self._model, as_matrix(X)
        if x is not X or x.shape[1] != model.columns or model.column_names is not None:
            validate_data(self, X, reset=False, skip_check_array=True)
        return x

    def _transform(
        self,
        x: Matrix,
        n_components: int | None = None,
        whiten: bool | None = None,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        model, choices = self._model, self._choices(n_components, whiten, n_threads)
        width = min(n_components or model.components, model.components)
        scores = as_output(out, (x.shape[0], width), x)
        lib.prinax_transform(model.handle, input_view(x), output_view(scores), *choices)
        return scores

    def _square(self, write: Any, n_threads: int | None) -> Floats:
        model = self._model
        matrix = np.empty((model.columns, model.columns), model.dtype)
        write(model.handle, output_view(matrix), self._threads(n_threads))
        return matrix

    def _choices(
        self, n_components: int | None, whiten: bool | None, n_threads: int | None
    ) -> tuple[int, int, int]:
        """The last arguments of prinax_transform and of its inverse."""
        whitens = arguments.flag("whiten", self.whiten if whiten is None else whiten)
        whitening = _WHITEN_YES if whitens else _WHITEN_NO
        return arguments.components(n_components), whitening, self._threads(n_threads)

    def _threads(self, n_threads: int | None) -> int:
        return arguments.threads(self.n_threads if n_threads is None else n_threads)
