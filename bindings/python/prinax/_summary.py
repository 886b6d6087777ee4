"""The variance table and the leading loadings, as text and as HTML."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

import numpy as np

from prinax._model import Names
from prinax._types import Floats

_LINE_WIDTH = 80
_DIGITS = 4  # significant ones, as R prints them
_LEADING_COMPONENTS = 6  # whose loadings are shown
_LEADING_COLUMNS = 20

Table = list[list[str]]  # its first row and first column are headings


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """What `PCA.summary` returns. It prints as R's summary of prcomp does, and then the loadings.

    `standard_deviation`, `proportion` and `cumulative` have c values. `loadings` is p x c, with a
    row for each of `feature_names`. `variance_bound` is shown unless it is 0.
    """

    standard_deviation: Floats
    proportion: Floats
    cumulative: Floats
    loadings: Floats
    feature_names: Names
    variance_bound: float = 0.0

    def __repr__(self) -> str:
        return "\n\n".join(f"{title}:\n{_as_text(table)}" for title, table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(_as_html(title, table) for title, table in self._tables())

    def _tables(self) -> list[tuple[str, Table]]:
        names = [f"PC{j + 1}" for j in range(len(self.proportion))]
        values = self.standard_deviation, self.proportion.round(5), self.cumulative.round(5)
        cells = zip(*map(_to_common_places, zip(*values, strict=True)), strict=True)
        headings = "Standard deviation", "Proportion of Variance", "Cumulative Proportion"
        importance = [["", *names], *([h, *row] for h, row in zip(headings, cells, strict=True))]

        leading = self.loadings[:, :_LEADING_COMPONENTS]
        shown = largest_rows(
            leading * self.standard_deviation[:_LEADING_COMPONENTS], _LEADING_COLUMNS
        )
        loadings = [["", *names[:_LEADING_COMPONENTS]]]
        for i in shown:  # adding 0 turns -0 into 0
            loadings.append([self.feature_names[i], *(f"{v:.4f}" for v in leading[i].round(4) + 0)])
        title = "Loadings"
        if len(shown) < len(leading):
            title += f" of the {len(shown)} columns, out of {len(leading)}, that weigh most"
        heading = "Importance of components"
        if self.variance_bound:
            heading += f" (each variance may be too low by up to {self.variance_bound:.4g})"
        return [(heading, importance), (title, loadings)]


def largest_rows(matrix: Floats, count: int) -> list[int]:
    """The positions of the `count` longest rows, in the matrix's order."""
    lengths = np.hypot.reduce(matrix, axis=1, initial=0)
    return sorted(np.argsort(-lengths, kind="stable")[:count].tolist())


def _to_common_places(column: Iterable[float]) -> list[str]:
    """R's rule: the fewest places that give each value its digits, or exponents if shorter."""
    values = list(column)
    parts = [f"{value:.{_DIGITS - 1}e}".split("e") for value in values]
    mantissa_places = [len(mantissa.rstrip("0")) - 2 for mantissa, _ in parts]
    places = max(0, *(m - int(e) for m, (_, e) in zip(mantissa_places, parts, strict=True)))
    fixed = [f"{value:.{places}f}" for value in values]
    scientific = [f"{value:.{max(mantissa_places)}e}" for value in values]
    return min(fixed, scientific, key=lambda cells: max(map(len, cells)))


def _as_text(table: Table) -> str:
    """Columns that would overrun a line continue below, under their own headings."""
    headings, *columns = zip(*table, strict=True)
    margin = [heading.ljust(max(map(len, headings))) for heading in headings]
    done, lines = [], margin
    for column in columns:
        width = 1 + max(map(len, column))
        if lines is not margin and len(lines[0]) + width > _LINE_WIDTH:
            done += lines
            lines = margin
        lines = [line + cell.rjust(width) for line, cell in zip(lines, column, strict=True)]
    return "\n".join(done + lines)


def _as_html(title: str, table: Table) -> str:
    def cells(tag: str, texts: list[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in table[1:])
    return (
        f'<table style="text-align: right"><caption>{title}</caption>'
        f"<thead><tr>{cells('th', table[0])}</tr></thead><tbody>{body}</tbody></table>"
    )
