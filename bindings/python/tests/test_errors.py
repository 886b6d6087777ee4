import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from cases import SCORES, B, assert_close

from prinax import PCA, covariance


@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (-np.inf, "Inf")])
def test_a_value_that_is_not_finite_is_located(value, word):
    pca, x = PCA(2).fit(B), B.copy()
    x[2, 1] = value
    for call in (PCA().fit, pca.transform, pca.project, pca.score, covariance):
        with pytest.raises(ValueError, match=f"x holds {word} at row 2, column 1") as caught:
            call(x)
        error, reason = caught.value, "gap" if word == "NaN" else "infinite"
        assert (error.reason, error.argument, error.row, error.column) == (reason, "x", 2, 1)


def test_a_system_error_keeps_its_errno(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        PCA.load(tmp_path / "absent")
    assert (caught.value.reason, caught.value.row) == ("system", None)


def test_the_eigensolver_is_a_choice():
    assert_close(PCA(eigensolver="lapack").fit_transform(B), SCORES)
    with pytest.raises(ValueError, match="eigensolver"):
        PCA(eigensolver="qr").fit(B)


@pytest.mark.parametrize(
    ("x", "sentence"),
    [
        (B * 1e200, "overflow"),
        (B[:1], "too few rows"),
        (B[:0], "no rows"),
        (B[:, :0], "0 feature"),
        (B[0], "Expected 2D array"),
        (B[None], "dim 3"),
        (B * 1j, "Complex"),
        ([["a", "b"], ["c", "d"]], "could not convert"),
        (np.ma.masked_equal(B, 23), "row 0, column 1"),
        (pd.DataFrame(B, columns=["a", "b\0c", "d"]), "NUL"),
    ],
)
def test_bad_data_are_refused_and_the_earlier_fit_stays(x, sentence):
    pca = PCA().fit(B)
    with pytest.raises(ValueError, match=sentence):
        pca.fit(x)
    assert not hasattr(pca, "feature_names_in_")
    assert_close(pca.transform(B), SCORES)


@pytest.mark.parametrize("method", ["fit", "fit_transform"])
@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("n_components", 4, "components is 4, but the matrix, being 4 x 3, has at most 3"),
        ("n_components", 2**40, "has at most 3"),
        ("n_components", 2**64 + 1, "positive 64-bit integer"),
        ("n_components", 0, "n_components is 0"),
        ("n_components", 2.0, "fraction is 2"),
        ("n_components", "elbow", "one of 'mle', 'parallel', 'gavish-donoho'"),
        ("n_components", [2], "a count, a fraction or a rule"),
        ("feature_weight", [], "feature_weight has length 0, but must have 3"),
        ("feature_weight", [1, -1, 1], "-1"),
        ("missing", "skip", "one of 'error', 'drop', 'impute'"),
        ("fill_value", "NA", "a number"),
        ("progress", True, "None or a function"),
        ("whiten", "no", "True or False"),
        ("center", [1, 2], "center has length 2, but x has 3 columns"),
        ("center", None, "True, False or a vector"),
        ("scale", [1, 0, 1], "scale is 0 for column 1"),
        ("scale", [True, False, True], "vector of numbers"),
        ("ddof", -1, "ddof is -1"),
        ("ddof", "1", "a number"),
        ("svd_solver", "lobpcg", "one of 'auto'"),
        ("n_threads", 5000, "threads is 5000"),
        ("n_threads", 2**32 + 1, "positive 32-bit integer"),
    ],
)
def test_a_bad_parameter_is_named(name, value, sentence, method):
    with pytest.raises(ValueError, match=sentence):
        getattr(PCA(**{name: value}), method)(B)


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda pca: pca.transform(B[:, :2]), "X has 2 features, but PCA is expecting 3"),
        (lambda pca: pca.transform_array(B, 3), "components is 3, but the model has 2"),
        (lambda pca: pca.transform_array(B, 1.5), "n_components is 1.5"),
        (lambda pca: pca.transform_array(B, out=np.empty((4, 3))), "must be 4 x 2"),
        (lambda pca: pca.transform_array(B, out=np.empty((4, 2), int)), "out must be"),
        (lambda pca: pca.project(B, out=np.broadcast_to(B + 1, B.shape)), "out must be"),
        (lambda pca: pca.project(x := B.copy(), out=x), "overlaps the input"),
        (lambda pca: pca.project(B, n_threads=5000), "threads is 5000"),
        (lambda pca: pca.inverse_transform(B), "scores has 3 columns"),
        (lambda pca: pca.score(B[:0]), "no rows"),
        (lambda pca: pca.fit(np.ones((5, 3))).get_precision(), "singular"),
    ],
)
def test_a_bad_call_is_explained(call, sentence):
    with pytest.raises(ValueError, match=sentence):
        call(PCA(2).fit(B))


def test_a_fit_too_large_for_memory_raises_memory_error():
    with pytest.raises(MemoryError):
        PCA().fit(np.broadcast_to(0.0, (2, 2**46)))


def test_an_unknown_kernel_set_raises_runtime_error():
    command = [sys.executable, "-c", "import prinax; prinax.kernel_set()"]
    run = subprocess.run(command, env=os.environ | {"PRINAX_ISA": "abacus"}, capture_output=True)
    assert b"RuntimeError" in run.stderr
    assert b"abacus" in run.stderr
