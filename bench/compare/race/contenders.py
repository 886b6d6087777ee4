"""Each library's PCA behind one interface. A library loads only in its contender's process."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

import ctypes
import os
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import scipy.linalg
import scipy.sparse.linalg
import sklearn.decomposition

from .datasets import Array, Matrix
from .environment import blas_in, held_to_avx2, loaded_library
from .jobs import Job


class Library(ABC):
    """The constructor loads the library; `fit`, `fit_batches` and `transform` are what is timed.

    A k that is a float is the fraction of the variance to keep, which only some libraries take.
    """

    title: str
    model: Any

    def __init__(self, solver: str, threads: int) -> None:
        self.solver = solver
        self.threads = threads

    @abstractmethod
    def describe(self) -> str:
        """Its version and kernels."""

    @abstractmethod
    def fit(self, x: Matrix, k: float) -> None: ...

    def fit_batches(self, batches: list[Array], k: int) -> None:
        raise NotImplementedError(f"{self.title} takes no batches")

    def transform(self, x: Matrix) -> Array:
        return np.asarray(self.model.transform(x))

    def answer(self) -> tuple[Array, Array]:
        """The k variances and the k x p axes."""
        return self.model.explained_variance_, self.model.components_


def as_floats(x: Matrix) -> Matrix:
    """Peers need floats. float32 is their quickest, and enough for 1%."""
    return x if x.dtype in (np.float32, np.float64) else x.astype(np.float32)


class Prinax(Library):
    title = "prinax"

    def __init__(self, solver: str, threads: int) -> None:
        super().__init__(solver, threads)
        import prinax

        self.package = prinax

    def describe(self) -> str:
        kernels = self.package.kernel_set()
        return f"{self.package.__version__} ({kernels}), on {blas_in('/libopenblas')}"

    def fit(self, x: Matrix, k: float) -> None:
        self.model = self.package.PCA(k, svd_solver=self.solver, n_threads=self.threads).fit(x)

    def fit_batches(self, batches: list[Array], k: int) -> None:
        self.model = self.package.PCA(k, n_threads=self.threads)
        for batch in batches:
            self.model.partial_fit(batch)
        self.answer()  # the solve waits for this


class ScikitLearn(Library):
    title = "scikit-learn"

    def describe(self) -> str:
        return f"{version('scikit-learn')}, on {blas_in('numpy')}"

    def fit(self, x: Matrix, k: float) -> None:
        self.model = sklearn.decomposition.PCA(k, svd_solver=self.solver, random_state=0)
        self.model.fit(as_floats(x))

    def fit_batches(self, batches: list[Array], k: int) -> None:
        self.model = sklearn.decomposition.IncrementalPCA(k)
        for batch in batches:
            self.model.partial_fit(batch)


class OneDal(Library):
    title = "oneDAL"
    AVX2 = 4  # in daal::CpuType

    def __init__(self, solver: str, threads: int) -> None:
        super().__init__(solver, threads)
        import sklearnex.decomposition

        self.estimator = sklearnex.decomposition.PCA
        # Environment::getInstance()->setCpuId, oneDAL's way to restrict dispatch, has no binding.
        core = loaded_library("libonedal_core")
        instance = core._ZN4daal8services10interface111Environment11getInstanceEv
        instance.restype = ctypes.c_void_p
        if held_to_avx2():
            restrict = core._ZN4daal8services10interface111Environment8setCpuIdEi
            restrict(ctypes.c_void_p(instance()), self.AVX2)
        self.cpu = core._ZN4daal8services10interface111Environment8getCpuIdEi(
            ctypes.c_void_p(instance()), 0
        )

    def describe(self) -> str:
        kernels = {self.AVX2: "avx2", 6: "avx512"}.get(self.cpu, f"CPU type {self.cpu}")
        return f"scikit-learn-intelex {version('scikit-learn-intelex')} ({kernels}), on its own MKL"

    def fit(self, x: Matrix, k: float) -> None:
        self.model = self.estimator(k, svd_solver=self.solver, n_jobs=self.threads)
        self.model.fit(as_floats(x))


class Aocl(Library):
    title = "AOCL-DA"

    def __init__(self, solver: str, threads: int) -> None:
        super().__init__(solver, threads)
        import aoclda.factorization

        self.estimator = aoclda.factorization.PCA

    def describe(self) -> str:
        return f"{version('aoclda')}, on {blas_in('aoclda')}"

    def fit(self, x: Matrix, k: float) -> None:
        self.model = self.estimator(k, solver=self.solver).fit(as_floats(x))

    def answer(self) -> tuple[Array, Array]:
        return self.model.variance, self.model.principal_components


class Faiss(Library):
    """By default it fits a sample of 1,000 rows for each column."""

    title = "faiss"

    def __init__(self, solver: str, threads: int) -> None:
        super().__init__(solver, threads)
        # Its OpenBLAS is too old to find the AVX-512 of recent CPUs unaided.
        if "SkylakeX" in blas_in("numpy"):
            os.environ["OPENBLAS_CORETYPE"] = "SkylakeX"
        import faiss

        self.package = faiss

    def describe(self) -> str:
        kernels = self.package.SIMDConfig.get_level_name().lower()
        return f"{version('faiss-cpu')} ({kernels}), on {blas_in('faiss')}"

    def fit(self, x: Matrix, k: float) -> None:
        n, p = x.shape
        self.model = self.package.PCAMatrix(p, k)
        if self.solver == "all rows":
            self.model.max_points_per_d = n
        self.model.train(x)
        self.rows = min(n, self.model.max_points_per_d * p)

    def transform(self, x: Matrix) -> Array:
        return np.asarray(self.model.apply(x))

    def answer(self) -> tuple[Array, Array]:
        k = self.model.d_out
        squares = self.package.vector_to_array(self.model.eigenvalues)[:k]
        return squares / (self.rows - 1), self.package.vector_to_array(self.model.A).reshape(k, -1)


def product(a: Array, b: Array) -> Array:
    """a b with no copies, by SciPy's BLAS: NumPy's has other threads, which would fight with it."""
    gemm = scipy.linalg.get_blas_funcs("gemm", (a, b))
    flip_a, flip_b = not a.flags.c_contiguous, not b.flags.c_contiguous
    left, right = b if flip_b else b.T, a if flip_a else a.T
    return np.asarray(gemm(1, left, right, trans_a=flip_b, trans_b=flip_a).T)


class ByHand(Library):
    """Centre a copy, then syrk on the shorter side, then LAPACK's eigensolver.

    The solver names the driver, "evr" or "evd", and may ask for the arithmetic "in float64".
    """

    title = "by hand"

    def describe(self) -> str:
        return f"SciPy {version('scipy')}, on {blas_in('scipy.libs')}"

    def fit(self, x: Matrix, k: float) -> None:
        n, p = x.shape
        m = min(n, p)
        centred = x.astype(np.float64) if "float64" in self.solver else as_floats(x)
        gemv, syrk = scipy.linalg.get_blas_funcs(("gemv", "syrk"), (centred,))
        by_rows = centred.flags.c_contiguous
        stored = centred.T if by_rows else centred
        self.means = gemv(1 / n, stored, np.ones(n, centred.dtype), trans=not by_rows)
        centred = np.subtract(centred, self.means, out=None if centred is x else centred)
        gram = syrk(1, centred.T if by_rows else centred, trans=by_rows == (n < p), lower=True)
        subset = self.solver == "evr" or (self.solver == "auto" and 4 * k < m)
        driver = {"subset_by_index": (m - k, m - 1)} if subset else {"driver": "evd"}
        squares, vectors = scipy.linalg.eigh(gram, overwrite_a=True, check_finite=False, **driver)
        if isinstance(k, float):
            k = 1 + int(np.searchsorted(np.cumsum(squares[::-1]), k * squares.sum()))
        axes = np.ascontiguousarray(vectors.T[::-1][:k])
        if n < p:
            axes = product(axes, centred)
            axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        self.model = squares[::-1][:k] / (n - 1), axes

    def transform(self, x: Matrix) -> Array:
        axes = self.model[1]
        scores = product(as_floats(x), axes.T)
        scores -= product(self.means[None], axes.T)
        return scores

    def answer(self) -> tuple[Array, Array]:
        return self.model[0], self.model[1]


class Svds(ByHand):
    """SciPy's partial SVD of the data, centred implicitly."""

    title = "SciPy svds"

    def fit(self, x: Matrix, k: float) -> None:
        x = as_floats(x)
        self.means = means = np.asarray(x.mean(axis=0))
        centred = scipy.sparse.linalg.LinearOperator(
            x.shape,
            matvec=lambda v: x @ v - means @ v,
            matmat=lambda v: x @ v - means @ v,
            rmatvec=lambda u: x.T @ u - np.multiply.outer(means, u.sum(axis=0)),
            dtype=x.dtype,
        )
        # PROPACK does not restart, and gives up after 10 k steps unless it is allowed more.
        steps = min(*x.shape, 10 * k + 300) if self.solver == "propack" else None
        _, values, axes = scipy.sparse.linalg.svds(
            centred, k, solver=self.solver, maxiter=steps, return_singular_vectors="vh", rng=0
        )
        self.model = values[::-1] ** 2 / (x.shape[0] - 1), axes[::-1]


