"""The estimator's methods for rows that are seen once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from prinax import _arguments as arguments
from prinax._fitted import Fitted, names_of
from prinax._handles import StreamHandle
from prinax._inputs import Data, as_matrix
from prinax._labels import row_labels
from prinax._model import Model, Names, as_names
from prinax._stream import Stream

if TYPE_CHECKING:
    from typing_extensions import Self

Method = TypeVar("Method", bound=Callable[..., Any])


class NoStreamError(ValueError, AttributeError):
    """As an AttributeError it tells scikit-learn that the estimator now has no `partial_fit`."""


def _open_stream(estimator: Fitted, subject: str = "this estimator") -> Stream | None:
    """Its stream, or None before the first batch."""
    if isinstance(estimator._state, Model):
        raise NoStreamError(
            f"{subject} holds a finished model, which keeps too little of its rows to join them to "
            "others: give every batch to partial_fit, starting from a new or cloned estimator"
        )
    return estimator._state


def _unless_finished(method: Method) -> Method:
    """Like scikit-learn's available_if, but its error gives the reason and is a ValueError."""

    class Descriptor:
        def __get__(self, estimator: Fitted | None, _owner: type | None = None) -> object:
            if estimator is None:
                return method
            _open_stream(estimator)
            return MethodType(method, estimator)

    return cast(Method, Descriptor())


class Streaming(Fitted):
    """The solve waits until a result is asked for, and takes the parameters as they then are."""

    @_unless_finished
    def partial_fit(
        self, X: Data, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Add a batch of any number of rows; y is ignored. A rejected batch changes nothing.

        The result is that of `fit` on all the batches so far. It cannot follow `fit` or `load`.
        With `max_rank` it is so to within `variance_bound_`.
        """
        stream = _open_stream(self)
        x = self._rows(X) if stream else as_matrix(X)
        weights = None
        if sample_weight is not None:
            weights = arguments.weights("sample_weight", sample_weight, x.shape[0], row_labels(X))
        if stream:
            stream.push(x, weights, self._threads())
        else:
            stream = self._new_stream(x.shape[1], names_of(X))
            stream.push(x, weights, self._threads())
            self._adopt(stream)
        return self

    def merge(self, other: Streaming) -> Self:
        """Add the batches that another estimator has seen, which stays as it is."""
        if not isinstance(other, Streaming):
            raise TypeError(f"other is a {type(other).__name__}, but must be a prinax.PCA")
        ours, theirs = _open_stream(self), _open_stream(other, "the other estimator")
        if theirs and ours:
            _require_same_names(ours.column_names, theirs.column_names)
            ours.merge(theirs, self._threads())
        elif theirs:
            ours = self._new_stream(theirs.columns, theirs.column_names)
            ours.merge(theirs, self._threads())
            self._adopt(ours)
        return self

    def save_stream(self, path: arguments.Path) -> None:
        """Replace the file atomically with the open stream, as every binding reads it."""
        stream = _open_stream(self)
        if stream is None:
            raise ValueError("there is no stream to save: call partial_fit first")
        stream.save(path)

    @classmethod
    def load_stream(
        cls, path: arguments.Path, *, feature_names: Iterable[str] | None = None, **parameters: Any
    ) -> Self:
        """Return an estimator with these parameters, which resumes from `save_stream`'s file."""
        names = None if feature_names is None else as_names(feature_names)
        stream = Stream(StreamHandle.load(path), names)
        if names is not None and len(names) != stream.columns:
            raise ValueError(f"feature_names has {len(names)} names for {stream.columns} columns")
        parameters.setdefault("max_rank", stream.max_rank)
        estimator = cls(**parameters)
        estimator._state = stream
        return estimator

    @property
    def n_samples_seen_(self) -> int:
        """The same as `n_samples_`, without solving."""
        return self._learnt.rows

    def _new_stream(self, columns: int, names: Names | None) -> Stream:
        return Stream.create(columns, self._options((0, columns), names), names)

    def _adopt(self, stream: Stream) -> None:
        """Another thread may have opened a stream meanwhile, and neither must be lost."""
        first = self.__dict__.setdefault("_state", stream)
        if first is not stream:
            first.merge(stream, self._threads())


def _require_same_names(ours: Names | None, theirs: Names | None) -> None:
    if ours is not None and theirs is not None and not np.array_equal(ours, theirs):
        raise ValueError("the other estimator's feature names differ, or come in another order")
