import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from cases import B, decaying
from sklearn.base import clone

from prinax import PCA

NAMES = ["länge", "幅", "", "a b", "e"]
FITTED = [name for name in dir(PCA) if name.endswith("_") and not name.startswith("_")]
FITTED.remove("stream_scores_")  # only a stream has them


@pytest.fixture(params=["file", "pickle", "deepcopy"])
def restore(request, tmp_path):
    def through_a_file(pca):
        pca.save(tmp_path / "modèle")
        return PCA.load(str(tmp_path / "modèle"))

    return {
        "file": through_a_file,
        "pickle": lambda pca: pickle.loads(pickle.dumps(pca)),
        "deepcopy": copy.deepcopy,
    }[request.param]


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"whiten": True, "scale": True, "ddof": 0},
        {"center": False, "scale": True},
        {"center": np.arange(5.0), "scale": np.arange(1.0, 6)},
        {"feature_weight": np.arange(4.0, -1, -1), "scale": True},
        {"missing": "drop", "fill_value": -999},
    ],
)
def test_a_restored_estimator_works_to_the_same_bits(restore, parameters, dtype):
    frame = pd.DataFrame(decaying(50, 5, dtype), columns=NAMES).assign(e=dtype(3))
    original = PCA(3, **parameters).fit(frame)
    restored = restore(original)
    np.testing.assert_equal(restored.get_params(), original.get_params())
    assert restored.feature_names_in_.tolist() == NAMES
    for pca in (restored, clone(restored).fit(frame)):
        for name in FITTED:
            np.testing.assert_array_equal(getattr(pca, name), getattr(original, name), strict=True)
        np.testing.assert_array_equal(pca.transform(frame), original.transform(frame), strict=True)
        assert pca.score(frame) == original.score(frame)
        with pytest.raises(ValueError, match="same order"):
            pca.transform(frame[NAMES[::-1]])


def test_a_model_without_names_is_restored_without_them(restore):
    assert not hasattr(restore(PCA().fit(B)), "feature_names_in_")


def test_file_errors_are_pythons_own(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot read .*absent"):
        PCA.load(tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match="cannot write"):
        PCA().fit(B).save(tmp_path / "absent" / "model")
    with pytest.raises(OSError, match="not a regular file"):
        PCA.load(tmp_path)
    with pytest.raises(ValueError, match="NUL"):
        PCA().fit(B).save(f"{tmp_path}/model\0.bak")


def test_a_truncated_file_is_refused(tmp_path):
    path = tmp_path / "model"
    PCA().fit(B).save(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ValueError, match="truncated"):
        PCA.load(path)


def test_a_file_that_would_transform_differently_is_not_written(tmp_path):
    with pytest.raises(ValueError, match="whiten has changed"):
        PCA().fit(B).set_params(whiten=True).save(tmp_path / "model")
