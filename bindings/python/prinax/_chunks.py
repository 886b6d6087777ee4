"""Arrays of dask, zarr or h5py, which compute or decompress a whole chunk to give part of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from prinax._reader import Reader, Sliceable, holds_whole_numbers

# Chunks that lie across the pass could make a band of the whole array. So the bands are held to
# this size, or to that of one chunk if more, and chunks are then read more than once.
_MOST_BYTES = 1 << 28


def reader_of(data: Sliceable) -> Reader:
    if len(data.shape) != 2:
        raise ValueError(f"X has shape {data.shape}, but must be 2-D")
    chunks = getattr(data, "chunks", None)
    if chunks and not holds_whole_numbers(data.dtype):
        return ChunkedReader(data, data.dtype, chunks)
    # A packed netCDF variable declares integers and returns floats, so ask for an element.
    sample = np.asanyarray(data[:1, :1])
    may_have_gaps = isinstance(sample, np.ma.MaskedArray)
    dtype = np.float64 if may_have_gaps and holds_whole_numbers(sample.dtype) else sample.dtype
    if chunks:
        return ChunkedReader(data, dtype, chunks)
    in_memory = isinstance(data, np.ndarray) and not isinstance(data, np.memmap)
    shape = data.shape[0], data.shape[1]
    return Reader(lambda *at: data[at], shape, dtype, resident=in_memory)


class ChunkedReader(Reader):
    """Reads bands of whole rows or columns whose edges are the chunks', and cuts blocks from them.

    A band is kept until a pass has gone beyond it, so the rows that a fit samples beforehand cost
    no more reads. For each dimension, `chunks` has a chunk's length or, as in dask, all of theirs.
    """

    def __init__(self, data: Sliceable, dtype: DTypeLike, chunks: Sequence[Any]) -> None:
        super().__init__(lambda *at: data[at], (data.shape[0], data.shape[1]), dtype)
        self._edges = [_edges_of(*dimension) for dimension in zip(chunks, self.shape, strict=True)]
        largest_chunk = prod(int(np.max(lengths)) for lengths in chunks)
        self._most_elements = max(_MOST_BYTES // self.dtype.itemsize, largest_chunk)
        self._bands: dict[range, NDArray[Any]] = {}  # by the lines that they hold
        self._axis, self._reached = 0, 0  # which way the last block ran, and where it ended

    def block(self, row: int, column: int, shape: tuple[int, int]) -> NDArray[Any]:
        axis = 0 if shape[1] == self.shape[1] else 1
        if axis != self._axis:
            self._axis, self._bands = axis, {}
        first = (row, column)[axis]
        in_a_pass, stop, parts = first == self._reached, first + shape[axis], []
        while first < stop:
            if in_a_pass:
                self._bands = {at: band for at, band in self._bands.items() if at.stop > first}
            lines = next((at for at in self._bands if first in at), None) or self._read(first, stop)
            cut = slice(first - lines.start, stop - lines.start)
            parts.append(self._bands[lines][cut] if axis == 0 else self._bands[lines][:, cut])
            first = lines.stop
            if first < stop:
                parts[-1] = parts[-1].copy()  # so that its band can be freed
        self._reached = stop
        return parts[0] if len(parts) == 1 else np.concatenate(parts, axis)

    def _read(self, first: int, stop: int) -> range:
        """Adds a band that holds line `first`, and those up to `stop` that no other band does."""
        edges, length = self._edges[self._axis], self.shape[1 - self._axis]
        most = self._most_elements // length
        start = edges[bisect_right(edges, first) - 1]
        end = min(edges[bisect_left(edges, stop)], self.shape[self._axis])
        if end - start > most:
            start, end = first, max(stop, min(end, first + most))
        lines = range(start, min([end, *(at.start for at in self._bands if at.start > first)]))
        if sum(map(len, self._bands)) + len(lines) > most:
            self._bands = {}
        if self._axis == 0:
            self._bands[lines] = super().block(start, 0, (len(lines), length))
        else:
            self._bands[lines] = super().block(0, start, (length, len(lines)))
        return lines


def _edges_of(lengths: Any, total: int) -> Sequence[int]:
    return [0, *accumulate(lengths)] if np.ndim(lengths) else range(0, total + lengths, lengths)
