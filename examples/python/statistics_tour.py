"""The weights, gaps, diagnostics and rotation of docs/python.md."""

import numpy as np

import prinax

random = np.random.default_rng(0)
x = random.normal(size=(2000, 3)) @ random.normal(size=(3, 24)) + random.normal(size=(2000, 24))
latitudes = np.radians(np.linspace(-60, 60, 24))
land = np.broadcast_to(np.arange(24) % 5 == 0, x.shape)
field = np.ma.masked_array(x, land)  # times x cells, as netCDF4 returns it

eofs = prinax.PCA(3, feature_weight=np.sqrt(np.cos(latitudes)), missing="drop")
series = eofs.fit_transform(field)
maps = eofs.data_axes_  # in the field's units, with 0 on land
np.testing.assert_array_equal(maps[:, land[0]], 0)

normal, new = x[:1000], x[1000:]
new[0, 7] += 20

pca = prinax.PCA("parallel", scale=True, random_state=1).fit(normal)
scores, t2, q = pca.diagnose(new)
alarms = (t2 > pca.t2_limit(0.99)) | (q > pca.q_limit(0.99))
suspects = pca.q_contributions(new[alarms]).argmax(axis=1)
assert (pca.n_components_, alarms[0], suspects[0]) == (3, True, 7)

rotated = pca.varimax()
print(rotated.variances, rotated.patterns.shape, rotated.transform(new).shape)

from_matrix = prinax.PCA(3).fit_covariance(np.cov(x.T), len(x), mean=x.mean(axis=0))
rebuilt = prinax.PCA.from_parts(
    from_matrix.components_, from_matrix.explained_variance_, len(x), mean=from_matrix.mean_
)
np.testing.assert_allclose(rebuilt.transform(x), prinax.PCA(3).fit_transform(x), atol=1e-9)
