"""The estimator's methods that describe its model to a reader."""

import numpy as np

from prinax import _arguments as arguments
from prinax._labelling import Labelling
from prinax._library import lib
from prinax._summary import Summary
from prinax._types import Floats
from prinax._views import output_view

_WRITERS = {
    "axes": lib.prinax_model_copy_axes,
    "data_axes": lib.prinax_model_data_axes,
    "correlations": lib.prinax_model_correlations,
}


class Reporting(Labelling):
    """In each method, `n_components` is the number of leading components to describe."""

    def summary(self, n_components: int | None = None) -> Summary:
        """Return the variance table and the leading loadings, to print or show in a notebook."""
        model, count = self._model, self._count(n_components)
        borrow = model.arrays.borrow
        return Summary(
            standard_deviation=np.sqrt(borrow(lib.prinax_model_variances, count)),
            proportion=borrow(lib.prinax_model_ratios, count),
            cumulative=borrow(lib.prinax_model_cumulative_ratios, count),
            loadings=borrow(lib.prinax_model_axes, count, model.columns).T,
            feature_names=self._feature_names(),
            variance_bound=lib.prinax_model_variance_bound(model.handle),
        )

    def loadings(self, n_components: int | None = None, *, kind: str = "axes") -> Floats:
        """Return a p x c table of the "axes", "data_axes" or "correlations".

        It is in the container that `set_output` chose, with the columns' names down its side.
        """
        arguments.choice("kind", kind, tuple(_WRITERS))
        model, count = self._model, self._count(n_components)
        values = np.empty((model.components, model.columns), model.dtype)
        _WRITERS[kind](model.handle, output_view(values))
        return self._labelled_loadings(values[:count].T)

    def _count(self, n_components: int | None) -> int:
        k = self._model.components
        if arguments.components(n_components) > k:
            raise ValueError(f"n_components is {n_components}, but the model has {k}")
        return self._model.leading(n_components)
