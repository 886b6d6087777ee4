"""The estimator's results in the container that `set_output` chose, with their labels."""

from typing import Any, cast

from sklearn import get_config

from prinax._fitted import Fitted
from prinax._labels import as_series, as_table, column_labels, is_frame, row_labels
from prinax._model import Names, as_names
from prinax._types import Floats


class Labelling(Fitted):
    """A result for the rows of X is labelled only if X is a frame. Like `transform`'s, a
    result that may be labelled is annotated as the array that it is by default."""

    def _by_row(self, X: object, values: Floats, name: str) -> Floats:
        library = self._library_for(X)
        return as_series(library, values, name, row_labels(X)) if library else values

    def _by_row_and_column(self, X: object, values: Floats) -> Floats:
        library = self._library_for(X)
        return as_table(library, values, column_labels(X), row_labels(X)) if library else values

    def _by_row_and_component(self, X: object, values: Floats, prefix: str | None = None) -> Floats:
        if not (library := self._library_for(X)):
            return values
        return as_table(library, values, self._component_names(values, prefix), row_labels(X))

    def _labelled_loadings(self, values: Floats, prefix: str | None = None) -> Floats:
        if not (library := self._library()):
            return values
        names = self._feature_names()
        table: Any = as_table(library, values, self._component_names(values, prefix), names)
        if library == "polars":  # which has no index
            table.insert_column(0, as_series(library, names.astype(str), "feature", None))
        return cast(Floats, table)

    def _feature_names(self) -> Names:
        names = self._learnt.column_names
        return as_names(f"x{j}" for j in range(self.n_features_in_)) if names is None else names

    def _component_names(self, values: Floats, prefix: str | None) -> list[str]:
        """By default, those of `get_feature_names_out`."""
        return [f"{prefix or type(self).__name__.lower()}{j}" for j in range(values.shape[1])]

    def _library_for(self, X: object) -> str | None:
        return self._library() if is_frame(X) else None

    def _library(self) -> str | None:
        own = getattr(self, "_sklearn_output_config", {})
        library = own.get("transform") or get_config()["transform_output"]
        return library if library in ("pandas", "polars") else None
