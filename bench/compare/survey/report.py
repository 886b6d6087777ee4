"""The survey's outcomes as lines, tables and a chart."""

from __future__ import annotations

import math
from collections.abc import Iterable
from statistics import geometric_mean

from race.chart import FAINT, GRID, INK, MET, MISSED, WIDTH, box, picture, text
from race.heat import Result
from race.report import duration, table, times

from .heat import Outcome

LEFT, RIGHT, TOP, ROW = 130, 860, 70, 40


def timing(outcome: Outcome, result: Result) -> str:
    if not result.counts:
        return result.note
    ratio = outcome.ratio(result)
    verdict = f", {times(ratio)}{' LOST' * (ratio < 1)}" if ratio else ""
    return duration(result.best) + verdict


def job_row(outcome: Outcome) -> dict[str, str]:
    job, rival = outcome.job, outcome.rival
    return {
        "job": f"{job.number} {job.family}",
        "data": job.title,
        "fastest peer": f"{duration(rival.best)} ({rival.name})" if rival else "none counts",
        **{result.name: timing(outcome, result) for result in outcome.builds + outcome.others},
    }


def ratios_by_build(outcomes: Iterable[Outcome]) -> dict[str, list[float]]:
    ratios: dict[str, list[float]] = {}
    for outcome in outcomes:
        for result in outcome.builds + outcome.others:
            if ratio := outcome.ratio(result):
                ratios.setdefault(result.name, []).append(ratio)
    return ratios


def by_family(outcomes: list[Outcome]) -> dict[str, list[Outcome]]:
    families = dict.fromkeys(outcome.job.family for outcome in outcomes)
    return {name: [each for each in outcomes if each.job.family == name] for name in families}


def summary(outcomes: list[Outcome]) -> str:
    """The range of each family's ratios, and then each build's record over all the jobs."""
    ratios = ratios_by_build(outcomes)
    if not ratios:
        return "No job has a ratio."
    ranges = []
    for family, members in by_family(outcomes).items():
        found = ratios_by_build(members)
        spans = {name: f"{min(each):.2f} to {max(each):.2f}" for name, each in found.items()}
        ranges.append({"family": family} | dict.fromkeys(ratios, "") | spans)
    records = (
        {
            "build": name,
            "lost": f"{sum(ratio < 1 for ratio in each)} of {len(each)}",
            "worst ratio": times(min(each)),
            "geometric mean": times(geometric_mean(each)),
        }
        for name, each in ratios.items()
    )
    return "\n\n".join([table(ranges), table(records), *gains(outcomes)])


def gains(outcomes: list[Outcome]) -> Iterable[str]:
    """Each build beside the other prinax at its best, over the jobs where all have a ratio."""
    complete = [each for each in outcomes if all(map(each.ratio, each.builds + each.others))]
    if not complete or not complete[0].others:
        return
    means = {name: geometric_mean(each) for name, each in ratios_by_build(complete).items()}
    best = max((result.name for result in complete[0].others), key=means.__getitem__)
    for result in complete[0].builds:
        gain = means[result.name] / means[best]
        yield f"The geometric mean of '{result.name}' is {gain:.2f} times that of '{best}'."


def chart(outcomes: list[Outcome]) -> str:
    """A row for each family, and in it a mark for each job and build, on a logarithmic axis."""
    builds = [result.name for result in outcomes[0].builds]
    families, ratios = by_family(outcomes), ratios_by_build(outcomes)
    powers = [math.log2(ratio) for name in builds for ratio in ratios.get(name, [])]
    low, high = math.floor(min([-1, *powers])), math.ceil(max([2, *powers]))
    bottom = TOP + ROW * len(families)

    def x_of(power: float) -> float:
        return LEFT + (power - low) / (high - low) * (RIGHT - LEFT)

    key = f"A mark is a job, and an orange one is lost. In each row: {', then '.join(builds)}."
    parts = [
        text(16, 26, "Speed of prinax, as a multiple of the fastest peer that is right to 1%", 16),
        text(
            16,
            46,
            key,
            12,
            FAINT,
        ),
    ]
    for power in range(low, high + 1):
        parts.append(box(x_of(power), TOP, 1, bottom - TOP, GRID if power else INK))
        parts.append(text(x_of(power), bottom + 16, f"{2.0**power:g}x", 11, FAINT, "middle"))
    for row, (family, members) in enumerate(families.items()):
        top, found = TOP + ROW * row, ratios_by_build(members)
        parts += [box(16, top, WIDTH - 32, 1, GRID), text(16, top + 25, family, 13)]
        for line, name in enumerate(builds):
            for ratio in found.get(name, []):
                colour = MISSED if ratio < 1 else MET
                parts.append(box(x_of(math.log2(ratio)) - 2, top + 7 + 14 * line, 4, 12, colour))
    return picture(parts, bottom + 30)
