"""Describes the iris data, and draws iris.png: python exploring.py examples/data/iris.csv"""

import sys
from typing import Any

import pandas as pd
from matplotlib import pyplot

import prinax

iris = pd.read_csv(sys.argv[1])
species = [name for name in ("setosa", "versicolor", "virginica") for _ in range(50)]
pca: Any  # its annotations give arrays, where set_output gives frames

pca = prinax.PCA(2, scale=True).set_output(transform="pandas").fit(iris)
print(pca.summary())
print(pca.loadings(kind="correlations").idxmax())  # the column that follows each component best
print(pca.q_residuals(iris).nlargest(3))  # with the rows' own labels

figure, axes = pyplot.subplots(2, 2, figsize=(11, 9), layout="constrained")
prinax.plot.scree(pca, ax=axes[0, 0])
prinax.plot.biplot(pca, iris, groups=species, ax=axes[0, 1])
prinax.plot.loadings(pca, ax=axes[1, 0])
prinax.plot.outliers(pca, iris, fitted=True, ax=axes[1, 1])
figure.savefig("iris.png")
