"""A Python function as a C callback that loses no exception, not even KeyboardInterrupt.

Python runs a pending signal's handler as the next function is entered, before any `try` in it. In
a callback, ctypes would print what the handler raised, forget it, and return garbage to C. So no
function is entered: built-in code resumes a generator, which is already inside its `try`.
"""

import weakref
from collections.abc import Callable, Generator
from ctypes import CFUNCTYPE, c_int32, c_void_p
from typing import Any

Reply = Callable[[], int]
_GO_ON, _STOP = (0).__index__, (1).__index__


class Callback:
    """Gives C a `pointer` to int32_t f(void* context, argument_types...), which fails if `function`
    raises. The pointer lives as long as this does."""

    def __init__(self, function: Callable[..., object], *argument_types: Any) -> None:
        self.function = function
        self.failure: BaseException | None = None
        # Only the garbage collector frees a class, so ours must not keep the function's data alive.
        server = _serve(weakref.proxy(self))
        next(server)
        # ctypes makes a Call, whose built-in constructor keeps the arguments, and converts it to an
        # integer, which sends it to the generator and calls the reply.
        call = type("Call", (BaseException,), {"__index__": property(server.send)})
        self.pointer = CFUNCTYPE(c_int32, c_void_p, *argument_types)(call)

    def raise_failure(self) -> None:
        if self.failure is not None:
            raise self.failure


def _serve(callback: Callback) -> Generator[Reply, BaseException, None]:
    try:
        while True:
            _context, *arguments = (yield _GO_ON).args
            callback.function(*arguments)
    except GeneratorExit:
        return
    except BaseException as failure:
        callback.failure = failure
        yield _STOP
