import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from cases import (
    AXES,
    SCORES,
    VARIANCES,
    B,
    assert_close,
    assert_meets_the_contract,
    counts,
    decaying,
    stacked,
)
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.utils import estimator_html_repr

from prinax import PCA, Reader


def streamed(*batches, **parameters):
    pca = PCA(**parameters)
    for batch in batches:
        assert pca.partial_fit(batch) is pca
    return pca


def assert_is_b(pca):
    assert_close(pca.explained_variance_, VARIANCES)
    assert_close(pca.components_, AXES)


def test_single_rows_and_an_empty_batch_give_the_whole_fit():
    pca = streamed(B[:0], B[:1], B[1:2], B[:0], B[2:3], B[3:])
    assert_is_b(pca)
    assert_close(pca.transform(B), SCORES)


def test_a_drifting_stream_has_the_variance_of_its_drift():
    pca = streamed(stacked(B, 12_500), stacked(B, 12_500) + np.array([4, 6, 12]))
    assert_close(pca.mean_, [2, 3, 6])
    assert_close(pca.explained_variance_, np.array([490, 196, 49]) * 100_000 / 99_999)


def test_batches_of_every_kind_meet_the_contract():
    x = counts(600, 12)
    kinds = [sparse.csr_array, sparse.csc_array, np.ndarray.tolist, np.asfortranarray]
    kinds += [lambda b: b.astype(np.int16), lambda b: Reader(lambda *at: b[at], b.shape)]
    pca = streamed(*(kind(batch) for kind, batch in zip(kinds, np.split(x, 6), strict=True)))
    assert_meets_the_contract(pca, x, pca.transform(x))


def test_batch_weights_repeat_rows():
    pca = PCA().partial_fit(B[:2], sample_weight=[1, 2]).partial_fit(B[2:], sample_weight=[1, 3])
    repeated = B.repeat([1, 2, 1, 3], axis=0)
    assert_meets_the_contract(pca, repeated, pca.transform(repeated))
    assert (pca.n_samples_seen_, pca.total_weight_) == (4, 7)


def test_a_masked_column_of_a_stream_may_hold_anything():
    x = np.ma.masked_invalid(np.column_stack([B, np.full(4, np.nan)]))
    pca = streamed(x[:2], x[2:], n_components=3, feature_weight=[1, 1, 1, 0])
    assert_close(pca.components_, np.column_stack([AXES, np.zeros(3)]))


def test_the_solve_waits_for_a_result_and_is_not_repeated():
    pca = streamed(B[:2], B[2:], n_components=4)  # more than a solve could give
    assert (pca.n_samples_seen_, pca.n_features_in_) == (4, 3)
    assert pca.set_params(n_components=2).components_ is pca.components_


def test_results_follow_the_parameters_and_later_batches():
    pca = streamed(B, n_components=1)
    first = pca.explained_variance_
    assert pca.set_params(n_components=0.9).n_components_ == 2
    pca.n_components, pca.ddof = None, 0
    assert_close(pca.partial_fit(0 * B).explained_variance_, VARIANCES * 3 / 8)
    assert_close(pca.set_params(scale=True).total_variance_, 3)
    assert_close(first, VARIANCES[:1])


def test_too_few_rows_so_far_are_explained_and_the_stream_goes_on():
    pca = streamed(B[:1])
    with pytest.raises(NotFittedError, match="too few rows"):
        pca.transform(B)
    assert "partial_fit" in dir(pca)
    assert "PCA" in estimator_html_repr(pca)
    assert_is_b(pca.partial_fit(B[1:]))


@pytest.mark.parametrize("seen", [0, 2])
@pytest.mark.parametrize(
    ("batch", "weights", "sentence"),
    [
        (np.where(B == 1, np.nan, B), None, "NaN at row 2, column 1"),
        (B, [1, 1, -1, 1], "-1"),
        (B, [1, 1], "sample_weight has length 2, but must have 4"),
        (B[0], None, "Expected 2D array"),
    ],
)
def test_a_rejected_batch_changes_nothing(batch, weights, sentence, seen):
    pca = streamed(B[:seen]) if seen else PCA()
    before = pickle.dumps(pca)
    with pytest.raises(ValueError, match=sentence):
        pca.partial_fit(batch, sample_weight=weights)
    assert pickle.dumps(pca) == before
    assert_is_b(pca.partial_fit(B[seen:]))


