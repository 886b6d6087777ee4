"""The library's models and streams as owned pointers, with their saved form."""

from __future__ import annotations

from ctypes import byref, c_void_p, create_string_buffer
from typing import TYPE_CHECKING, Any, ClassVar

from prinax import _arguments as arguments
from prinax._library import lib

if TYPE_CHECKING:
    from typing_extensions import Self


class _Handle(c_void_p):
    _free: ClassVar[Any]
    _save: ClassVar[Any]
    _load: ClassVar[Any]
    _saved_size: ClassVar[Any]
    _save_buffer: ClassVar[Any]
    _load_buffer: ClassVar[Any]

    def __del__(self) -> None:
        self._free(self)

    @classmethod
    def load(cls, path: arguments.Path) -> Self:
        handle = cls()
        cls._load(arguments.path(path), byref(handle))
        return handle

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        handle = cls()
        cls._load_buffer(saved, len(saved), byref(handle))
        return handle

    def save(self, path: arguments.Path) -> None:
        self._save(self, arguments.path(path))

    def to_bytes(self) -> bytes:
        buffer = create_string_buffer(self._saved_size(self))
        self._save_buffer(self, buffer, len(buffer))
        return buffer.raw


class ModelHandle(_Handle):
    _free = lib.prinax_model_free
    _save = lib.prinax_model_save
    _load = lib.prinax_model_load
    _saved_size = lib.prinax_model_saved_size
    _save_buffer = lib.prinax_model_save_buffer
    _load_buffer = lib.prinax_model_load_buffer


class StreamHandle(_Handle):
    _free = lib.prinax_stream_free
    _save = lib.prinax_stream_save
    _load = lib.prinax_stream_load
    _saved_size = lib.prinax_stream_saved_size
    _save_buffer = lib.prinax_stream_save_buffer
    _load_buffer = lib.prinax_stream_load_buffer
