"""The report's figures show what their axes and captions say."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command import AXES, IRIS, SCORES, SVG, B, figures, output, table, texts, write
from pytest import approx  # noqa: PT013


def circles(drawing):
    return [(float(c.get("cx")), float(c.get("cy"))) for c in drawing.iter(SVG + "circle")]


def titled(drawing, tag):
    return {e[0].text: e for e in drawing.iter(SVG + tag) if len(e) > 0}


def test_the_scree_plot_goes_past_k():
    bars = titled(figures(table(), "-k", "1")[1]["Scree plot"], "rect")
    assert list(bars) == ["PC1 (64.3%)", "PC2 (28.6%)", "PC3 (7.1%)"]
    kept, second, third = (bar.get("fill") for bar in bars.values())
    assert kept != second == third


def test_the_axes_can_be_chosen():
    drawings = figures(table(), "--axes", "3,2")[1]
    assert "Scores on PC1 and PC2." not in drawings
    for name in ("Correlation circle", "Biplot"):
        assert "PC3 (7.1%)" in texts(drawings[name])
    points = circles(drawings["Scores on PC3 and PC2."])
    x0, y0 = (sum(values) / 4 for values in zip(*points, strict=True))
    assert [(x > x0, y < y0) for x, y in points] == [(row[2] > 0, row[1] > 0) for row in SCORES]


def test_in_the_biplot_inner_products_are_the_fitted_values():
    drawing = figures(table())[1]["Biplot"]
    points = circles(drawing)
    x0, y0 = (sum(values) / 4 for values in zip(*points, strict=True))
    arrows = titled(drawing, "path")
    tips = [
        map(float, re.match(r"M(\S+) (\S+?)L", arrows[name].get("d")).groups()) for name in "abc"
    ]
    tips = [(x - x0, y - y0) for x, y in tips]
    products = [(x - x0) * u + (y - y0) * v for x, y in points for u, v in tips]
    fitted = [s * AXES[0][j] + t * AXES[1][j] for s, t, _ in SCORES for j in range(3)]
    assert [x / products[1] * fitted[1] for x in products] == approx(fitted, abs=0.05)


@pytest.mark.parametrize("copies", [2, 600], ids=["points", "density"])
def test_a_group_has_the_ellipse_of_its_covariance(copies):
    # Each group is B, moved 70 along the first axis one way or the other.
    rows = [
        [name, a + 2 * s, b + 3 * s, c + 6 * s]
        for name, s in (("x", 10), ("y", -10))
        for a, b, c in B
    ]
    drawing = figures(table(rows * copies, "g,a,b,c", "{},{},{},{}"))[1]["Scores on PC1 and PC2."]
    outlines = [
        [float(corner.split(",")[0]) for corner in e.get("points").split()]
        for e in drawing.iter(SVG + "polygon")
    ]
    right, left = ((min(xs) + max(xs)) / 2 for xs in outlines)
    deviation = 21 * math.sqrt(4 * copies / (4 * copies - 1))
    assert (max(outlines[0]) - right) / (right - left) * 140 == approx(
        math.sqrt(5.9915) * deviation, rel=0.01
    )


@pytest.mark.parametrize("copies", [25, 1500], ids=["points", "density"])
def test_the_outlier_plot_names_the_rows_over_a_limit(copies):
    text = table(B * copies, "n,a,b,c", "r{i},{},{},{}") + "far1,24,36,72\noff1,36,12,-18\n"
    page, drawings = figures(text, "-k", "2")
    assert {name for name in texts(drawings["Outliers"]) if re.fullmatch(r"[a-z]+\d+", name)} == {
        "far1",
        "off1",
    }
    assert "over its limit in 1 row, and Q is over its limit in 1 row" in page


def test_a_lone_row_in_a_density_is_a_solid_dot():
    drawing = figures(table([*B * 1500, [60, 90, 180]]))[1]["Scores on PC1 and PC2."]
    (dots,) = (path for path in drawing.iter(SVG + "path") if path.get("stroke-linecap"))
    assert (dots.get("d").count("M"), dots.get("stroke-opacity")) == (1, None)


def drawn(name):
    root = ElementTree.fromstring(Path(name).read_text())
    assert root.tag == SVG + "svg"
    return [figure.get("aria-label") for figure in root.findall(SVG + "svg")]


def test_an_svg_name_gets_a_drawing_of_all_figures_or_of_those_chosen():
    output("fit", str(IRIS), "--report", "all.svg", "-k", "2", "--varimax")
    assert drawn("all.svg") == [
        "Scree plot",
        "Correlation circle",
        "Scores on PC1 and PC2.",
        "Biplot",
        "Outliers",
        "Loadings",
        "Varimax loadings",
    ]
    output("fit", write(table()), "--report", "one.svg", "--figures", "biplot")
    assert drawn("one.svg") == ["Biplot"]
