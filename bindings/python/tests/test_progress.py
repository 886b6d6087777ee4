import ctypes
import signal

import numpy as np
import pytest
from cases import SCORES, B, assert_close, decaying

from prinax import PCA, covariance
from prinax._callback import Callback


@pytest.fixture
def handle():
    """Sets the handler of SIGPROF, which the process's own CPU time can trigger."""
    earlier = signal.getsignal(signal.SIGPROF)
    yield lambda handler: signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, earlier)


def test_progress_counts_the_passes_and_changes_no_result():
    x, reports = decaying(30, 200), []
    pca = PCA(3, progress=lambda *report: reports.append(report) or True).fit(x)
    assert reports == sorted(reports)
    assert {number for number, _ in reports} == set(range(1, pca.n_passes_ + 1))
    assert all(0 <= done <= 1 for _, done in reports)
    np.testing.assert_array_equal(pca.components_, PCA(3).fit(x).components_)


def test_an_exception_cancels_the_fit_and_the_earlier_one_stays():
    def cancel(number, done):
        raise TimeoutError("enough")

    pca = PCA().fit(B).set_params(progress=cancel)
    for call in (pca.fit, pca.fit_transform, lambda x: covariance(x, progress=cancel)):
        with pytest.raises(TimeoutError, match="enough"):
            call(decaying(500, 9))
    assert_close(pca.transform(B), SCORES)


@pytest.mark.parametrize("progress", [None, lambda number, done: None])
def test_ctrl_c_stops_a_fit_that_would_take_days(progress, handle):
    endless = np.broadcast_to(np.arange(300.0), (10**11, 300))
    pca = PCA(progress=progress).fit(B)
    handle(signal.default_int_handler)
    signal.setitimer(signal.ITIMER_PROF, 0.1)
    with pytest.raises(KeyboardInterrupt):
        pca.fit(endless)
    assert_close(pca.transform(B), SCORES)


def test_ctrl_c_stops_varimax_and_the_filling_of_gaps(handle):
    x = np.random.default_rng(0).normal(size=(400, 2000))
    pca = PCA(300, missing="drop").fit(x)
    holed = np.broadcast_to(np.where(x[0] > 0, np.nan, x[1]), (3000, 2000))
    handle(signal.default_int_handler)
    for call in (pca.varimax, lambda: pca.transform(holed), lambda: pca.impute(holed)):
        signal.setitimer(signal.ITIMER_PROF, 0.05)
        with pytest.raises(KeyboardInterrupt) as caught:
            call()
        assert "cancelled" in str(caught.value.__context__)


def test_a_signal_that_is_pending_as_a_callback_starts_is_not_lost(handle):
    calls = []
    callback = Callback(lambda: calls.append("entered"))
    handle(signal.default_int_handler)
    # map runs both from C, so the interpreter first sees the signal inside the callback.
    steps = [ctypes.CDLL(None)["raise"], callback.pointer]
    assert list(map(type(callback.pointer).__call__, steps, [signal.SIGPROF.value, None])) == [0, 1]
    assert isinstance(callback.failure, KeyboardInterrupt)
    assert calls == []


def test_a_tiny_fit_pays_for_no_callback(monkeypatch):
    monkeypatch.setattr("prinax._options.Callback", None)
    assert_close(PCA().fit_transform(B), SCORES)
