"""Progress and Ctrl-C in the long calls on a model, which take no options."""

from collections.abc import Iterator
from contextlib import contextmanager

from prinax._library import lib
from prinax._options import Progress, progress_callback


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    """Within this, calls on a model report to `progress`, and raise what it or a signal raises."""
    callback = progress_callback(progress)
    if callback is None:
        yield
        return
    try:
        lib.prinax_set_progress(callback.pointer, None)
        yield
    except RuntimeError:
        callback.raise_failure()
        raise
    finally:
        lib.prinax_set_progress(None, None)
