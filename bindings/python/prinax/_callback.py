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
        # The class made below lives until the garbage collector runs. It reaches this object only
        # weakly, so that the function, and any data that the function holds, are freed at once.
        server = _serve(weakref.proxy(self))
        next(server)
        # ctypes calls this class as the callback, and BaseException's built-in constructor keeps
        # the arguments. ctypes then converts the instance to an integer by __index__: that property
        # sends the instance to the generator, whose reply is called for the result.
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
