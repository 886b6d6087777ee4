"""The estimator's methods that judge rows and components. docs/statistics.md has the formulas."""

from ctypes import byref, c_double
from typing import Any, NamedTuple

import numpy as np

from prinax import _arguments as arguments
from prinax._header import Share
from prinax._inputs import Data
from prinax._labelling import Labelling
from prinax._library import lib
from prinax._types import Floats
from prinax._views import as_output, input_view, output_view


class Diagnosis(NamedTuple):
    """For each row: its scores, Hotelling's T-squared and the residual Q."""

    scores: Floats
    t2: Floats
    q: Floats


class Diagnostics(Labelling):
    """In each method, `n_components` is the number of leading components to use."""

    def diagnose(self, X: Data, n_components: int | None = None) -> Diagnosis:
        """Return the scores, T-squared and Q of the rows of X, from one pass over them."""
        width = self._model_whitening_as_set("diagnose").leading(n_components)
        scores, t2, q = self._diagnose(X, n_components, scores=width, t2=1, q=1)
        by_row = self._by_row(X, t2.ravel(), "t2"), self._by_row(X, q.ravel(), "q")
        return Diagnosis(self._by_row_and_component(X, scores), *by_row)

    def hotelling_t2(self, X: Data, n_components: int | None = None) -> Floats:
        """Return each row's T-squared: the sum of its squared scores over their variances."""
        return self._by_row(X, self._diagnose(X, n_components, t2=1)[0].ravel(), "t2")

    def q_residuals(self, X: Data, n_components: int | None = None) -> Floats:
        """Return each row's Q: its squared distance from the axes' span, once scaled."""
        return self._by_row(X, self._diagnose(X, n_components, q=1)[0].ravel(), "q")

    def t2_limit(
        self, confidence: float = 0.95, n_components: int | None = None, *, fitted: bool = False
    ) -> float:
        """Return the T-squared that a normal row stays below with this probability.

        The row is a new one or, if `fitted`, one that was in the fit.
        """
        fitted = arguments.flag("fitted", fitted)
        compute = lib.prinax_model_fitted_t2_limit if fitted else lib.prinax_model_t2_limit
        return self._limit(compute, confidence, n_components)

    def q_limit(
        self, confidence: float = 0.95, n_components: int | None = None, *, fitted: bool = False
    ) -> float:
        """Return the Q that a normal row stays below with this probability.

        The row is a new one or, if `fitted`, one that was in the fit.
        """
        fitted = arguments.flag("fitted", fitted)
        compute = lib.prinax_model_fitted_q_limit if fitted else lib.prinax_model_q_limit
        return self._limit(compute, confidence, n_components)

    def t2_contributions(self, X: Data, n_components: int | None = None) -> Floats:
        """Return each column's part of each row's T-squared."""
        shares = self._shares(Share.T2, X, n_components, self.n_features_in_)
        return self._by_row_and_column(X, shares)

    def q_contributions(self, X: Data, n_components: int | None = None) -> Floats:
        """Return each column's part of each row's Q."""
        shares = self._shares(Share.Q, X, n_components, self.n_features_in_)
        return self._by_row_and_column(X, shares)

    def cos2(self, X: Data, n_components: int | None = None) -> Floats:
        """Return the share of each row's squared length that each component holds."""
        shares = self._shares(Share.COS2, X, n_components, self._model.leading(n_components))
        return self._by_row_and_component(X, shares)

    def row_contributions(self, X: Data, n_components: int | None = None) -> Floats:
        """Return the share of each component's variance that each row gives, at weight 1."""
        shares = self._shares(Share.ROWS, X, n_components, self._model.leading(n_components))
        return self._by_row_and_component(X, shares)

    def variance_errors(self, n_samples: float | None = None) -> Floats:
        """Return North's sampling error of each variance, for this many independent rows.

        None takes the rows fitted.
        """
        samples = 0 if n_samples is None else arguments.number("n_samples", n_samples)
        if n_samples == 0:
            arguments.refuse("n_samples", n_samples, "None or positive")
        model = self._model
        errors = np.empty(model.components)
        lib.prinax_model_variance_errors(model.handle, samples, errors.ctypes)
        return errors.astype(model.dtype, copy=False)

    def _diagnose(self, X: Data, n_components: int | None, **widths: int) -> list[Floats]:
        """The outputs that are named, among scores, t2 and q."""
        model, x = self._model, self._rows(X)
        choices = arguments.components(n_components), self._threads()
        results = {name: as_output(None, (x.shape[0], width), x) for name, width in widths.items()}
        views = [
            output_view(results[name]) if name in results else None for name in Diagnosis._fields
        ]
        with self._while_filling(x, model.fills_gaps):
            lib.prinax_diagnose(model.handle, input_view(x), *views, *choices)
        return list(results.values())

    def _limit(self, compute: Any, confidence: float, n_components: int | None) -> float:
        limit = c_double()
        choices = arguments.number("confidence", confidence), arguments.components(n_components)
        compute(self._model.handle, *choices, byref(limit))
        return limit.value

    def _shares(self, share: int, X: Data, n_components: int | None, width: int) -> Floats:
        model, x = self._model, self._rows(X)
        choices = arguments.components(n_components), self._threads()
        shares = as_output(None, (x.shape[0], width), x)
        with self._while_filling(x, model.fills_gaps):
            lib.prinax_contributions(
                model.handle, input_view(x), share, output_view(shares), *choices
            )
        return shares
