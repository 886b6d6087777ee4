"""Surface normals and curvature of a point cloud: a dome of radius 10, in map coordinates."""

import numpy as np
from scipy.spatial import KDTree

import prinax

radii = np.random.default_rng(0).normal(size=(20_000, 3))
radii /= np.linalg.norm(radii, axis=1, keepdims=True)
centre = np.array([500_000, 4_650_000, 120])
points = centre + 10 * radii

_, neighbours = KDTree(points).query(points, k=24)
batch = prinax.fit_batch(points, index=neighbours)
normals = batch.components[:, 2]
normals *= np.sign(np.sum(normals * (centre - points), axis=1, keepdims=True))  # face the scanner
variation = batch.explained_variance[:, 2] / batch.explained_variance.sum(axis=1)

# Over a small disc, a surface of curvature c rises c r^2 / 2, so that l3 = c^2 (l1 + l2)^2 / 12.
curvature = np.sqrt(12 * variation / batch.explained_variance.sum(axis=1))
errors = np.degrees(np.arccos(np.minimum(-np.sum(normals * radii, axis=1), 1)))
print(f"median error of the normals {np.median(errors):.2f} degrees")
print(f"median curvature {np.median(curvature):.3f}")
