"""One contender on one job, in a process of its own."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

import ctypes
import multiprocessing
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

from .contenders import Contender, Library
from .datasets import Array, Dataset, Matrix, Order, load
from .jobs import Job

TURN_SECONDS = 0.15  # a turn repeats the call until it has taken this long
SCORE_ROWS = 2000  # about this many rows of a transform are checked
SAMPLED_AXES = 8
WARM_UP_SHAPE = (1200, 160)  # large enough that every library starts its threads

# Processes are forked from a server that has imported scikit-learn and run nothing.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__])


@dataclass(frozen=True)
class Settings:
    cache: Path
    threads: int
    order: Order
    rounds: int


@dataclass(frozen=True)
class Answer:
    variances: Array
    axes: Array
    scores: Array | None  # of sampled_rows


class LaneError(Exception):
    """The contender raised an exception, or its process died."""


def sampled_rows(n: int) -> slice:
    return slice(0, n, max(1, n // SCORE_ROWS))


def sampled_axes(k: int) -> Array:
    """The first and the last, and some between them."""
    return np.unique(np.linspace(0, k - 1, SAMPLED_AXES).round().astype(int))


def status_bytes(field: str) -> int:
    words = Path("/proc/self/status").read_text().split()
    return 1024 * int(words[words.index(field) + 1])


def wait_until_idle() -> None:
    """Idle threads of OpenBLAS and OpenMP spin for up to 200 ms, which would slow the next lane."""
    interval = 0.01
    for _ in range(100):
        before = time.process_time()
        time.sleep(interval)
        if time.process_time() - before < interval / 10:
            return


class Runner:
    """The lane's own side. The race calls its methods by name."""

    def __init__(self, x: Matrix) -> None:
        self.x = x
        self.job: Job | None = None  # None for a plain fit of x
        self.scores: Array | None = None

    def start(self, contender: Contender, threads: int) -> str:
        self.library: Library = contender.load(threads)
        return self.library.describe()

    def load(self, job: Job, data: Dataset, settings: Settings) -> None:
        self.job = job
        self.x = load(data, settings.cache, settings.order)
        if job.transform:
            self.library.fit(self.x, job.k)
        elif job.batch_rows:
            starts = range(0, data.n, job.batch_rows)
            self.batches = [self.x[first : first + job.batch_rows] for first in starts]
            self.library.fit_batches(self.batches[:2], job.k)
        else:
            self.warm_up(job.k)

    def warm_up(self, k: float) -> None:
        """Pays for lazy imports and thread pools, which are no part of a fit that keeps k."""
        self.k = k
        sample = np.random.default_rng(0).integers(100, size=WARM_UP_SHAPE).astype(self.x.dtype)
        self.library.fit(
            scipy.sparse.csr_array(sample) if scipy.sparse.issparse(self.x) else sample, 2
        )

    def call(self) -> float:
        self.scores = None
        start = time.perf_counter()
        if self.job and self.job.transform:
            self.scores = self.library.transform(self.x)
        elif self.job and self.job.batch_rows:
            self.library.fit_batches(self.batches, self.job.k)
        else:
            self.library.fit(self.x, self.k)
        return time.perf_counter() - start

    def first_call(self) -> tuple[float, int]:
        """Its time, and how far it raised the resident set."""
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")
        before = status_bytes("VmRSS:")
        return self.call(), max(0, status_bytes("VmHWM:") - before)

    def answer(self) -> Answer:
        variances, axes = (np.array(part, np.float64) for part in self.library.answer())
        rows = sampled_rows(self.x.shape[0])
        return Answer(variances, axes, None if self.scores is None else self.scores[rows])

    def brief_answer(self, with_axes: bool) -> Answer:
        """All the variances, but only the sampled axes, or none: they can be as large as x."""
        variances, axes = self.library.answer()
        sample = axes[sampled_axes(len(axes)) if with_axes else []]
        wait_until_idle()
        return Answer(np.array(variances, np.float64), np.array(sample, np.float64), None)

    def turn(self) -> list[float]:
        times = [self.call()]
        while sum(times) < TURN_SECONDS and len(times) < 100:
            times.append(self.call())
        wait_until_idle()
        return times


def serve(connection: Connection, x: Matrix) -> None:
    warnings.simplefilter("ignore")
    runner = Runner(x)
    while True:
        try:
            method, arguments = connection.recv()
        except EOFError:
            return
        try:
            connection.send(method(runner, *arguments))
        except Exception as error:
            connection.send(LaneError(f"{type(error).__name__}: {error}".splitlines()[0]))


class Lane:
    """The race's side."""

    def __init__(self, x: Array | None = None) -> None:
        """Given the data, the lane is a fork of this process, and shares them."""
        self.connection, theirs = PROCESSES.Pipe()
        make = PROCESSES.Process if x is None else multiprocessing.get_context("fork").Process
        self.process = make(target=serve, args=(theirs, x), daemon=True)
        self.process.start()
        theirs.close()

    def ask(self, method: Callable[..., Any], *arguments: Any, limit: float | None = None) -> Any:
        """Runs a method of Runner in the lane. Raises TimeoutError after `limit` seconds."""
        try:
            self.connection.send((method, arguments))
            if not self.connection.poll(limit):
                raise TimeoutError
            reply = self.connection.recv()
        except (EOFError, ConnectionError):
            raise LaneError("its process died") from None
        if isinstance(reply, LaneError):
            raise reply
        return reply

    def close(self) -> None:
        if self.process.is_alive():
            self.process.kill()
        self.process.join()
        self.connection.close()
