"""Prints the principal components of a CSV file: python iris.py examples/data/iris.csv"""

import sys

import numpy as np

from prinax import PCA

x = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
pca = PCA().fit(x)

for j, variance in enumerate(pca.explained_variance_):
    ratio, cumulative = pca.explained_variance_ratio_[j], pca.cumulative_variance_ratio_[j]
    print(f"PC{j + 1} {variance:.6f} {ratio:.6f} {cumulative:.6f}")
