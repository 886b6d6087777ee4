"""Denoises an image by the PCA of each patch's neighbourhood."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import prinax

y, x = np.mgrid[:123, :123]
clean = np.sin(x / 3 + y * y / 400) * (x < 80) + (y > x)
noisy = clean + np.random.default_rng(0).normal(scale=0.3, size=clean.shape)

# Each row lists the pixels of one 4 x 4 patch. Each problem is a block of 12 x 12 such patches.
pixels = sliding_window_view(np.arange(noisy.size).reshape(noisy.shape), (4, 4))
patch_numbers = np.arange(pixels[..., 0, 0].size).reshape(pixels.shape[:2])
blocks = sliding_window_view(patch_numbers, (12, 12))[::4, ::4].reshape(-1, 144)
pixels = pixels.reshape(-1, 16)

batch = prinax.fit_batch(noisy.ravel()[pixels], "gavish-donoho", index=blocks, projection=True)
places = pixels[blocks].ravel()
denoised = np.bincount(places, batch.projection.ravel()) / np.bincount(places)

print(f"error before {np.std(noisy - clean):.3f}, after {np.std(denoised - clean.ravel()):.3f}")
