"""The exact answers, from NumPy and SciPy in float64. Nothing here uses prinax."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.linalg
import scipy.sparse
import scipy.sparse.linalg

from .datasets import Array, Dataset, Matrix, load, row_blocks, write_once

# Eigenvalues of a float64 Gram matrix above this share of the largest are right to about 1e-11.
GRAM_RANGE = 1e-4
LARGEST_DENSE_EIGENPROBLEM = 2500  # beyond it, a few eigenvalues are quicker by Lanczos


class Centred:
    """Data less their column means. Dense data are centred twice, which leaves only rounding."""

    def __init__(self, x: Matrix) -> None:
        self.x = x
        self.n, self.p = x.shape
        self.sparse = scipy.sparse.issparse(x)
        self.origin = np.asarray(x.sum(axis=0, dtype=np.float64)) / self.n
        self.offset = np.zeros(self.p)
        if not self.sparse and self.n < self.p:
            self.offset = np.hstack([slab.mean(axis=0) for _, slab in self.slabs()])
        elif not self.sparse:
            self.offset = np.sum([block.sum(axis=0) for block in self.blocks()], axis=0) / self.n

    def rows(self, rows: slice) -> Array:
        block: Array = self.x[rows] - self.origin
        block -= self.offset
        return block

    def blocks(self) -> Iterator[Array]:
        return (self.rows(rows) for rows in row_blocks(self.n, self.p, least_rows=2 * self.p))

    def slabs(self) -> Iterator[tuple[slice, Array]]:
        """Some whole columns at a time, for wide data."""
        for columns in row_blocks(self.p, self.n, least_rows=2 * self.n):
            slab = self.x[:, columns] - self.origin[columns]
            slab -= self.offset[columns]
            yield columns, slab

    def apply(self, v: Array) -> tuple[Array, Array]:
        """The norms of the columns of X V, and X'X V."""
        if self.sparse:
            scores = self.x @ v
            scores -= self.origin @ v
            product = self.x.T @ scores - np.outer(self.origin, scores.sum(axis=0))
            return np.linalg.norm(scores, axis=0), product
        if self.n < self.p:
            scores = sum(slab @ v[columns] for columns, slab in self.slabs())
            product = np.vstack([slab.T @ scores for _, slab in self.slabs()])
            return np.linalg.norm(scores, axis=0), product
        squares, product = np.zeros(v.shape[1]), np.zeros(v.shape)
        for block in self.blocks():
            scores = block @ v
            squares += np.einsum("ij,ij->j", scores, scores)
            product += block.T @ scores
        return np.sqrt(squares), product

    def gram(self) -> Array:
        """The smaller of X'X and XX'."""
        if self.n < self.p:
            return np.asarray(sum(slab @ slab.T for _, slab in self.slabs()))
        return np.asarray(sum(block.T @ block for block in self.blocks()))

    def factor(self) -> Array:
        """A triangle with the singular values of X, by Householder QR."""
        if self.n < self.p:
            return np.asarray(np.linalg.qr(self.rows(slice(None)).T, mode="r"))
        triangles = [np.linalg.qr(block, mode="r") for block in self.blocks()]
        return np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))


def lanczos(operator: Matrix, k: int) -> Array:
    start = np.random.default_rng(0).standard_normal(operator.shape[0])
    values = scipy.sparse.linalg.eigsh(operator, k, v0=start, tol=1e-12, return_eigenvectors=False)
    return np.sort(values)[::-1]


def singular_values(x: Centred, k: int) -> Array:
    if x.sparse:
        operator = scipy.sparse.linalg.LinearOperator(
            (x.p, x.p), lambda v: x.apply(v.reshape(-1, 1))[1], dtype=np.float64
        )
        return np.asarray(np.sqrt(lanczos(operator, k)))
    m = min(x.n, x.p)
    if m > LARGEST_DENSE_EIGENPROBLEM and 10 * k < m:
        squares = lanczos(x.gram(), k)
    else:
        squares = scipy.linalg.eigvalsh(x.gram())[::-1][:k]
    if squares[-1] > GRAM_RANGE * squares[0]:
        return np.asarray(np.sqrt(squares))
    return np.asarray(scipy.linalg.svdvals(x.factor())[:k])


@dataclass(frozen=True)
class Exact:
    singular_values: Array
    largest_mean: float


def exact_answer(data: Dataset, k: int, cache: Path) -> Exact:
    def solve() -> dict[str, Matrix]:
        x = Centred(load(data, cache))
        return {"singular_values": singular_values(x, k), "largest_mean": abs(x.origin).max()}

    path = write_once(cache / f"{data.key}-exact{k}.npz", lambda file: np.savez(file, **solve()))
    with np.load(path) as saved:
        return Exact(saved["singular_values"], float(saved["largest_mean"]))
