from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from cases import B

from prinax import PCA

IRIS = pd.read_csv(Path(__file__).parents[3] / "examples/data/iris.csv")


def test_iris_prints_as_it_does_in_r():
    lines = str(PCA().fit(IRIS).summary()).splitlines()
    assert lines[:5] == [
        "Importance of components:",
        "                          PC1     PC2    PC3     PC4",
        "Standard deviation     2.0563 0.49262 0.2797 0.15439",
        "Proportion of Variance 0.9246 0.05307 0.0171 0.00521",
        "Cumulative Proportion  0.9246 0.97769 0.9948 1.00000",
    ]
    assert lines[8].split() == [IRIS.columns[0], "0.3614", "0.6566", "-0.5820", "0.3155"]


@pytest.mark.parametrize(("factor", "text"), [(1e9, "2.100e+10"), (1e-9, "2.100e-08"), (0, "0")])
def test_any_magnitude_keeps_its_digits(factor, text):
    summary = PCA(ddof=0).fit(B * factor).summary(1)
    assert str(summary).splitlines()[2].split() == ["Standard", "deviation", text]


def test_a_large_model_wraps_and_shows_the_columns_that_weigh_most():
    x = np.diag(np.arange(1.0, 101))
    text = str(PCA(30, center=False).fit(x).summary())
    assert max(map(len, text.splitlines())) <= 80
    assert "PC30" in text
    assert "20 columns, out of 100" in text
    assert text.splitlines()[-1].split() == ["x99", "1.0000", *["0.0000"] * 5]


def test_a_notebook_gets_tables_in_which_names_stay_text():
    names = ["<script>", "a & b", "c"]
    html = PCA(2).fit(pd.DataFrame(B, columns=names)).summary()._repr_html_()
    importance, loadings = ElementTree.fromstring(f"<div>{html}</div>")
    assert [cell.text for cell in importance.find("tbody")[1]][1:] == ["0.6429", "0.2857"]
    assert [row[0].text for row in loadings.find("tbody")] == names
