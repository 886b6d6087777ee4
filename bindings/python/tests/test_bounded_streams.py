"""Streams of bounded rank, against NumPy's SVD."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from numpy.typing import NDArray

from prinax import PCA


def wide(rank: int, rows: int = 70, columns: int = 500) -> NDArray[np.float64]:
    random = np.random.default_rng(rank)
    sizes = 0.8 ** np.arange(rank)
    return random.normal(size=(rows, rank)) * sizes @ random.normal(size=(rank, columns)) + 5


def pushed(x: NDArray[np.float64], batch: int, **parameters: Any) -> PCA:
    pca = PCA(4, **parameters)
    for first in range(0, len(x), batch):
        pca.partial_fit(x[first : first + batch])
    return pca


def exact_variances(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.linalg.svd(x - x.mean(axis=0), compute_uv=False)[:4] ** 2 / (len(x) - 1)


def test_data_within_the_rank_are_exact_and_have_their_scores() -> None:
    x = wide(6)
    pca = pushed(x, 1, max_rank=8, keep_scores=True)
    assert_allclose(pca.explained_variance_, exact_variances(x), rtol=1e-11)
    assert_allclose(pca.stream_scores_, (x - x.mean(axis=0)) @ pca.components_.T, atol=1e-10)
    assert pca.variance_bound_ < 1e-20


def test_the_bound_holds_past_the_rank_and_the_summary_shows_it() -> None:
    x = wide(40)
    pca = pushed(x[:30], 7, max_rank=8).merge(pushed(x[30:], 25, max_rank=8))
    shortfall = exact_variances(x) - pca.explained_variance_
    assert np.all(shortfall > 0)
    assert np.all(shortfall <= pca.variance_bound_)
    assert_allclose(pca.total_variance_, x.var(axis=0, ddof=1).sum(), rtol=1e-12)
    for text in repr(pca.summary()), pca.summary()._repr_html_():
        assert f"too low by up to {pca.variance_bound_:.4g}" in text
    assert not hasattr(pca, "stream_scores_")


def test_a_fit_has_no_bound() -> None:
    pca = PCA(4, max_rank=4).fit(wide(40))
    assert pca.variance_bound_ == 0
    assert "too low" not in repr(pca.summary())


def test_checkpoints_and_pickles_resume_to_the_same_bits(tmp_path: Path) -> None:
    x = wide(40)
    pca = pushed(x[:29], 5, max_rank=8, keep_scores=True)
    pca.save_stream(tmp_path / "stream")
    copies = PCA.load_stream(tmp_path / "stream", n_components=4), pickle.loads(pickle.dumps(pca))
    pca.partial_fit(x[29:])
    for copy in copies:
        assert copy.partial_fit(x[29:]).max_rank == 8
        assert_array_equal(copy.components_, pca.components_)
        assert_array_equal(copy.stream_scores_, pca.stream_scores_)


def test_what_cannot_be_done_is_refused_at_the_first_batch() -> None:
    with pytest.raises(ValueError, match="unit variance"):
        PCA(max_rank=8, scale=True).partial_fit(wide(6))
    with pytest.raises(ValueError, match="max_rank is 3"):
        PCA(4, max_rank=3).partial_fit(wide(6))
    with pytest.raises(ValueError, match="set max_rank"):
        PCA(keep_scores=True).partial_fit(wide(6))
    with pytest.raises(MemoryError, match="set max_rank"):
        PCA().partial_fit(np.zeros((1, 1_000_000)))
