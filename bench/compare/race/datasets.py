"""The race's data: seeded recipes, each generated once and kept in a cache folder."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Literal

import numpy as np
import scipy.fft
import scipy.sparse
from numpy.typing import NDArray

Array = NDArray[Any]
Matrix = Any  # an Array, or a SciPy CSR array
Order = Literal["C", "F"]

BLOCK_ELEMENTS = 1 << 21  # bounds the temporaries of a pass over the data

# The standard deviations along m random axes.
SPECTRA: dict[str, Callable[[int], Array]] = {
    "decaying": lambda m: np.arange(1, m + 1) ** -0.5,
    "flat": np.ones,
    "steep": lambda m: np.geomspace(1, 1e-4, m),
    "ill-conditioned": lambda m: np.geomspace(1, 1e-10, m),
}

# A typical column's mean and standard deviation, in counts.
INTEGER_LEVELS = {"uint8": (128, 25), "int16": (4000, 600)}

ODD_COLUMN_SPACING = 16  # one column in this many is made constant or collinear
CLUSTERS = 64
MARKER_SHARE = 0.3  # of a sparse row's entries fall in its cluster's own columns


@dataclass(frozen=True)
class Dataset:
    """The recipe of an n x p matrix."""

    n: int
    p: int
    dtype: str = "float64"
    spectrum: str = "decaying"
    odd_columns: str = ""  # "constant" or "collinear"
    row_entries: int = 0  # if not 0, the data are sparse counts

    @property
    def sparse(self) -> bool:
        return self.row_entries > 0

    @property
    def key(self) -> str:
        """Names the cache's files."""
        kind = f"counts{self.row_entries}" if self.sparse else self.spectrum
        return "-".join(filter(None, [f"{self.n}x{self.p}", self.dtype, kind, self.odd_columns]))


def row_blocks(n: int, p: int, least_rows: int = 1) -> list[slice]:
    step = max(least_rows, BLOCK_ELEMENTS // p)
    return [slice(first, min(n, first + step)) for first in range(0, n, step)]


def generate_dense(data: Dataset, rng: np.random.Generator) -> Array:
    m = min(data.n, data.p)
    deviations = SPECTRA[data.spectrum](m)
    level, spread = INTEGER_LEVELS.get(data.dtype, (0, 1))
    deviations *= spread * np.sqrt(data.p) / np.linalg.norm(deviations)
    # Means as large as the spread: larger ones would put most peers out of the race.
    means = level + spread * rng.uniform(-1.5, 1.5, data.p)
    signs = rng.choice([-1.0, 1.0], data.p)
    x = np.empty((data.n, data.p), data.dtype)
    for rows in row_blocks(data.n, data.p):
        scores = rng.standard_normal((rows.stop - rows.start, m)) * deviations
        # Two cosine transforms with random signs between them: a random rotation in p log p.
        mixed = scipy.fft.dct(scores, n=data.p, norm="ortho") * signs
        block = scipy.fft.dct(mixed, norm="ortho", overwrite_x=True) + means
        if x.dtype.kind != "f":
            block = block.round().clip(np.iinfo(x.dtype).min, np.iinfo(x.dtype).max)
        x[rows] = block
    odd = np.arange(2, data.p, ODD_COLUMN_SPACING)
    if data.odd_columns == "constant":
        x[:, odd] = means[odd]
    elif data.odd_columns == "collinear":
        x[:, odd] = x[:, odd - 1] + x[:, odd - 2]
    return x


def generate_counts(data: Dataset, rng: np.random.Generator) -> Matrix:
    """Rows in clusters of unequal size, each of which favours a few columns of its own."""
    sizes = np.arange(1, CLUSTERS + 1) ** -0.7
    markers = rng.integers(data.p, size=(CLUSTERS, data.row_entries), dtype=np.int32)
    own = round(MARKER_SHARE * data.row_entries)
    blocks = []
    for rows in row_blocks(data.n, data.row_entries):
        count = rows.stop - rows.start
        clusters = rng.choice(CLUSTERS, (count, 1), p=sizes / sizes.sum())
        marked = markers[clusters, rng.integers(data.row_entries, size=(count, own))]
        background = data.p * rng.random((count, data.row_entries - own)) ** 1.3
        columns = np.hstack([marked, background.astype(np.int32)]).ravel()
        values = (1 + rng.poisson(0.5, columns.size)).astype(data.dtype)
        starts = np.arange(count + 1, dtype=np.int32) * data.row_entries
        blocks.append(scipy.sparse.csr_array((values, columns, starts), shape=(count, data.p)))
        blocks[-1].sum_duplicates()
    return scipy.sparse.vstack(blocks, format="csr")


def write_once(path: Path, write: Callable[[BinaryIO], None]) -> Path:
    """An interrupted run leaves nothing that a later one would take for finished."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            write(file)
        partial.replace(path)
    return path


def locate(data: Dataset, cache: Path) -> Path:
    """The file that holds the data, generated if need be."""
    rng = np.random.default_rng([data.n, data.p])
    if data.sparse:
        return write_once(
            cache / f"{data.key}.npz",
            lambda file: scipy.sparse.save_npz(file, generate_counts(data, rng), compressed=False),
        )
    return write_once(
        cache / f"{data.key}.npy", lambda file: np.save(file, generate_dense(data, rng))
    )


def load(data: Dataset, cache: Path, order: Order = "C") -> Matrix:
    """Reads the data into ordinary memory. Fortran order makes sparse data CSC."""
    if data.sparse:
        x = scipy.sparse.load_npz(locate(data, cache))
        return x.tocsc() if order == "F" else x
    x = np.load(locate(data, cache))
    return np.asarray(x, order=order)
