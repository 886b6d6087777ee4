"""Who counts: a peer whose variances are right to 1%, and prinax if it meets its whole contract."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .datasets import Array, Dataset, load
from .exact import Centred, exact_answer
from .lane import Answer, sampled_rows

PEER_TOLERANCE = 0.01
RESOLUTION = 1e-14  # of singular values, as a share of the largest


@dataclass(frozen=True)
class Verdict:
    variance_error: float  # the largest relative error, null components aside
    clauses: dict[str, float]  # each error as a share of its bound

    @property
    def broken(self) -> list[str]:
        return broken(self.clauses)


def worst(errors: Array, bounds: Array | float) -> float:
    return float(np.max(np.abs(errors) / np.maximum(bounds, np.finfo(float).tiny), initial=0))


def broken(clauses: dict[str, float]) -> list[str]:
    return [name for name, share in clauses.items() if not share <= 1]


def contract_for(dtype: str) -> tuple[float, float]:
    """tau, and the unit roundoff."""
    return (1e-4, 2.0**-24) if dtype in ("float32", "float16") else (1e-9, 2.0**-53)


def contract_shares(
    x: Centred, dtype: str, values: Array, computed_variances: Array, axes: Array
) -> dict[str, float]:
    """The clauses of docs/accuracy.md, given the exact singular values, the largest first."""
    tau, unit = contract_for(dtype)
    variances = values**2 / (x.n - 1)
    norms, product = x.apply(axes.T)
    residuals = np.linalg.norm(product / (x.n - 1) - axes.T * variances, axis=0)
    computed = np.sqrt(computed_variances * (x.n - 1))
    return {
        "values": worst(computed - values, tau * values + RESOLUTION * values[0]),
        "residuals": worst(residuals, tau * variances + 100 * unit * variances[0]),
        "norms": worst(norms - values, tau * values + 1000 * unit * values[0]),
        "orthogonality": worst(axes @ axes.T - np.eye(len(values)), tau),
    }


class Judge:
    def __init__(self, data: Dataset, k: int, cache: Path) -> None:
        exact = exact_answer(data, k, cache)
        self.x = Centred(load(data, cache))
        self.values = exact.singular_values
        self.variances = self.values**2 / (data.n - 1)
        self.dtype = data.dtype
        _, self.unit = contract_for(data.dtype)
        column_norm = self.values[0] + np.sqrt(data.n) * exact.largest_mean
        self.significant = self.values > RESOLUTION * self.values[0] + self.unit * column_norm

    def verdict(self, answer: Answer, whole_contract: bool) -> Verdict:
        if answer.axes.shape != (len(self.values), self.x.p):
            return Verdict(np.inf, {"the number of components": np.inf})
        errors = answer.variances - self.variances
        error = worst(errors[self.significant], self.variances[self.significant])
        clauses = {"variances": error / PEER_TOLERANCE}
        if whole_contract:
            clauses = contract_shares(
                self.x, self.dtype, self.values, answer.variances, answer.axes
            )
        if answer.scores is not None:
            clauses["scores"] = self.scores(answer.scores, answer.axes, whole_contract)
        return Verdict(error, clauses)

    def scores(self, scores: Array, axes: Array, whole_contract: bool) -> float:
        centred = self.x.rows(sampled_rows(self.x.n))
        errors = scores - centred @ axes.T
        if not whole_contract:
            return worst(errors, PEER_TOLERANCE * np.sqrt(self.variances))
        # The rounding of centring first and multiplying second, both there and here.
        magnitudes = (self.x.p + 3) * np.abs(centred) + np.abs(self.x.origin)
        return worst(errors, 2 * self.unit * magnitudes @ np.abs(axes.T))
