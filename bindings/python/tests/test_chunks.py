from collections import Counter
from itertools import product

import numpy as np
import pytest
from cases import SCORES, B, assert_close, assert_meets_the_contract, peak_bytes, stacked

from prinax import PCA, _chunks

TALL = np.tile(B, (10_000, 16))  # 15 MB, so that a pass has several blocks
TALL_SCORES = stacked(4 * SCORES, 10_000)


class Chunked:
    """As an array of zarr's, but it counts how often each chunk is read."""

    def __init__(self, x, chunks):
        self.x, self.chunks, self.shape, self.dtype = x, chunks, x.shape, x.dtype
        self.reads = Counter()

    def __getitem__(self, key):
        spans = (
            range((at.start or 0) // length, (at.stop - 1) // length + 1)
            for at, length in zip(key, self.chunks, strict=True)
        )
        self.reads.update(product(*spans))
        return self.x[key].copy()


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("chunks", [(13_001, 48), (9000, 5), (700, 48)])
def test_a_pass_reads_each_chunk_once(chunks, wide):
    x = np.random.default_rng(0).normal(size=TALL.shape) + np.arange(len(TALL))[:, None] / 1e5
    data = Chunked(x.T, chunks[::-1]) if wide else Chunked(x, chunks)
    pca = PCA(2, n_threads=1).fit(data)
    assert max(data.reads.values()) == pca.n_passes_
    assert_meets_the_contract(pca, data.x, pca.transform(data))


def test_chunks_that_lie_across_the_pass_are_not_all_held(monkeypatch):
    monkeypatch.setattr(_chunks, "_MOST_BYTES", 1 << 21)
    data, pca = Chunked(TALL, (len(TALL), 1)), PCA(3, n_threads=1)
    assert peak_bytes(lambda: pca.fit(data)) < TALL.nbytes / 2
    assert_close(pca.transform(data), TALL_SCORES, 1e-9)


def test_dask_computes_each_of_its_uneven_chunks_once_a_pass():
    dask, computed = pytest.importorskip("dask.array"), []

    def count(block):
        computed.append(len(block))
        return block

    lazy = dask.from_array(TALL, ((17_000, 3, 22_997), 48), name=False)
    lazy = lazy.map_blocks(count, meta=TALL[:0, :0])
    pca = PCA(2, n_threads=1).fit(lazy)
    assert Counter(computed) == dict.fromkeys((17_000, 3, 22_997), pca.n_passes_)
    assert_close(pca.diagnose(lazy).scores, TALL_SCORES[:, :2], 1e-9)


@pytest.mark.parametrize("chunks", [None, (3, 2)])
@pytest.mark.parametrize("dtype", [">f8", "i2"])
def test_a_dataset_of_h5py_is_fitted(chunks, dtype, tmp_path):
    with pytest.importorskip("h5py").File(tmp_path / "x.h5", "w") as file:
        data = file.create_dataset("x", data=B, dtype=dtype, chunks=chunks)
        assert_close(PCA().fit_transform(data), SCORES)
