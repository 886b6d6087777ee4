"""The estimator's ways to get a model without the data: from a matrix, its parts or a file."""

from __future__ import annotations

from ctypes import byref
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from prinax import _arguments as arguments
from prinax._fitted import Fitted, names_of
from prinax._handles import ModelHandle
from prinax._inputs import as_array
from prinax._labels import aligned, column_labels
from prinax._library import lib
from prinax._model import Model
from prinax._recovery import parameters_of
from prinax._views import input_view

if TYPE_CHECKING:
    from typing_extensions import Self


class Building(Fitted):
    def fit_covariance(
        self, covariance: ArrayLike, n_samples: int, *, mean: ArrayLike | None = None
    ) -> Self:
        """Fit from the p x p covariance or correlation matrix of `n_samples` rows.

        Its divisor was n_samples - ddof. `mean` has the columns' means; None is zeros.
        """
        matrix, handle = as_array("covariance", covariance), ModelHandle()
        labels = column_labels(covariance)
        lib.prinax_fit_covariance(
            input_view(matrix),
            _per_column("mean", mean, matrix.shape[1], labels),
            arguments.count("n_samples", n_samples, 64),
            self._options(matrix.shape, names_of(covariance), labels),
            byref(handle),
        )
        self._state = Model(handle)
        return self

    @classmethod
    def from_parts(
        cls,
        components: ArrayLike,
        explained_variance: ArrayLike,
        n_samples: int,
        *,
        mean: ArrayLike | None = None,
        scale: ArrayLike | None = None,
        total_variance: float | None = None,
        **parameters: Any,
    ) -> Self:
        """Return a fitted estimator for a PCA of `n_samples` rows that was computed elsewhere.

        `components` are k x p orthonormal axes, and `explained_variance` their variances, falling.
        None means zeros for `mean`, ones for `scale`, and the variances' sum for `total_variance`.
        The other parameters are the constructor's.
        """
        if fixed := parameters.keys() & {"n_components", "center"}:
            raise TypeError(f"from_parts takes no {fixed.pop()}: the parts decide it")
        axes, handle = as_array("components", components), ModelHandle()
        (k, p), labels = axes.shape, column_labels(components)
        estimator = cls(**parameters)
        lib.prinax_model_create(
            input_view(axes),
            arguments.sized_vector("explained_variance", explained_variance, k).ctypes,
            0 if total_variance is None else arguments.number("total_variance", total_variance),
            _per_column("mean", mean, p, labels),
            _per_column("scale", scale, p, labels),
            arguments.count("n_samples", n_samples, 64),
            estimator._options(axes.shape, names_of(components), labels),
            byref(handle),
        )
        return estimator._holding(Model(handle))

    def save(self, path: arguments.Path) -> None:
        """Replace the file atomically with the model, in the format that every binding reads."""
        self._model_whitening_as_set("save").handle.save(path)

    @classmethod
    def load(cls, path: arguments.Path) -> Self:
        """Return a fitted estimator, with its column names, from a file that `save` wrote."""
        return cls()._holding(Model(ModelHandle.load(path)))

    def _holding(self, model: Model) -> Self:
        self.set_params(**parameters_of(model))
        self._state = model
        return self


def _per_column(name: str, value: ArrayLike | None, columns: int, labels: Any) -> object:
    value = aligned(name, value, labels)
    return None if value is None else arguments.sized_vector(name, value, columns).ctypes
