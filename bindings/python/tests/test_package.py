import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

import prinax
from prinax._header import SIGNATURES, Fallible

ROOT = Path(__file__).parents[3]
HEADER = (ROOT / "include/prinax.h").read_text()


def run_example(name, folder, *arguments):
    command = [sys.executable, ROOT / "examples/python" / name, *arguments]
    return subprocess.check_output(command, cwd=folder, text=True)


def test_the_declarations_match_the_header():
    scalars = {"int32_t": ctypes.c_int32, "int64_t": ctypes.c_int64, "double": ctypes.c_double}
    scalars |= dict.fromkeys(re.findall(r"typedef int32_t (\w+);", HEADER), ctypes.c_int32)
    callbacks = re.findall(r"typedef int32_t \(\*(\w+)\)", HEADER)
    scalars |= {"prinax_status": Fallible, "void": None}
    for name, signature in SIGNATURES.items():
        result, arguments = re.search(rf"PRINAX_API ([^(;]+) {name}\(([^)]*)\);", HEADER).groups()
        declared = [result, *(arguments.split(",") if arguments != "void" else [])]
        types = ["*" if "*" in text else text.split()[0] for text in declared]
        expected = ["pointer" if kind in ("*", *callbacks) else scalars[kind] for kind in types]
        actual = [kind if kind in scalars.values() else "pointer" for kind in signature]
        assert actual == expected, name


def test_the_version_is_the_headers():
    assert prinax.__version__.split(".") == re.findall(r"#define PRINAX_VERSION_\w+ (\d+)", HEADER)


def test_the_kernel_set_is_named():
    assert prinax.kernel_set() in {"avx512", "avx2", "neon", "scalar"}


def test_the_environment_sets_the_default_threads():
    command = [
        sys.executable,
        "-c",
        "import prinax; print(prinax.default_threads(), prinax.blas())",
    ]
    threads, blas = subprocess.check_output(
        command, env=os.environ | {"OMP_NUM_THREADS": "3"}
    ).split(maxsplit=1)
    assert threads == b"3"
    assert re.search(b"(?i)blas|lapack|mkl", blas)


def test_the_example_prints_the_published_deviations_of_iris(tmp_path):
    lines = run_example("iris.py", tmp_path, ROOT / "examples/data/iris.csv").splitlines()
    table = np.array([line.split() for line in lines])
    variances = np.array([2.0562689, 0.4926162, 0.2796596, 0.1543862]) ** 2
    ratios = variances / variances.sum()
    assert table[:, 0].tolist() == ["PC1", "PC2", "PC3", "PC4"]
    expected = np.column_stack([variances, ratios, ratios.cumsum()])
    np.testing.assert_allclose(table[:, 1:].astype(float), expected, rtol=0, atol=1e-6)


def test_the_manuals_code_runs(tmp_path):
    run_example("tour.py", tmp_path)
    assert prinax.PCA.load(tmp_path / "model.prinax").n_features_in_ == 20
    run_example("beyond_memory.py", tmp_path)
    run_example("statistics_tour.py", tmp_path)
    run_example("moving.py", tmp_path)


def test_the_manual_shows_the_summary_that_its_code_prints(tmp_path):
    printed = run_example("exploring.py", tmp_path, ROOT / "examples/data/iris.csv")
    assert printed.split("\n\n")[0] in (ROOT / "docs/python.md").read_text()
    assert (tmp_path / "iris.png").exists()


def test_the_normals_of_a_sphere_point_along_its_radii(tmp_path):
    degrees, curvature = map(float, re.findall(r"\d+\.\d+", run_example("normals.py", tmp_path)))
    assert degrees < 1
    assert abs(curvature - 1 / 10) < 0.01


def test_patches_denoise_an_image(tmp_path):
    before, after = map(float, re.findall(r"\d+\.\d+", run_example("denoise.py", tmp_path)))
    assert after < before / 2.5


def test_the_in_situ_example_keeps_its_scores(tmp_path: Path) -> None:
    assert run_example("in_situ.py", tmp_path).rstrip().endswith("(200, 4)")
