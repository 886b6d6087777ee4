import gc
import weakref

import numpy as np
import pytest
from cases import (
    COVARIANCE,
    SCORES,
    B,
    assert_close,
    assert_meets_the_contract,
    decaying,
    peak_bytes,
    stacked,
)

from prinax import PCA, Reader, covariance


class Stored:
    """As a dataset of h5py's or zarr's: each slice is a new array."""

    def __init__(self, x, unpack=np.array):
        self.x, self.unpack, self.shape, self.dtype = x, unpack, x.shape, x.dtype

    def __getitem__(self, key):
        return self.unpack(self.x[key])

    def __array__(self, *_, **__):
        raise AssertionError("the whole array was loaded")


@pytest.mark.parametrize("dtype", ["f8", "f4", ">f4", "i2", "i8"])
@pytest.mark.parametrize("shape", [(400, 9), (9, 400)])
def test_a_sliceable_array_meets_the_contract(shape, dtype):
    x = (100 * decaying(*shape)).astype(dtype)
    pca = PCA(4)
    scores = pca.fit_transform(Stored(x))
    assert scores.dtype == (np.float32 if "f4" in dtype else np.float64)
    assert_meets_the_contract(pca, x, scores)
    assert_meets_the_contract(pca, x, pca.transform(Stored(x)))


@pytest.mark.parametrize("kind", ["stored", "mapped", "mapped and swapped", "masked"])
def test_large_data_are_never_held_whole(kind, tmp_path):
    x = data = np.tile(B, (25_000, 20))  # 48 MB
    if kind == "stored":
        data = Stored(x)
    elif kind == "masked":
        data = np.ma.masked_array(x, np.broadcast_to(np.arange(60) > 2, x.shape))
    else:
        np.save(
            tmp_path / "x.npy", x.astype(x.dtype.newbyteorder() if "swapped" in kind else x.dtype)
        )
        data = np.load(tmp_path / "x.npy", mmap_mode="r")
    pca = PCA(2, ddof=0, feature_weight=np.arange(60) < 3)
    peak = peak_bytes(lambda: pca.fit(data).q_residuals(data))
    assert peak < x.nbytes / (20 if kind == "mapped" else 2)
    assert_close(pca.q_residuals(data), np.full(len(x), 49), 1e-9)


def test_every_call_on_rows_takes_a_reader():
    x, pca = Reader(lambda rows, columns: B[rows, columns].tolist(), B.shape), PCA(2).fit(B)
    assert_close(covariance(x), COVARIANCE)
    for call in (
        pca.project,
        pca.score_samples,
        pca.hotelling_t2,
        pca.cos2,
        pca.varimax().transform,
    ):
        assert_close(call(x), call(B))
    assert_close(pca.inverse_transform(Stored(SCORES[:, :2])), pca.project(B))


def test_a_packed_variable_is_read_in_the_type_that_it_returns():
    packed = Stored((4 * B + 1).astype(np.int16), lambda block: np.ma.masked_array(block / 4))
    assert_close(PCA().fit_transform(packed), SCORES)


def test_an_integer_variable_may_turn_out_to_have_gaps():
    x = Stored(np.vstack([B, [0, 99, 0]]).astype(np.int16), lambda b: np.ma.masked_equal(b, 99))
    assert_close(PCA(missing="drop").fit(x).transform(B), SCORES)


@pytest.mark.parametrize("kind", [KeyError, StopIteration, KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("call", ["fit", "fit_transform", "transform"])
def test_a_readers_exception_comes_out_as_itself(call, kind):
    pca, failure = PCA().fit(B), kind("the tape broke")

    def read(rows, columns):
        raise failure

    with pytest.raises(kind) as caught:
        getattr(pca, call)(Reader(read, (8, 3)))
    assert caught.value is failure
    assert_close(pca.transform(B), SCORES)


def test_a_batch_whose_reader_fails_late_changes_nothing():
    x, pca = stacked(B, 500_000), PCA().partial_fit(B)

    def read(rows, columns):
        if rows.stop == len(x):
            raise OSError("the tape broke")
        return x[rows, columns]

    with pytest.raises(OSError, match="the tape broke"):
        pca.partial_fit(Reader(read, x.shape))
    assert pca.n_samples_ == 4


@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (lambda: Reader(lambda rows, _: B[rows, :2], (4, 3)), r", 2\), but must have \(\d, 3\)"),
        (lambda: Reader(lambda *_: None, (4, 3)), r"has shape \(\)"),
        (lambda: Reader(lambda *at: B[at] * 1j, (4, 3)), "complex128"),
        (lambda: Reader(lambda *at: B[at] / 2, (4, 3), np.int16), "int16 cannot hold"),
        (
            lambda: Reader(lambda *at: np.ma.masked_equal(B[at].astype("i2"), 1), (4, 3), "i2"),
            "masked",
        ),
        (lambda: Reader(B, (4, 3)), "read is"),
        (lambda: Reader(print, (4, -3)), "shape is"),
        (lambda: Stored(B[None]), "must be 2-D"),
        (lambda: Stored(np.where(B == 1, np.inf, B)), "Inf at row 2, column 1"),
    ],
)
def test_a_bad_reader_is_explained(make, sentence):
    with pytest.raises(ValueError, match=sentence):
        PCA().fit(make())


def test_the_data_are_let_go_when_the_fit_returns():
    data = Stored(B)
    watcher = weakref.ref(data)
    gc.disable()
    try:
        PCA().fit(data)
        del data
        assert watcher() is None
    finally:
        gc.enable()


def test_a_resident_reader_has_the_arithmetic_of_an_array():
    x = np.random.default_rng(0).standard_normal((3000, 80), np.float32)
    exact = x.var(axis=0, ddof=1, dtype=np.float64).sum()
    readers = [Reader(lambda *at: x[at], x.shape, x.dtype, resident=r) for r in (True, False)]
    errors = [abs(PCA(3).fit(data).total_variance_ / exact - 1) for data in (x, *readers)]
    assert [error > 1e-13 for error in errors] == [True, True, False]  # summed in float32
    assert max(errors) < 1e-6


def test_a_resident_reader_takes_the_route_of_an_array():
    x = np.random.default_rng(0).random((2500, 2000))
    x[:, :2] *= [900, 600]
    readers = [Reader(lambda *at: x[at], x.shape, resident=r) for r in (True, False)]
    assert [PCA(2).fit(data).route_ for data in (x, *readers)] == ["krylov", "krylov", "covariance"]
