"""POD of a pulse that crosses 20,000 cells, from snapshots that are seen once."""

import numpy as np
from numpy.typing import NDArray

import prinax


def snapshot(step: int) -> NDArray[np.float64]:
    return np.exp(-(((np.linspace(0, 1, 20_000) - step / 200) / 0.2) ** 2))


pod = prinax.PCA(4, max_rank=16, keep_scores=True)
for step in range(200):
    pod.partial_fit(snapshot(step)[np.newaxis])
print(pod.explained_variance_, pod.variance_bound_, pod.stream_scores_.shape)
