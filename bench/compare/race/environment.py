"""The threads and kernels of every contender, which libraries read once, as they load."""

# mypy: disable-error-code="import-untyped, import-not-found"

from __future__ import annotations

import ctypes
import os
import platform
from pathlib import Path

import threadpoolctl

THREAD_VARIABLES = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
]

HOLD_TO_AVX2 = {
    "PRINAX_ISA": "avx2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",  # oneDAL's own kernels have no variable; see contenders.py
    "AOCL_DA_ARCH": "zen3",
    "AOCL_ENABLE_INSTRUCTIONS": "AVX2",
    "FAISS_SIMD_LEVEL": "AVX2",
}
OTHER_HANDICAPS = ["OPENBLAS_L2_SIZE", "BLIS_ARCH_TYPE"]


def prepare(threads: int, avx2: bool) -> None:
    """Sets the environment of the processes started from now on."""
    for name in [*HOLD_TO_AVX2, *OTHER_HANDICAPS]:
        os.environ.pop(name, None)
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(threads)))
    if avx2:
        os.environ.update(HOLD_TO_AVX2)


def held_to_avx2() -> bool:
    return os.environ.get("PRINAX_ISA") == "avx2"


def loaded_library(name: str) -> ctypes.CDLL:
    """The shared library in this process whose file name starts so."""
    mapped = Path("/proc/self/maps").read_text().splitlines()
    paths = (Path(line.split(maxsplit=5)[-1]) for line in mapped)
    return ctypes.CDLL(next(str(path) for path in paths if path.name.startswith(name)))


def blas_in(folder: str) -> str:
    """The version and kernel of the loaded BLAS whose path holds this text."""
    return ", ".join(
        f"{pool['internal_api']} {pool['version']} "
        f"({pool.get('architecture')}, {pool.get('threading_layer')})"
        for pool in threadpoolctl.threadpool_info()
        if pool["user_api"] == "blas" and folder in pool["filepath"]
    )


def cpu_name() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    fields = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    if "model name" not in fields:
        return platform.machine()
    return (
        f"{fields['model name']} (family {fields.get('cpu family')}, model {fields.get('model')})"
    )
