"""The survey's jobs, drawn from a seed. Sizes are log-uniform within each family's ranges."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from pathlib import Path

BOTH = ("float64", "float32")
FRACTIONS = (0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class Family:
    name: str
    rows: tuple[float, float]
    columns: tuple[float, float]
    dtypes: tuple[str, ...]
    kept: tuple[str, ...]  # "all", "few" (2 to 20), "many" (m / 12 to m / 4) or "fraction"
    jobs: int = 8


FAMILIES = [
    Family("tables", (300, 3e4), (10, 300), ("float64",), ("all", "fraction")),
    Family("sensors", (3e5, 3e6), (5, 80), BOTH, ("all", "few")),
    Family("embeddings", (8e3, 6e4), (384, 3072), ("float32",), ("many", "all")),
    Family("images", (400, 4e3), (1500, 12e3), BOTH, ("all", "many", "fraction")),
    Family("fields", (20, 700), (4e4, 1.5e6), BOTH, ("few", "all")),
    Family("square", (500, 3e3), (500, 3e3), ("float64",), ("all", "many")),
    Family("features", (15e3, 9e4), (300, 2e3), ("float64",), ("few", "fraction")),
    Family("patches", (1e4, 1e5), (108, 1728), BOTH, ("few", "many", "fraction", "all"), jobs=4),
]


@dataclass(frozen=True)
class Limits:
    elements: float
    order: float  # of the eigenproblem, min(n, p)


FULL, QUICK = Limits(6e7, math.inf), Limits(1.5e7, 1500)


@dataclass(frozen=True)
class Job:
    number: int
    family: str
    n: int
    p: int
    dtype: str
    order: str  # "C" or "F"
    kept: float  # an int counts components, and a float is a fraction of the variance
    seed: int = 0  # of the data
    decay: float = 0  # variance j is j^-decay + floor
    floor: float = 0
    file: Path | None = None

    @property
    def m(self) -> int:
        return min(self.n, self.p)

    @property
    def by_fraction(self) -> bool:
        return isinstance(self.kept, float)

    @property
    def title(self) -> str:
        kept = f"{self.kept:.0%}" if self.by_fraction else f"top {self.kept}"
        shape = f"{self.n:,} x {self.p:,} {self.dtype} {self.order}"
        name = f"{self.file.name}, " if self.file else ""
        return f"{name}{shape}, {'all' if self.kept == self.m else kept}"

    @property
    def key(self) -> str:
        """Differs whenever the data or the question do."""
        source = f"{self.file.resolve()} {self.file.stat().st_mtime_ns}" if self.file else self.seed
        return f"{self.family} {self.title} {source} {self.decay} {self.floor}"


def log_uniform(rng: random.Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def patch_side(columns: int) -> int:
    """Of the square patches of three colours that have about this many columns."""
    return round(math.sqrt(columns / 3))


def draw_shape(rng: random.Random, family: Family, limits: Limits) -> tuple[int, int]:
    while True:
        n, p = round(log_uniform(rng, *family.rows)), round(log_uniform(rng, *family.columns))
        if family.name == "patches":
            p = 3 * patch_side(p) ** 2
        if n * p <= limits.elements and min(n, p) <= limits.order:
            return n, p


def draw_kept(rng: random.Random, kind: str, m: int) -> float:
    if kind == "fraction":
        return rng.choice(FRACTIONS)
    ranges = {"all": (m, m), "few": (2, min(20, m / 2)), "many": (m / 12, m / 4)}
    return round(log_uniform(rng, *ranges[kind]))


def draw_jobs(seed: int, limits: Limits) -> list[Job]:
    """Each family takes its choices of k in turn, so that every seed has them all."""
    jobs: list[Job] = []
    for family in FAMILIES:
        for turn in range(family.jobs):
            rng = random.Random(f"{seed} {family.name} {turn}")
            n, p = draw_shape(rng, family, limits)
            dtype, order = rng.choice(family.dtypes), rng.choice("CF")
            kept = draw_kept(rng, family.kept[turn % len(family.kept)], min(n, p))
            spectrum = rng.getrandbits(32), rng.uniform(0.8, 1.8), log_uniform(rng, 1e-5, 1e-3)
            jobs.append(Job(len(jobs) + 1, family.name, n, p, dtype, order, kept, *spectrum))
    return jobs
