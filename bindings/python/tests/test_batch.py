import numpy as np
import pytest
from cases import AXES, SCORES, VARIANCES, B, assert_close, peak_bytes

import prinax

STACK = np.stack([B, 2 * B + 5])


@pytest.mark.parametrize("dtype", ["float64", "float32", ">f8", "int16"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_a_stack_gives_each_problems_results(dtype, order):
    batch = prinax.fit_batch(STACK.astype(dtype, order), 2, scores=True, projection=True)
    assert batch.components.dtype == ("float32" if dtype == "float32" else "float64")
    assert_close(batch.explained_variance, np.outer([1, 4], VARIANCES[:2]), 1e-6)
    assert_close(batch.components, [AXES[:2]] * 2, 1e-6)
    assert_close(batch.mean, [[0] * 3, [5] * 3], 1e-6)
    assert_close(batch.scores[1], 2 * SCORES[:, :2], 1e-6)
    assert_close(batch.projection[1], 2 * SCORES[:, :2] @ AXES[:2] + 5, 1e-6)
    assert batch.rank.tolist() == batch.n_components.tolist() == [2, 2]


def test_results_go_into_the_callers_arrays_or_nowhere():
    axes = np.zeros((3, 3, 2), np.float32).T
    batch = prinax.fit_batch(STACK, components=axes, mean=False)
    assert batch.components is axes
    assert batch.mean is batch.scores is None
    assert_close(axes[1], AXES, 1e-6)
    with pytest.raises(ValueError, match=r"mean must be .* shape \(2, 3\)"):
        prinax.fit_batch(STACK, mean=np.zeros((3, 2)))


@pytest.mark.parametrize("dtype", ["int32", "int64", "uint16"])
def test_an_index_picks_rows(dtype):
    index = np.array([[9, 4, 5, 6, 7], [9, 3, 2, 1, 0]], dtype)
    for table in (index[:, 1:], np.asfortranarray(index[:, 1:])):
        batch = prinax.fit_batch(STACK.reshape(8, 3), index=table, scores=True)
        assert_close(batch.scores, [2 * SCORES, SCORES[::-1]])
    with pytest.raises(ValueError, match="the index 9, at place 0 of problem 0"):
        prinax.fit_batch(STACK.reshape(8, 3), index=index)


def test_lists_may_differ_in_length_and_bad_ones_raise_unless_told_not_to():
    lists = [[0, 1, 2, 3], [], [1, 1], [2]]
    with pytest.raises(
        ValueError, match="2 of 4 problems failed; the first is problem 1"
    ) as caught:
        prinax.fit_batch(B, index=lists)
    assert (caught.value.failures, caught.value.first_failure) == (2, 1)
    for index, offsets in ((lists, None), ([0, 1, 2, 3, 1, 1, 2], [0, 4, 4, 6, 7])):
        batch = prinax.fit_batch(B, index=index, offsets=offsets, scores=True, errors="nan")
        assert batch.status.tolist() == [0, 1, 0, 1]
        assert batch.rank.tolist() == [3, 0, 0, 0]
        assert_close(batch.scores[:4], SCORES)
        assert np.isnan(batch.components[[1, 3]]).all()


def test_a_fraction_gives_each_problem_its_own_count():
    batch = prinax.fit_batch(np.stack([B, B * [100, 1, 1], 0 * B]), 0.9)
    assert batch.n_components.tolist() == [2, 1, 0]
    assert_close(batch.explained_variance[0], [*VARIANCES[:2], 0])


def test_windows_and_neighbours_are_read_in_place():
    x = np.random.default_rng(0).normal(size=(10_000, 3))
    windows = np.lib.stride_tricks.sliding_window_view(x, 50, axis=0).transpose(0, 2, 1)
    assert peak_bytes(lambda: prinax.fit_batch(windows)) < windows.nbytes / 4
    assert_close(prinax.fit_batch(windows).mean, windows.mean(axis=1))


def test_an_empty_batch_has_empty_results():
    assert prinax.fit_batch(np.empty((0, 4, 3))).components.shape == (0, 3, 3)
    assert prinax.fit_batch(B, index=[]).mean.shape == (0, 3)


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (B, {}, "must be b x n x p"),
        (STACK, {"index": [[0, 1]]}, "N x p with an index"),
        (STACK * 1j, {}, "real numbers"),
        (np.ma.masked_equal(STACK, 6), {}, "masked"),
        (STACK, {"offsets": [0]}, "without an index"),
        (STACK, {"n_components": 4}, "components is 4"),
        (STACK, {"errors": "ignore"}, "errors is 'ignore'"),
        (B, {"index": [[0.5, 1]]}, "must be integers"),
        (B, {"index": [0, 1]}, "b lists of rows"),
        (B, {"index": [[0, -1]], "errors": "nan"}, "the index -1"),
    ],
)
def test_bad_arguments_are_named(data, options, words):
    with pytest.raises(ValueError, match=words):
        prinax.fit_batch(data, **options)
