import pickle

import numpy as np
import pytest
from cases import assert_meets_the_contract, counts
from scipy import sparse

from prinax import PCA


@pytest.mark.parametrize(
    ("solver", "container", "shape"),
    [
        ("krylov", np.asarray, (1300, 1200)),
        ("arpack", sparse.csr_array, (1300, 1200)),
        ("randomized", sparse.csc_array, (1200, 1300)),
    ],
)
def test_a_few_components_of_large_data_come_from_the_krylov_route(solver, container, shape):
    x, pca = counts(*shape), PCA(3, svd_solver=solver)
    scores = pca.fit_transform(container(x))
    assert pca.route_ == pickle.loads(pickle.dumps(pca)).route_ == "krylov"
    assert_meets_the_contract(pca, x, scores)


def test_small_data_are_handed_to_a_direct_route():
    assert PCA(3, svd_solver="krylov").fit(counts(60, 20)).route_ == "covariance"
