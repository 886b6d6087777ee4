"""Races the stream of bounded rank against IncrementalPCA, and watches its memory."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.decomposition import IncrementalPCA

import prinax

ROWS, COLUMNS, RANK, COMPONENTS, ROUNDS = 480, 130_000, 48, 10, 3
SPEED_TARGET, SINGLE_ROW_TARGET = 40, 1.3
LONG_RUN = 10_000


def snapshots(sizes: np.ndarray) -> np.ndarray:
    random = np.random.default_rng(0)
    amplitudes = random.normal(size=(ROWS, len(sizes))) * sizes
    return np.asarray(amplitudes @ random.normal(size=(len(sizes), COLUMNS)) + 3)


def ours() -> prinax.PCA:
    return prinax.PCA(COMPONENTS, max_rank=RANK)


def run(make: Callable[[], Any], x: np.ndarray, batch: int) -> tuple[float, Any]:
    """The seconds from opening to the variances, and the estimator."""
    start, pca = time.perf_counter(), make()
    for first in range(0, len(x), batch):
        pca.partial_fit(x[first : first + batch])
    np.asarray(pca.explained_variance_)
    return time.perf_counter() - start, pca


def race(title: str, x: np.ndarray) -> bool:
    """Prints a row of the table, and returns whether the bound held."""
    rounds = [[run(ours, x, batch)[0] for batch in (RANK, 1)] for _ in range(ROUNDS)]
    batches, singles = np.min(rounds, axis=0)
    pca = run(ours, x, RANK)[1]
    theirs = run(lambda: IncrementalPCA(RANK), x, RANK)[0]
    centred = x - x.mean(axis=0)
    exact = np.linalg.eigvalsh(centred @ centred.T)[::-1][:COMPONENTS] / (ROWS - 1)
    shortfall, rounding = exact - pca.explained_variance_, 1e-12 * exact[0]
    print(
        f"| {title} | {batches:.3f} s | {theirs:.2f} s | {theirs / batches:.1f} "
        f"| {singles / batches:.2f} | {np.abs(shortfall).max() / exact[-1]:.0e} "
        f"| {pca.variance_bound_ / exact[-1]:.0e} |",
        flush=True,
    )
    return bool(np.all((-rounding <= shortfall) & (shortfall <= pca.variance_bound_ + rounding)))


def resident_megabytes() -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text("ascii"))[0]) / 1e3


def watch_memory(x: np.ndarray) -> None:
    pca, start = ours(), resident_megabytes()
    print(f"\n3 r p doubles are {24 * RANK * COLUMNS / 1e6:.0f} MB.")
    for step in range(1, LONG_RUN + 1):
        pca.partial_fit(x[step % ROWS][np.newaxis])
        if step in (LONG_RUN // 100, LONG_RUN // 10, LONG_RUN):
            print(f"After {step:,} snapshots: {resident_megabytes() - start:.0f} MB")


def main() -> int:
    print(f"{ROWS} x {COLUMNS:,} float64, at rank {RANK}, in batches of {RANK}.")
    print(f"The last two columns are shares of variance {COMPONENTS}.\n")
    print(
        f"| variances | prinax | IncrementalPCA | speed (target {SPEED_TARGET}) "
        f"| single rows' time (target {SINGLE_ROW_TARGET}) | error | bound |\n{'|---' * 7}|"
    )
    j = np.arange(1, 201)
    held = race("as 2^-j, whose rows are regressed", snapshots(0.5 ** (j / 2)))
    x = snapshots(j ** (-11 / 18))
    held &= race("as j^(-11/9)", x)
    watch_memory(x)
    return 0 if held else 1


if __name__ == "__main__":
    raise SystemExit(main())