@pytest.mark.parametrize(
    ("parameters", "sentence"), [({"missing": "drop"}, "stream"), ({"whiten": 2}, "whiten")]
)
def test_parameters_that_cannot_work_are_refused_at_the_first_batch(parameters, sentence):
    with pytest.raises(ValueError, match=sentence):
        streamed(B, **parameters)


def test_a_stream_too_wide_for_memory_is_refused_at_once():
    with pytest.raises(MemoryError, match="reader"):
        streamed(np.broadcast_to(0.0, (1, 10**8)))


def test_fit_starts_afresh():
    assert_is_b(streamed(decaying(9, 5)).fit(B))


def test_a_finished_model_says_why_it_takes_no_more_rows():
    pca = PCA()
    bound_earlier = pca.partial_fit
    pca.fit(B)
    calls = [lambda: pca.partial_fit(B), lambda: bound_earlier(B)]
    calls += [lambda: pca.merge(streamed(B)), lambda: streamed(B).merge(pca)]
    for call in calls:
        with pytest.raises(ValueError, match="finished model"):
            call()
    assert_is_b(pca)
    assert_is_b(clone(pca).partial_fit(B))


def test_merging_adds_the_others_rows_and_leaves_it_alone():
    total, parts = PCA(), [PCA(), streamed(B[:1]), streamed(B[1:]), PCA()]
    for part in parts:
        assert total.merge(part) is total
    assert_is_b(total)
    assert [part.n_samples_seen_ for part in parts[1:3]] == [1, 3]
    assert_close(total.merge(total).explained_variance_, VARIANCES * 6 / 7)


def test_streams_of_other_columns_do_not_merge():
    frame = pd.DataFrame(B, columns=["a", "b", "c"])
    pca = streamed(frame)
    with pytest.raises(ValueError, match="feature names differ"):
        pca.merge(streamed(frame[["c", "b", "a"]]))
    with pytest.raises(ValueError, match="columns"):
        pca.merge(streamed(B[:, :2]))
    with pytest.raises(TypeError, match="ndarray"):
        pca.merge(B)
    assert_is_b(pca)
    assert PCA().merge(pca).feature_names_in_.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize("way", ["file", "pickle", "deepcopy"])
def test_a_restored_stream_resumes_to_the_same_bits(way, tmp_path):
    frame = pd.DataFrame(decaying(700, 5), columns=list("abcde"))
    original = streamed(frame[:333], n_components=3)
    if way == "file":
        original.save_stream(tmp_path / "rows")
        restored = PCA.load_stream(tmp_path / "rows", n_components=3, feature_names=frame.columns)
    else:
        restored = (
            pickle.loads(pickle.dumps(original)) if way == "pickle" else copy.deepcopy(original)
        )
    restored.partial_fit(frame[333:])
    assert original.n_samples_seen_ == 333
    original.partial_fit(frame[333:])
    np.testing.assert_array_equal(restored.transform(frame), original.transform(frame))
    assert restored.feature_names_in_.tolist() == list("abcde")


def test_save_writes_a_streams_model_which_is_no_checkpoint(tmp_path):
    streamed(B).save(tmp_path / "model")
    assert_is_b(PCA.load(tmp_path / "model"))
    with pytest.raises(ValueError, match="model"):
        PCA.load_stream(tmp_path / "model")
    with pytest.raises(ValueError, match="no stream"):
        PCA().save_stream(tmp_path / "rows")


def test_threads_can_feed_one_estimator():
    pca = PCA(ddof=0, n_threads=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(pca.partial_fit, [stacked(B)] * 200))
    assert pca.n_samples_ == 200_000
    assert_close(pca.explained_variance_, [441, 196, 49])
