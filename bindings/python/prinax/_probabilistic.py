"""The estimator's methods that treat its model as a normal distribution."""

from typing import Any

import numpy as np

from prinax._fitted import Fitted
from prinax._inputs import Data
from prinax._library import lib
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view


class Probabilistic(Fitted):
    def get_covariance(self, *, n_threads: int | None = None) -> Floats:
        """Return the p x p covariance of the probabilistic PCA model, in the data's units."""
        return self._square(lib.prinax_model_covariance, n_threads)

    def get_precision(self, *, n_threads: int | None = None) -> Floats:
        """Return the inverse of `get_covariance()`. Raises ValueError if there is none."""
        return self._square(lib.prinax_model_precision, n_threads)

    def score_samples(self, X: Data, *, n_threads: int | None = None) -> Floats:
        """Return the log-likelihood of each row of X under the probabilistic PCA model."""
        x = self._rows(X)
        model, threads = self._model, self._threads(n_threads)
        column = as_output(None, (x.shape[0], 1), x)
        lib.prinax_log_likelihood(model.handle, input_view(x), output_view(column), threads)
        return column.ravel()

    def score(self, X: Data, y: object = None) -> float:
        """Return the mean log-likelihood of the rows of X; y is ignored."""
        log_likelihoods = self.score_samples(X)
        if log_likelihoods.size == 0:
            raise ValueError("X has no rows to average over")
        return float(log_likelihoods.mean(dtype=np.float64))

    def _square(self, write: Any, n_threads: int | None) -> Floats:
        model = self._model
        matrix = np.empty((model.columns, model.columns), model.dtype)
        write(model.handle, output_view(matrix), self._threads(n_threads))
        return matrix
