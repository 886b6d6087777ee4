"""The scikit-learn estimator: fitting and transforming. Its bases bring the rest."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from prinax import _arguments as arguments
from prinax._attributes import FittedAttributes
from prinax._building import Building
from prinax._diagnostics import Diagnostics
from prinax._fitted import names_of
from prinax._header import Whitening
from prinax._inputs import Data, Matrix, as_matrix
from prinax._labels import column_labels, row_labels
from prinax._library import lib
from prinax._model import Model
from prinax._options import Options
from prinax._probabilistic import Probabilistic
from prinax._reporting import Reporting
from prinax._rotation import Varimax
from prinax._streaming import Streaming
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view

if TYPE_CHECKING:
    from typing_extensions import Self

_MOST_PADDED_ELEMENTS = 1 << 21  # 16 MiB of axes


class PCA(
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
    FittedAttributes,
    Streaming,
    Building,
    Diagnostics,
    Reporting,
    Probabilistic,
):
    """Exact principal component analysis, in place of `sklearn.decomposition.PCA`.

    The data are n x p: rows are observations, and columns are variables. `fit`, `fit_transform`,
    `transform` and `transform_array` also take SciPy's sparse matrices, and never densify them.
    Data that are not in memory, such as a `Reader` or a dataset of h5py's, are read in blocks.

    Parameters
    ----------
    n_components : int, float, str or None, default=None
        How many components to keep. A fraction in (0, 1] keeps the fewest whose ratios sum to at
        least that, and None keeps min(n, p). The rules "mle" (Minka), "parallel" (Horn) and
        "gavish-donoho" keep those that stand above the noise.

    whiten : bool, default=False
        Whether scores are divided by their standard deviations. A null component whitens to 0.

    center : bool or array-like of shape (p,), default=True
        Subtract each column's mean, nothing, or these values.

    scale : bool or array-like of shape (p,), default=False
        Divide each column by its standard deviation, by nothing, or by these values.

    ddof : float, default=1
        Variances and standard deviations divide by n - ddof.

    feature_weight : array-like of shape (p,) or None, default=None
        Multiply each centred and scaled column by its weight. For a cell's area or an atom's mass,
        pass its square root. A column of weight 0 is masked, and may hold anything.

    missing : {"error", "drop", "impute"}, default="error"
        What a fit does about gaps: NaN, masked values and `fill_value`. "drop" leaves out the rows
        that have one, and "impute", which needs a count of components, fills them by regularised
        iterative PCA. Under both, a column with no values is masked, and a new row with gaps is
        completed, as by `impute`, before it is scored.

    fill_value : float or None, default=None
        A value that marks a gap. It is compared in the data's type.

    iterations : int, default=1000
        The most iterations of imputation. Failing to converge raises RuntimeError.

    svd_solver : {"auto", "full", "covariance_eigh", "gram", "krylov"}, default="auto"
        The route on which the fit starts; "arpack" and "randomized" mean "krylov". Every choice is
        equally accurate, because the fit moves to another route when it must, and it leaves the
        Krylov route when a direct one is cheaper. `route_` tells which gave the result.

    eigensolver : {"auto", "lapack"}, default="auto"
        What finds the eigenvectors of the covariance or Gram matrix: prinax's own solver, or
        LAPACK's dsyevr. Both are equally accurate.

    max_rank : int or None, default=None
        Makes `partial_fit` keep only this many directions, in about 3 * max_rank * p numbers, so
        that it takes rows of any width. `variance_bound_` then tells how far each variance can be
        too low. The first batch fixes this, `keep_scores`, `feature_weight` and `scale`, which
        cannot be True. `fit` is exact whatever it is.

    keep_scores : bool, default=False
        With `max_rank`, whether `stream_scores_` gives the scores of the rows pushed.

    n_threads : int or None, default=None
        The most threads that prinax's kernels use. None takes OpenMP's default.

    progress : callable or None, default=None
        A fit calls `progress(pass_number, done)` several times a second, with the share of that
        pass over the data that is done. To cancel the fit, raise an exception.

    random_state : int, NumPy generator or None, default=None
        The seed of parallel analysis, which is all that is random. None means 0.

    copy, tol, iterated_power, n_oversamples, power_iteration_normalizer
        Accepted as in scikit-learn, and without effect: the data are never written to, and the
        result is exact and repeatable.
    """

    # scikit-learn's PCA takes no weights, so those that are routed through a pipeline pass this one
    # by too, until `set_fit_request` asks for them.
    __metadata_request__fit: ClassVar = {"sample_weight": False}
    __metadata_request__partial_fit: ClassVar = {"sample_weight": False}

    def fit(self, X: Data, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the n x p matrix X afresh; y is ignored. A row of weight w counts as w rows.

        A fit that fails, or is interrupted, leaves the estimator as it was.
        """
        self._state = Model.fit(*self._problem(X, sample_weight))
        return self

    def fit_transform(
        self, X: Data, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Floats:
        """Fit X and return its n x k scores; y is ignored."""
        x, options = self._problem(X, sample_weight)
        k = self._known_components(x, weighted=sample_weight is not None)
        if k is None:
            # The fit itself would need room for the scores on all min(n, p) components.
            model = Model.fit(x, options)
            scores = self._transform(model, x)
        else:
            scores = as_output(None, (x.shape[0], k), x)
            model = Model.fit(x, options, scores)
        self._state = model
        return scores

    def transform(self, X: Data) -> Floats:
        """Return the scores of the rows of X, in the container that `set_output` chose."""
        return self._transform(self._model, self._rows(X))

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
        return self._transform(self._model, self._rows(X), n_components, whiten, n_threads, out)

    def inverse_transform(
        self,
        X: Data,
        n_components: int | None = None,
        *,
        whiten: bool | None = None,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Return the rows, in the data's units, that have the scores X.

        The other arguments are those of the `transform_array` that this undoes.
        """
        model, scores = self._model, as_matrix(X)
        rows = as_output(out, (scores.shape[0], model.columns), scores)
        choices = self._choices(n_components, whiten, n_threads)
        lib.prinax_inverse_transform(model.handle, input_view(scores), output_view(rows), *choices)
        return rows

    def project(
        self,
        X: Data,
        n_components: int | None = None,
        *,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        """Return X denoised: its projection onto the leading axes, in the data's units."""
        x, model = self._rows(X), self._model
        rows = as_output(out, (x.shape[0], model.columns), x)
        choices = arguments.components(n_components), self._threads(n_threads)
        with self._while_filling(x, model.fills_gaps):
            lib.prinax_project(model.handle, input_view(x), output_view(rows), *choices)
        return self._by_row_and_column(X, rows) if out is None else rows

    def impute(self, X: Data, *, n_threads: int | None = None, out: Floats | None = None) -> Floats:
        """Return X with its gaps filled, and every other value untouched.

        A fill is the conditional mean, given the row's values, under the model.
        """
        x, model = self._rows(X), self._model
        rows, threads = as_output(out, (x.shape[0], model.columns), x), self._threads(n_threads)
        with self._while_filling(x, fills=True):
            lib.prinax_impute(model.handle, input_view(x), output_view(rows), threads)
        return self._by_row_and_column(X, rows) if out is None else rows

    def as_affine(
        self, n_components: int | None = None, *, whiten: bool | None = None
    ) -> tuple[Floats, Floats]:
        """Return `(matrix, offset)` in float64, so that `X @ matrix.T + offset` is `transform(X)`.

        That holds for finite rows without gaps. The arguments are those of `transform_array`.
        """
        model = self._model
        matrix = np.empty((model.leading(n_components), model.columns))
        offset = np.empty(len(matrix))
        count, whitening, _ = self._choices(n_components, whiten, None)
        lib.prinax_model_as_affine(
            model.handle, output_view(matrix), offset.ctypes, count, whitening
        )
        return matrix, offset

    def varimax(self, n_components: int | None = None, *, normalize: bool = True) -> Varimax:
        """Return the varimax rotation of the leading components; `normalize` is Kaiser's."""
        return Varimax(self, n_components, normalize)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.missing != "error"
        tags.input_tags.sparse = self.missing == "error"
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def _problem(self, X: Data, sample_weight: ArrayLike | None) -> tuple[Matrix, Options]:
        x = as_matrix(X)
        if (
            x is X
            and sample_weight is None
            and (shared := self._shared_options(x.shape)) is not None
        ):
            return x, shared
        options = self._options(x.shape, names_of(X), column_labels(X))
        if sample_weight is not None:
            weights = arguments.weights("sample_weight", sample_weight, x.shape[0], row_labels(X))
            options.set_row_weights(weights, x.shape[0])
            if (
                self.n_components is None
                and self.feature_weight is None
                and self.missing == "error"
            ):
                options.set_components(_components_if_repeated(weights, x.shape[1]), None)
        return x, options

    def _known_components(self, x: Matrix, weighted: bool) -> int | None:
        """k, if it does not depend on the data's values, weights or gaps."""
        if isinstance(self.n_components, Integral):
            return int(self.n_components) if int(self.n_components) <= min(x.shape) else None
        whole = not weighted and self.feature_weight is None and self.missing == "error"
        return min(x.shape) if self.n_components is None and whole else None

    def _transform(
        self,
        model: Model,
        x: Matrix,
        n_components: int | None = None,
        whiten: bool | None = None,
        n_threads: int | None = None,
        out: Floats | None = None,
    ) -> Floats:
        choices = self._choices(n_components, whiten, n_threads)
        if n_components is None and out is None and type(x) is np.ndarray and len(x) == 1:
            return model.score_row(x, *choices[1:])
        scores = as_output(out, (x.shape[0], model.leading(n_components)), x)
        with self._while_filling(x, model.fills_gaps):
            lib.prinax_transform(model.handle, input_view(x), output_view(scores), *choices)
        return scores

    def _choices(
        self, n_components: int | None, whiten: bool | None, n_threads: int | None
    ) -> tuple[int, int, int]:
        """The last arguments of prinax_transform and of its inverse."""
        whitens = arguments.flag("whiten", self.whiten if whiten is None else whiten)
        whitening = Whitening.YES if whitens else Whitening.NO
        return arguments.components(n_components), whitening, self._threads(n_threads)


def _components_if_repeated(weights: arguments.Vector, columns: int) -> int | None:
    """The default k of the rows repeated, which scikit-learn expects of whole-number weights.

    It only adds null components, so None, the library's default, stands if they would be large.
    """
    repeated = np.minimum(weights.sum(), columns)
    adds_a_few = np.count_nonzero(weights) < repeated <= _MOST_PADDED_ELEMENTS / max(1, columns)
    return int(repeated) if adds_a_few and np.array_equal(weights, weights.round()) else None
