"""Each job's matrix. It is made afresh in memory, in less time than a disk would take."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

from pathlib import Path

import numpy as np
import scipy.fft

from race.datasets import Array

from .jobs import Job, patch_side


def synthetic(job: Job, rng: np.random.Generator) -> Array:
    """Independent values, mixed along the short side to give the job's variances on random axes."""
    m, long = job.m, max(job.n, job.p)
    deviations = np.sqrt(np.arange(1, m + 1) ** -job.decay + job.floor)
    deviations *= np.sqrt(m) / np.linalg.norm(deviations)
    # Two cosine transforms with random signs between them make a rotation.
    mixed = scipy.fft.dct(np.diag(deviations), norm="ortho") * rng.choice([-1, 1], m)
    mixing = scipy.fft.dct(mixed, norm="ortho").astype(np.float32)

    # Uniform values are the quickest to draw, and their mixtures are nearly normal.
    uniform = rng.random((long, m), np.float32)
    uniform -= 0.5
    tall = job.n >= job.p
    stored = uniform @ mixing if tall == (job.order == "C") else mixing.T @ uniform.T
    # The factor gives variance 1, and fills the low bits of a float64.
    x = np.multiply(stored if job.order == "C" else stored.T, 12**0.5, dtype=job.dtype)
    # Means as large as the spread: larger ones would put most peers out of the race.
    x += rng.uniform(-1.5, 1.5, job.p).astype(job.dtype)
    return np.asarray(x)


def patches(job: Job, rng: np.random.Generator) -> Array:
    """Squares cut at random from the two photographs that come with scikit-learn."""
    from sklearn.datasets import load_sample_images

    side = patch_side(job.p)
    photographs = np.stack(load_sample_images().images)
    windows = np.lib.stride_tricks.sliding_window_view(photographs, (side, side), axis=(1, 2))
    chosen = windows[tuple(rng.integers(size, size=job.n) for size in windows.shape[:3])]
    x = chosen.reshape(job.n, job.p).astype(job.dtype, order="F" if job.order == "F" else "C")
    x /= 255
    return np.asarray(x)


def read_file(file: Path) -> Array:
    """An .npy file, or the numeric columns without gaps of a delimited file with a header."""
    if file.suffix == ".npy":
        x = np.load(file)
    else:
        import pandas as pd

        with file.open(errors="replace") as lines:
            separator = "," if "," in lines.readline() else r"\s+"
        table = pd.read_csv(file, sep=separator).select_dtypes("number").dropna(axis=1)
        x = table.to_numpy(np.float64, copy=True)
    if not isinstance(x, np.ndarray) or x.ndim != 2 or x.dtype.kind not in "fiu":
        raise ValueError(f"{file} does not hold one two-dimensional array of real numbers")
    if x.shape[0] < 2 or x.shape[1] < 1:
        raise ValueError(f"{file} is {x.shape[0]} x {x.shape[1]}; a fit needs at least 2 x 1")
    if not np.isfinite(x).all():
        raise ValueError(f"{file} holds NaN or Inf")
    return x


def jobs_on(file: Path, k: int | None, first_number: int) -> list[Job]:
    """Without a k: all the components, and ten of them."""
    x = read_file(file)
    m, order = min(x.shape), "C" if x.flags.c_contiguous else "F"
    if k and k > m:
        raise ValueError(f"{file} has at most {m} components")
    counts = [k] if k else sorted({m, min(m, 10)})
    return [
        Job(number, "files", x.shape[0], x.shape[1], x.dtype.name, order, kept, file=file)
        for number, kept in enumerate(counts, first_number)
    ]


def matrix_of(job: Job) -> Array:
    if job.file:
        return read_file(job.file)
    make = patches if job.family == "patches" else synthetic
    return make(job, np.random.default_rng(job.seed))
