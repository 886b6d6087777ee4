import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from cases import AXES, SCORES, VARIANCES, B, assert_close, decaying

from prinax import PCA, plot

Figure = pytest.importorskip("matplotlib.figure").Figure
NAMES = ["$\\no_formula{$", "_b", "c"]
FRAME = pd.DataFrame(B, columns=NAMES)


@pytest.fixture
def ax():
    figure = Figure()
    yield figure.add_subplot()
    figure.savefig(io.BytesIO(), format="raw", dpi=20)


def test_a_scree_has_the_shares_and_their_sum(ax):
    assert plot.scree(PCA().fit(B), ax=ax) is ax
    assert_close([bar.get_height() for bar in ax.patches], np.array([900, 400, 100]) / 14)
    assert_close(ax.lines[0].get_ydata(), np.array([900, 1300, 1400]) / 14)


def test_a_biplot_has_whitened_scores_by_group_and_an_arrow_for_each_column(ax):
    groups = pd.Series([NAMES[1], NAMES[0]] * 2, [3, 2, 1, 0])
    plot.biplot(PCA().fit(FRAME), FRAME, (0, 2), groups=groups, ax=ax)
    whitened = (SCORES / np.sqrt(VARIANCES))[:, [0, 2]]
    assert_close(np.asarray(ax.collections[0].get_offsets()), whitened[::2])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == NAMES[:2]
    tips = np.array([text.xy for name in NAMES for text in ax.texts if text.get_text() == name])
    assert_close(tips / tips[0, 0], np.array([[6, 6], [9, 2], [18, -3]]) / 6)
    assert ax.get_ylabel() == "PC3 (7.1%)"


def test_loadings_are_named_bars(ax):
    plot.loadings(PCA().fit(FRAME), ax=ax)
    assert_close([bar.get_width() for bar in ax.patches], AXES[:2].ravel())
    assert [label.get_text() for label in ax.get_yticklabels()] == NAMES


def test_loadings_at_positions_are_curves(ax):
    plot.loadings(PCA().fit(B), [2], positions=[400, 410, 430], ax=ax)
    assert_close(ax.lines[0].get_xydata(), np.column_stack([[400, 410, 430], AXES[2]]))


@pytest.mark.parametrize("k", [2, 6])
def test_the_outlier_plot_names_the_worst_row_first(ax, k):
    frame = pd.DataFrame(decaying(100, 6)).rename(index=lambda i: f"batch {i}")
    frame.iloc[17, 3] += 4
    plot.outliers(PCA(k).set_output(transform="pandas").fit(frame), frame, fitted=True, ax=ax)
    assert ax.texts[0].get_text() == "batch 17"
    assert (
        sum(bool(text.get_text()) for text in ax.texts) == len(ax.collections[1].get_offsets()) < 5
    )


@pytest.mark.parametrize("components", [(0, 3), (-1, 0), (0,), (0.0, 1)])
def test_components_that_the_model_lacks_are_refused(ax, components):
    with pytest.raises(ValueError, match="components is"):
        plot.biplot(PCA().fit(B), B, components, ax=ax)


def test_matplotlib_is_needed_only_to_draw():
    code = """import sys; sys.modules["matplotlib"] = None
import prinax; prinax.plot.scree(prinax.PCA().fit([[0, 1], [2, 5]]))"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "ImportError: prinax.plot needs matplotlib" in run.stderr
