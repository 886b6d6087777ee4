"""What is raced, and the targets."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .datasets import Dataset


@dataclass(frozen=True)
class Job:
    name: str
    group: str
    title: str
    data: Dataset
    components: int = 0  # 0 keeps all
    target: float | None = None  # the least ratio of the fastest rival's time to prinax's
    transform: bool = False  # time the transform instead of the fit
    batch_rows: int = 0  # if not 0, the rows are seen once, in batches of this many
    # The rivals: "peers"; "routes", prinax's own, forced; "baseline", prinax on that data; "none".
    rivals: str = "peers"
    baseline: Dataset | None = None
    memory_target: float | None = None  # bytes beyond the input

    @property
    def k(self) -> int:
        return min(self.components or self.data.p, self.data.n, self.data.p)

    @property
    def shape(self) -> str:
        kept = "all" if self.k == min(self.data.n, self.data.p) else f"top {self.k}"
        stored = f"{self.data.dtype}{' sparse' if self.data.sparse else ''}"
        if self.batch_rows:
            stored += f" in batches of {self.batch_rows:,}"
        return f"{self.data.n:,} x {self.data.p:,} {stored}, " + (
            f"to {self.k}" if self.transform else kept
        )

    def reshaped(self, n: int, p: int) -> Job:
        baseline = replace(self.baseline, n=n, p=p) if self.baseline else None
        return replace(self, data=replace(self.data, n=n, p=p), baseline=baseline)


TALL = Dataset(200_000, 128)
HUNDREDS = Dataset(60_000, 784)
EMBEDDINGS = Dataset(120_000, 640, "float32")
STEEP = replace(TALL, spectrum="steep")

DENSE = [
    Job("narrow", "dense", "tall, p <= 64", Dataset(1_000_000, 32), target=6),
    Job("tall", "dense", "tall, p about 128", TALL, target=4),
    Job("hundreds", "dense", "p in the hundreds", HUNDREDS, 50, target=2),
    Job("embeddings", "dense", "float32 embeddings", EMBEDDINGS, 64, target=2),
    Job("large-p", "dense", "large p", Dataset(10_000, 2_000), target=1.5),
    Job("wide", "dense", "wide", Dataset(500, 100_000), 20, target=2.5),
    Job(
        "ill-conditioned",
        "dense",
        "condition number 1e10",
        Dataset(150_000, 110, spectrum="ill-conditioned"),
        target=8,
    ),
    Job("transform", "dense", "transform, float32", EMBEDDINGS, 96, 1.5, transform=True),
    Job("transform-narrow", "dense", "transform, narrow", Dataset(1_500_000, 29), 3, 2.5, True),
]


def cliff(name: str, title: str, data: Dataset, baseline: Dataset, k: int, slowdown: float) -> Job:
    return Job(name, "cliffs", title, data, k, 1 / slowdown, rivals="baseline", baseline=baseline)


CLIFFS = [
    cliff("flat", "flat spectrum", replace(HUNDREDS, spectrum="flat"), HUNDREDS, 50, 1.5),
    cliff("constant", "constant columns", replace(TALL, odd_columns="constant"), TALL, 0, 1.5),
    # Null components need a second pass over the data.
    cliff("collinear", "collinear columns", replace(TALL, odd_columns="collinear"), TALL, 0, 2.5),
    cliff("steep", "float32, steep spectrum", replace(STEEP, dtype="float32"), STEEP, 0, 1.25),
]

COUNTS = Dataset(40_000, 15_000, row_entries=500)
LARGE = [
    Job("top", "large", "dense, few components", Dataset(10_000, 5_000), 20, target=3),
    Job("sparse", "large", "sparse counts in clusters", COUNTS, 40, target=4),
    Job("uint8", "large", "uint8", Dataset(70_000, 729, "uint8"), 40, target=3),
    Job("int16", "large", "int16", Dataset(400_000, 224, "int16"), 12, target=2.5),
]

STREAM = [Job("batches", "stream", "partial_fit", Dataset(500_000, 90), 10, 3, batch_rows=1000)]

MEMORY = [
    Job(
        "sparse-memory",
        "memory",
        "sparse, 100 entries a row",
        Dataset(1_000_000, 30_000, row_entries=100),
        50,
        rivals="none",
        memory_target=1e9,
    )
]

ROUTE_GRID = [
    (Dataset(50_000, 300), (5, 50)),
    (Dataset(20_000, 1_000), (5, 20, 100)),
    (Dataset(10_000, 2_000), (5, 20, 100)),
    (Dataset(3_000, 3_000), (5, 20, 100)),
    (Dataset(10_000, 5_000), (5, 20, 100)),
    (Dataset(2_000, 10_000), (5, 20, 100)),
    (Dataset(500, 100_000), (5, 20)),
    (Dataset(10_000, 2_000, spectrum="flat"), (5, 20)),
]
ROUTES = [
    Job(f"{data.key}-top{k}", "routes", data.spectrum, data, k, 1 / 1.3, rivals="routes")
    for data, counts in ROUTE_GRID
    for k in counts
]

JOBS = DENSE + CLIFFS + STREAM + LARGE + MEMORY + ROUTES