class Accumulation(ByHand):
    """Each batch's sums in NumPy, then its eigensolver.

    Batches are centred and joined by the update of Chan, Golub and LeVeque. The solver "raw sums"
    subtracts the means only at the end, which is quicker, and fails when they are large.
    """

    title = "NumPy accumulation"

    def describe(self) -> str:
        return f"NumPy {version('numpy')}, on {blas_in('numpy')}"

    def fit_batches(self, batches: list[Array], k: int) -> None:
        scatter = self.raw_sums(batches) if self.solver == "raw sums" else self.centred(batches)
        squares, vectors = np.linalg.eigh(scatter)
        self.model = squares[::-1][:k] / (sum(map(len, batches)) - 1), vectors.T[::-1][:k]

    @staticmethod
    def centred(batches: list[Array]) -> Array:
        p = batches[0].shape[1]
        n, means, scatter = 0, np.zeros(p), np.zeros((p, p))
        for batch in batches:
            batch_means, share = batch.mean(axis=0), len(batch) / (n + len(batch))
            centred, step = batch - batch_means, batch_means - means
            scatter += centred.T @ centred + np.outer(n * share * step, step)
            means += share * step
            n += len(batch)
        return scatter

    @staticmethod
    def raw_sums(batches: list[Array]) -> Array:
        p = batches[0].shape[1]
        sums, products = np.zeros(p), np.zeros((p, p))
        for batch in batches:
            sums += batch.sum(axis=0)
            products += batch.T @ batch
        return products - np.outer(sums, sums / sum(map(len, batches)))


