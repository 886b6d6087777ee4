"""batch.py PEERS: races fit_batch against NumPy, and the loops in the library at PEERS."""

import ctypes
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import prinax

from .lane import wait_until_idle
from .report import table

Array = NDArray[Any]
Fit = Callable[[Array], tuple[Array, Array]]  # gives falling variances, and axes as rows
NUMPY, EIGEN, CLOSED_FORM = "stacked NumPy", "Eigen, compute", "Eigen, computeDirect"
LAPACK = "syrk + dsyevd"
ROUNDS, TURN_SECONDS = 3, 0.04


class Race(NamedTuple):
    problems: int
    rows: int
    columns: int
    targets: dict[str, int]


RACES = [
    *(
        Race(100_000, n, p, {NUMPY: 20} | ({EIGEN: 3, CLOSED_FORM: 3} if p == 3 else {}))
        for p in (2, 3, 4)
        for n in (8, 16, 32, 64)
    ),
    Race(1000, 125, 60, {LAPACK: 2}),
]


def ours(x: Array) -> tuple[Array, Array]:
    batch = prinax.fit_batch(x)
    return batch.explained_variance, batch.components


def stacked_numpy(x: Array) -> tuple[Array, Array]:
    centred = x - x.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh(centred.transpose(0, 2, 1) @ centred / (x.shape[1] - 1))
    return values[:, ::-1], vectors.transpose(0, 2, 1)[:, ::-1]


def native(loop: Callable[..., object], x: Array) -> tuple[Array, Array]:
    b, _, p = x.shape
    outputs = np.empty((b, p)), np.empty((b, p, p)), np.empty((b, p))
    loop((ctypes.c_int64 * 7)(x.ctypes.data, *x.shape, *(each.ctypes.data for each in outputs)))
    return outputs[0][:, ::-1], outputs[1][:, ::-1]


def take_turn(fit: Fit, x: Array, variances: Array) -> float:
    """The best time for a problem. It counts only if the contender found the same variances."""
    times: list[float] = []
    wait_until_idle()
    while sum(times) < TURN_SECONDS:
        start = time.perf_counter()
        found, _ = fit(x)
        times.append(time.perf_counter() - start)
        np.testing.assert_allclose(found[::97], variances[::97], rtol=1e-4)
    return min(times) / len(x)


def run(race: Race, fits: dict[str, Fit]) -> list[dict[str, str]]:
    x = np.random.default_rng(0).random(race[:3])
    variances, _ = ours(x)
    names = ["prinax", *race.targets]
    rounds = [[take_turn(fits[name], x, variances) for name in names] for _ in range(ROUNDS)]
    each = dict(zip(names, np.min(rounds, axis=0), strict=True))
    return [
        {
            "problem": f"{race.rows} x {race.columns}",
            "prinax, each": f"{each['prinax'] * 1e9:,.0f} ns",
            "peer": name,
            "its time": f"{each[name] * 1e9:,.0f} ns",
            "ratio": f"{each[name] / each['prinax']:.1f}x",
            "target": f"{target}x",
            "result": "met" if each[name] >= target * each["prinax"] else "missed",
        }
        for name, target in race.targets.items()
    ]


def near_planes(thickness: float) -> Array:
    """Patches of 16 points, of width 1 and tilted at random, a million from the origin."""
    random = np.random.default_rng(0)
    turns, _ = np.linalg.qr(random.normal(size=(200, 3, 3)))
    return np.asarray(random.normal(size=(200, 16, 3)) * [1, 1, thickness] @ turns + 1e6)


def exact_normal(points: Array) -> tuple[float, Array]:
    """The least variance and its axis, by inverse iteration in rational arithmetic."""
    centred = np.vectorize(Fraction)(points)
    centred -= centred.sum(axis=0) / len(points)
    c = centred.T @ centred / (len(points) - 1)
    ahead, behind = [1, 2, 0], [2, 0, 1]
    adjugate = c[ahead][:, ahead] * c[behind][:, behind] - c[ahead][:, behind] * c[behind][:, ahead]
    axis = adjugate @ adjugate @ adjugate[np.argmax(adjugate.diagonal())]
    unit = (axis / max(abs(axis))).astype(float)
    return float(axis @ c @ axis / (axis @ axis)), unit / np.linalg.norm(unit)


def errors(fits: dict[str, Fit]) -> list[dict[str, str]]:
    """The worst relative error in the least variance, and the worst angle of the normal."""
    rows = [{"contender": name} for name in fits]
    for thickness in (1e-3, 1e-6, 1e-9):
        x = near_planes(thickness)
        least, normals = map(np.array, zip(*map(exact_normal, x), strict=True))
        for row, fit in zip(rows, fits.values(), strict=True):
            variances, axes = fit(x)
            angle = np.linalg.norm(np.cross(axes[:, 2], normals), axis=1).max()
            error = np.abs(variances[:, 2] / least - 1).max()
            row[f"thickness {thickness:.0e}: variance, normal"] = f"{error:.0e}, {angle:.0e}"
    return rows


def contenders(peers: str) -> dict[str, Fit]:
    library = ctypes.CDLL(peers)
    return {
        "prinax": ours,
        NUMPY: stacked_numpy,
        EIGEN: partial(native, library.eigen_iterative),
        CLOSED_FORM: partial(native, library.eigen_closed_form),
        LAPACK: partial(native, library.syrk_dsyevd),
    }


def main(peers: str) -> None:
    fits = contenders(peers)
    print(f"{prinax.default_threads()} threads; {prinax.kernel_set()}; {prinax.blas()}\n")
    print(table(row for race in RACES for row in run(race, fits)), end="\n\n")
    print(table(errors(fits)))


if __name__ == "__main__":
    main(*sys.argv[1:])
