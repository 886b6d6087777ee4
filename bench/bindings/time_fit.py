"""Times fits through the Python binding.

By default, prints the best time in milliseconds of a 100,000 x 100 float64 fit.
"""

import argparse
import timeit
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import decomposition

import prinax


def well_conditioned(rows: int, columns: int) -> NDArray[np.float64]:
    return np.random.default_rng(0).random((rows, columns))


def best_seconds(estimator: Any, x: NDArray[np.float64], fits: int) -> float:
    """The time to construct and fit the estimator: the best of 30 means over this many fits."""
    return min(timeit.repeat(lambda: estimator().fit(x), number=fits, repeat=30)) / fits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="time 150 x 4 beside scikit-learn")
    if parser.parse_args().small:
        x = well_conditioned(150, 4)
        ours, theirs = (best_seconds(pca, x, 200) for pca in (prinax.PCA, decomposition.PCA))
        print(f"prinax {ours * 1e6:.1f} us, scikit-learn {theirs * 1e6:.1f} us")
    else:
        print(f"{best_seconds(prinax.PCA, well_conditioned(100_000, 100), 1) * 1e3:.3f}")


if __name__ == "__main__":
    main()
