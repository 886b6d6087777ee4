"""The labels of data frames: those that come in with a Series, and those that go out on results."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import filterfalse
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from prinax._types import Floats


def is_pandas(data: object) -> bool:
    """The class is asked, since a frame would search its columns for the name."""
    return hasattr(type(data), "iloc") and hasattr(type(data), "to_numpy")


def is_frame(data: Any) -> bool:
    """Of pandas or polars."""
    return data.ndim == 2 if is_pandas(data) else hasattr(type(data), "iter_columns")


def columns_in(frame: Any) -> Iterator[Any]:
    return (column for _, column in frame.items()) if is_pandas(frame) else frame.iter_columns()


def column_names(data: Any) -> list[str] | None:
    """Those of a frame whose columns all have strings for labels."""
    if not is_frame(data):
        return None
    labels = data.columns.tolist() if is_pandas(data) else data.columns
    return labels if set(map(type, labels)) == {str} else None


def row_labels(data: Any) -> Any:
    """The index of a frame of pandas; None for anything else."""
    return data.index if is_pandas(data) else None


def column_labels(data: Any) -> Any:
    return data.columns if is_frame(data) else None


def aligned(name: str, value: Any, labels: Any) -> Any:
    """A Series' values for these labels, in their order. Any other value is returned as it is."""
    if labels is None or not is_pandas(value):
        return value
    pandas = import_module("pandas")
    index, wanted = value.index, pandas.Index(labels)
    if index.equals(wanted):
        return value
    if not index.is_unique:
        fault = f"has the label {index[index.duplicated()].tolist()[0]!r} more than once"
    elif ((positions := index.get_indexer(wanted)) >= 0).all():
        return value.iloc[positions]
    elif index.equals(pandas.RangeIndex(len(wanted))):  # it was given no labels
        return value
    else:
        fault = f"lacks X's label {wanted[positions < 0].tolist()[0]!r}"
    raise ValueError(f"{name} is a Series that {fault}: to go by position, pass its to_numpy()")


def as_table(library: str, values: Floats, columns: Iterable[object], index: Any) -> Floats:
    """A frame of "pandas" or of "polars", which has no index."""
    frame = import_module(library).DataFrame
    if library == "polars":
        return cast(Floats, frame(values, [str(column) for column in columns], orient="row"))
    return cast(Floats, frame(values, index, columns, copy=False))


def as_series(library: str, values: NDArray[Any], name: str, index: Any) -> Floats:
    series = import_module(library).Series
    if library == "polars":
        return cast(Floats, series(name, values))
    return cast(Floats, series(values, index, name=name, copy=False))


def require_numbers(name: str, frame: Any) -> None:
    """Names the first column of a frame that holds text, dates or the like."""
    for position, column in enumerate(columns_in(frame)):
        values = np.asarray(column.dropna() if is_pandas(frame) else column.drop_nulls())
        if values.dtype.kind in "biufc":
            continue
        if (text := next(filterfalse(_is_number, map(str, values)), None)) is not None:
            error = ValueError(
                f"could not convert column {column.name!r} of {name} to numbers, since it holds "
                f"{text[:40]!r}: leave that column out, or encode it"
            )
            vars(error).update(reason="other", argument=name.lower(), row=None, column=position)
            raise error from None


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return text in ("True", "False")
    return True
