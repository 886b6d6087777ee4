"""A bar for each job: how many times as fast prinax is as the fastest peer that counts."""

from __future__ import annotations

import math
from html import escape

from .report import Outcome, duration

WIDTH, LEFT, RIGHT, TOP, ROW = 900, 250, 630, 64, 38
INK, FAINT, GRID, MET, MISSED = "#1f2328", "#59636e", "#d8dee4", "#1f6feb", "#d4822a"


def text(
    x: float, y: float, words: str, size: int, colour: str = INK, anchor: str = "start"
) -> str:
    style = f'font-size="{size}" fill="{colour}" text-anchor="{anchor}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def bar(outcome: Outcome, y: float, scale: float) -> list[str]:
    ratio, target, rival = outcome.ratio, outcome.target, outcome.rival
    parts = [
        text(LEFT - 10, y + 16, outcome.title, 13, anchor="end"),
        text(LEFT - 10, y + 30, outcome.shape, 11, FAINT, "end"),
    ]
    if not (ratio and rival):
        return [*parts, text(LEFT + 6, y + 24, outcome.status[:90], 12, MISSED)]
    parts += [
        box(LEFT, y + 10, ratio * scale, 18, MISSED if outcome.status == "missed" else MET),
        text(LEFT + max(ratio, target or 0) * scale + 7, y + 24, f"{ratio:.1f}x", 13),
        text(RIGHT + 50, y + 16, f"prinax: {duration(outcome.ours.best)}", 11),
        text(RIGHT + 50, y + 30, f"{rival.name}: {duration(rival.best)}", 11, FAINT),
    ]
    if target:
        parts.append(box(LEFT + target * scale - 1, y + 6, 2, 26, INK))
    return parts


def chart(outcomes: list[Outcome]) -> str:
    longest = math.ceil(max(max(each.ratio or 1, each.target or 1) for each in outcomes))
    scale = (RIGHT - LEFT) / longest
    bottom = TOP + ROW * len(outcomes)
    parts = [
        text(16, 26, "Speed of prinax, as a multiple of the fastest peer that is right to 1%", 16),
        text(16, 46, "A black mark is the target. An orange bar falls short of it.", 12, FAINT),
    ]
    for tick in range(0, longest + 1, math.ceil(longest / 10)):
        parts.append(box(LEFT + tick * scale, TOP, 1, bottom - TOP, GRID))
        parts.append(text(LEFT + tick * scale, bottom + 16, f"{tick}x", 11, FAINT, "middle"))
    for row, outcome in enumerate(outcomes):
        parts += bar(outcome, TOP + ROW * row, scale)
    return picture(parts, bottom + 30)


def picture(parts: list[str], height: int) -> str:
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, box(0, 0, WIDTH, height, "#ffffff"), *parts, "</svg>\n"])