@dataclass(frozen=True)
class Contender:
    library: type[Library]
    solver: str = "auto"
    package: Path | None = None  # a folder to import from first
    blas: Path | None = None  # a folder whose OpenBLAS takes the place of the one that was linked

    def load(self, threads: int) -> Library:
        if self.package:
            sys.path.insert(0, str(self.package))
        if self.blas:
            # The dynamic linker takes a loaded library for any later one of the same name.
            for name in ("libopenblas.so.0", "libblas.so.3", "liblapack.so.3"):
                ctypes.CDLL(str(self.blas / name))
        return self.library(self.solver, threads)

    @property
    def name(self) -> str:
        return self.library.title + ("" if self.solver == "auto" else f", {self.solver}")


LIBRARIES: list[type[Library]] = [
    Prinax,
    ScikitLearn,
    OneDal,
    Aocl,
    Faiss,
    ByHand,
    Svds,
    Accumulation,
]
FORCED_ROUTES = [Contender(Prinax, "covariance_eigh"), Contender(Prinax, "arpack")]

LARGEST_COVARIANCE = 10_000  # columns; wider data would spend gigabytes on the p x p matrix
KRYLOV_SHARE = 10  # an iterative solver might win if k is at most m / this


def peers(job: Job) -> list[Contender]:
    """Each peer's default, and each solver that might win. The likeliest come first."""
    n, p = job.data.n, job.data.p
    if job.batch_rows:
        by_hand = [Contender(Accumulation, solver) for solver in ("centred", "raw sums")]
        return [*by_hand, Contender(ScikitLearn, "IncrementalPCA")]
    iterative = [Contender(Svds, "propack"), Contender(ScikitLearn, "arpack")]
    if job.data.sparse:
        return [*iterative, Contender(Svds, "arpack")]
    entered = [Contender(library) for library in (ScikitLearn, OneDal, Aocl, ByHand, Faiss)]
    if job.transform:
        return [*entered[:-1], Contender(Faiss, "all rows")]
    if n > 1000 * p:
        entered.append(Contender(Faiss, "all rows"))
    if p <= min(n, LARGEST_COVARIANCE):
        entered += [Contender(Aocl, "syevd"), Contender(OneDal, "covariance_eigh")]
        # Otherwise it is scikit-learn's default.
        if p > 1000 or n < 10 * p:
            entered.append(Contender(ScikitLearn, "covariance_eigh"))
    if KRYLOV_SHARE * job.k <= min(n, p):
        entered += [Contender(ScikitLearn, "randomized"), *iterative]
    # A full SVD costs several covariances, so it can win only where they are wrong.
    if job.data.spectrum != "decaying":
        entered += [Contender(OneDal, "full"), Contender(Aocl, "gesdd")]
        entered.append(Contender(ScikitLearn, "full"))
    return entered
