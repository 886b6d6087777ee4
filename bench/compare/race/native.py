"""What prinax_bench measures from C: the machine's limits, tiny fits and one row's transform."""

from __future__ import annotations

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .heat import Result
from .jobs import Job


@dataclass(frozen=True)
class NativeJob:
    name: str
    title: str
    shape: str
    benchmark: str
    rival: str
    group: str = "dense"


TINY = "tiny fits in an OpenMP loop"
NATIVE_JOBS = [
    NativeJob("tiny", TINY, "30 x 3 float64", "tiny/30x3", "syrk + dsyevd"),
    NativeJob("tiny-planar", TINY, "30 x 3 float64, planar", "tiny/30x3/planar", "syrk + dsyevd"),
    NativeJob("small", TINY, "125 x 60 float64", "tiny/125x60", "syrk + dsyevd"),
    NativeJob(
        "one-row",
        "transform of one row",
        "1 x 768 float32, to 128",
        "one-row/768to128/float32",
        "subtract + gemv",
    ),
]


class Measurements:
    """One run of prinax_bench."""

    def __init__(self, program: Path, jobs: list[NativeJob]) -> None:
        pattern = "|".join(f"^{job.benchmark}/iterations" for job in jobs) or "^machine/"
        with tempfile.NamedTemporaryFile("r") as output:
            arguments = [f"--benchmark_filter={pattern}", f"--benchmark_out={output.name}"]
            done = subprocess.run([program, *arguments], capture_output=True, text=True)
            if done.returncode:
                raise SystemExit(f"{program} failed:\n{done.stderr}")
            report = json.load(output)
        self.runs = [run for run in report["benchmarks"] if run["run_type"] == "iteration"]
        self.bytes_per_second = self.best_rate("machine/read/", "bytes")
        self.flops_per_second = {
            dtype: self.best_rate(f"machine/fma/{dtype}/", "flops")
            for dtype in ("float64", "float32")
        }

    def named(self, prefix: str) -> list[dict[str, Any]]:
        return [run for run in self.runs if run["name"].startswith(prefix)]

    def best_rate(self, prefix: str, figure: str) -> float:
        return float(max(run[figure] / run["real_time"] * 1e9 for run in self.named(prefix)))

    def results(self, job: NativeJob) -> tuple[list[Result], float]:
        """prinax's result and its rival's, and the target."""
        runs = self.named(f"{job.benchmark}/iterations")
        ours = Result("prinax", [run["real_time"] / 1e9 for run in runs])
        return [ours, Result(job.rival, [run["rival_seconds"] for run in runs])], runs[0]["target"]

    def limit(self, job: Job) -> float | None:
        """The time to read the data once, or for the product at the FMA peak, if that is longer.

        Iterative routes and integer arithmetic have no such simple bound.
        """
        if job.group not in ("dense", "stream") or job.data.dtype not in self.flops_per_second:
            return None
        n, p = job.data.n, job.data.p
        flops = n * p * (2 * job.k if job.transform else min(n, p) + 1)
        reading = n * p * np.dtype(job.data.dtype).itemsize / self.bytes_per_second
        return max(reading, flops / self.flops_per_second[job.data.dtype])
