"""The streams and readers of docs/python.md. It writes its files in the current folder."""

import numpy as np
from numpy.typing import NDArray

import prinax

x = np.random.default_rng(0).normal(size=(1000, 20)) / np.arange(1, 21)
batches = np.split(x, 10)
expected = prinax.PCA(5).fit(x).explained_variance_

pca, other = prinax.PCA(), prinax.PCA()
for batch in batches[:4]:
    pca.partial_fit(batch)
pca.save_stream("checkpoint.prinax")

pca = prinax.PCA.load_stream("checkpoint.prinax")
for batch in batches[4:]:
    other.partial_fit(batch)  # perhaps in another process, since an estimator pickles
pca.merge(other).set_params(n_components=5)
print(pca.explained_variance_)  # this solves
np.testing.assert_allclose(pca.explained_variance_, expected, rtol=1e-9)

x = x[:50]
expected = prinax.PCA(5).fit(x).explained_variance_
paths = [f"snapshot{i}.npy" for i in range(len(x))]
for path, snapshot in zip(paths, x, strict=True):
    np.save(path, snapshot)


def read(rows: slice, columns: slice) -> NDArray[np.float64]:
    return np.stack([np.load(path, mmap_mode="r")[columns] for path in paths[rows]])


def report(number: int, done: float) -> None:
    print(f"pass {number}: {done:.0%}")


pca = prinax.PCA(5, progress=report).fit(prinax.Reader(read, shape=(len(paths), 20)))
np.testing.assert_allclose(pca.explained_variance_, expected, rtol=1e-9)
