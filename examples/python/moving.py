"""The code of docs/python.md that replaces IncrementalPCA and TruncatedSVD, checked by them."""

import numpy as np
from scipy import sparse
from sklearn.decomposition import IncrementalPCA, TruncatedSVD

import prinax

random = np.random.default_rng(0)
x = random.normal(size=(1000, 20)) / np.arange(1, 21)

pca = prinax.PCA(3)  # was IncrementalPCA(3)
for batch in np.array_split(x, 10):
    pca.partial_fit(batch)
variances = pca.column_variance_ * (1 - 1 / pca.n_samples_seen_)  # was var_, which divides by n

incremental = IncrementalPCA(batch_size=100).fit(x)  # exact only if it keeps every component
np.testing.assert_allclose(pca.components_, incremental.components_[:3], atol=1e-9)
np.testing.assert_allclose(variances, incremental.var_)

counts = sparse.csr_array(random.poisson(1 / np.arange(1, 51), size=(500, 50)).astype(float))

svd = prinax.PCA(3, center=False)  # was TruncatedSVD(3)
scores = svd.fit_transform(counts)
explained = scores.var(axis=0)  # was explained_variance_

truncated = TruncatedSVD(3, algorithm="arpack", random_state=0)
np.testing.assert_allclose(scores, truncated.fit_transform(counts), atol=1e-9)
np.testing.assert_allclose(explained, truncated.explained_variance_)
