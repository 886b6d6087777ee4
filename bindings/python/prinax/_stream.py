"""A prinax_stream, and the model last solved from it."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref
from operator import is_
from threading import RLock

from prinax import _arguments as arguments
from prinax._handles import ModelHandle, StreamHandle
from prinax._inputs import Matrix
from prinax._library import lib
from prinax._model import Model, Names
from prinax._options import Options
from prinax._views import input_view


class Stream:
    """Calls release the GIL and change the handle, so threads take turns.

    The lock is re-entrant, so that a signal handler can save the stream.
    """

    def __init__(self, source: StreamHandle | bytes, column_names: Names | None) -> None:
        handle = StreamHandle.from_bytes(source) if isinstance(source, bytes) else source
        self.columns: int = lib.prinax_stream_columns(handle)
        self.max_rank: int | None = lib.prinax_stream_max_rank(handle) or None
        self.column_names = column_names
        self._handle = handle
        self._lock = RLock()
        self._solved: tuple[tuple[object, ...], Model] | None = None

    @classmethod
    def create(cls, columns: int, options: Options, column_names: Names | None) -> Stream:
        handle = StreamHandle()
        lib.prinax_stream_create(columns, options, byref(handle))
        return cls(handle, column_names)

    @classmethod
    def from_bytes(cls, saved: bytes, column_names: Names | None) -> Stream:
        """The pickles of release 0.1.0 call this."""
        return cls(saved, column_names)

    @property
    def rows(self) -> int:
        with self._lock:
            return int(lib.prinax_stream_rows(self._handle))

    def push(self, x: Matrix, weights: arguments.Vector | None, threads: int) -> None:
        with self._lock:
            self._solved = None
            lib.prinax_stream_push(self._handle, input_view(x), arguments.pointer(weights), threads)

    def merge(self, other: Stream, threads: int) -> None:
        # Taking the locks in one order keeps opposite merges from waiting for each other.
        first, second = sorted((self, other), key=id)
        with first._lock, second._lock:
            self._solved = None
            lib.prinax_stream_merge(self._handle, other._handle, threads)

    def model(self, parameters: tuple[object, ...], options: Callable[[], Options]) -> Model:
        """Solves, unless the rows and the parameters behind the options are those of last time."""
        with self._lock:
            if self._solved is None or not all(map(is_, parameters, self._solved[0])):
                handle = ModelHandle()
                lib.prinax_stream_solve(self._handle, options(), byref(handle))
                self._solved = parameters, Model(handle)
            return self._solved[1]

    def save(self, path: arguments.Path) -> None:
        with self._lock:
            self._handle.save(path)

    def __reduce__(self) -> tuple[type[Stream], tuple[bytes, Names | None]]:
        with self._lock:
            if self._solved:
                self._solved[1].arrays.require_unedited()
            return Stream, (self._handle.to_bytes(), self.column_names)
