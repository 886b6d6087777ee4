"""What an estimator has learnt, a model or an open stream, and the columns that it expects."""

from contextlib import AbstractContextManager, nullcontext

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import validate_data

from prinax._inputs import Compressed, Data, Matrix, as_matrix
from prinax._interruption import reporting_to
from prinax._labels import column_names
from prinax._model import Model, Names, as_names
from prinax._parameters import Parameters, model_parameters
from prinax._stream import Stream

# Fewer rows are filled too soon for Ctrl-C to matter, and are spared the cost of a callback.
_INTERRUPTIBLE_ROWS = 64
_SILENCE = nullcontext()


def names_of(X: Data) -> Names | None:
    if isinstance(X, np.ndarray):
        return None
    if names := column_names(X):
        return as_names(names)
    # scikit-learn records the names on an estimator; a spare one is used, since a fit that fails
    # must leave the caller's estimator unchanged.
    recorder = BaseEstimator()
    validate_data(recorder, X, skip_check_array=True)
    return as_names(recorder.feature_names_in_) if hasattr(recorder, "feature_names_in_") else None


class Fitted(Parameters):
    _state: Model | Stream | None = None

    def __sklearn_is_fitted__(self) -> bool:
        return self._state is not None

    @property
    def n_features_in_(self) -> int:
        """The number of columns, p."""
        return self._learnt.columns

    @property
    def feature_names_in_(self) -> Names:
        """The columns' names. The attribute exists only if the fitted data had names."""
        if self._learnt.column_names is None:
            raise AttributeError("feature_names_in_ is not set: the fitted data had no names")
        return self._learnt.column_names

    @property
    def _learnt(self) -> Model | Stream:
        if self._state is None:
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first")
        return self._state

    @property
    def _model(self) -> Model:
        """The model, to compute with."""
        model = self._solved
        model.arrays.require_unedited()
        return model

    @property
    def _solved(self) -> Model:
        """The model, to read from."""
        state = self._learnt
        if isinstance(state, Model):
            return state
        shape, names = (state.columns, state.columns), state.column_names
        try:
            return state.model(model_parameters(self), lambda: self._options(shape, names))
        except ValueError as error:
            # NotFittedError is both a ValueError and the AttributeError that hasattr and dir need.
            raise NotFittedError(f"the rows so far give no model: {error}") from error

    def _model_whitening_as_set(self, purpose: str) -> Model:
        if self._model.whitens != self.whiten:
            raise ValueError(
                f"whiten has changed since the fit: restore it, or fit again, to {purpose}"
            )
        return self._model

    def _rows(self, X: Data) -> Matrix:
        """X as a matrix, once its columns are known to be those of the fit."""
        state, x = self._learnt, as_matrix(X)
        if state.column_names is None:
            nameless = x is X or isinstance(X, np.ndarray) or isinstance(x, Compressed)
            expected = nameless and x.shape[1] == state.columns
        else:
            expected = column_names(X) == state.column_names.tolist()
        if not expected:
            validate_data(self, X, reset=False, skip_check_array=True)
        return x

    def _while_filling(self, x: Matrix, fills: bool) -> AbstractContextManager[None]:
        """The context for a call on these rows, which is long if it `fills` their gaps."""
        long = fills and x.shape[0] >= _INTERRUPTIBLE_ROWS
        return reporting_to(self.progress) if long else _SILENCE
