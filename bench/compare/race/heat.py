"""Races one job. Contenders take turns, so that all meet the same noise."""

from __future__ import annotations

from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from .contenders import FORCED_ROUTES, Contender, Library, Prinax, peers
from .datasets import Dataset
from .jobs import Job
from .judge import Judge
from .lane import Lane, LaneError, Runner, Settings

# Beside the fastest rival that counts, a rival is stopped when its first call has taken this many
# times as long, and gets no more turns when its best warm call has.
STOP_FACTOR = 3
DROP_FACTOR = 1.5
SHORTEST_LIMIT = 2.5  # seconds; a first call can spend this long on touching new memory
LONGEST_LIMIT = 600


@dataclass
class Result:
    name: str
    seconds: list[float] = field(default_factory=list)  # every warm call
    counts: bool = True
    first_seconds: float | None = None
    stopped_after: float | None = None
    peak_bytes: int | None = None
    variance_error: float | None = None
    clauses: dict[str, float] = field(default_factory=dict)
    note: str = ""

    @property
    def best(self) -> float | None:
        return min(self.seconds, default=self.first_seconds)


def fastest(results: list[Result]) -> Result | None:
    counted = [result for result in results if result.counts and result.best]
    return min(counted, key=lambda result: result.best or 0, default=None)


def time_to_beat(rivals: list[Result]) -> float:
    leader = fastest(rivals)
    return leader.best if leader and leader.best else LONGEST_LIMIT / STOP_FACTOR


def entries(job: Job, libraries: list[type[Library]]) -> list[tuple[str, Contender, Dataset]]:
    """prinax, then its rivals."""
    ours = Contender(Prinax)
    if job.baseline:
        rival = f"prinax on {job.baseline.dtype}, {job.baseline.spectrum}"
        return [(ours.name, ours, job.data), (rival, ours, job.baseline)]
    rivals = {"peers": peers(job), "routes": FORCED_ROUTES, "none": []}[job.rivals]
    return [(each.name, each, job.data) for each in [ours, *rivals] if each.library in libraries]


def race(job: Job, libraries: list[type[Library]], settings: Settings) -> list[Result]:
    """prinax's result, then its rivals'."""
    entered = entries(job, libraries)
    judges = {data: Judge(data, job.k, settings.cache) for data in {each[2] for each in entered}}
    results: list[Result] = []
    running: list[tuple[Result, Lane]] = []
    with ExitStack() as lanes:
        for name, contender, data in entered:
            result = Result(name, counts=False)
            lane = lanes.enter_context(closing(Lane()))
            limit = max(SHORTEST_LIMIT, STOP_FACTOR * time_to_beat(results[1:]))
            if job.batch_rows:
                limit = LONGEST_LIMIT  # IncrementalPCA cannot win, but its time and error matter
            results.append(result)
            try:
                lane.ask(Runner.start, contender, settings.threads)
                lane.ask(Runner.load, job, data, settings)
                result.first_seconds, result.peak_bytes = lane.ask(Runner.first_call, limit=limit)
                answer = lane.ask(Runner.answer)
                result.seconds += lane.ask(Runner.turn)
            except TimeoutError:
                result.stopped_after, result.note = limit, "stopped"
            except LaneError as error:
                result.note = f"failed: {error}"
            else:
                verdict = judges[data].verdict(answer, whole_contract=contender.library is Prinax)
                result.variance_error, result.clauses = verdict.variance_error, verdict.clauses
                result.counts = not verdict.broken
                result.note = f"wrong: {', '.join(verdict.broken)}" if verdict.broken else ""
            running = still_in([*running, (result, lane)], results)
        for _ in range(settings.rounds - 1):
            for result, lane in running:
                result.seconds += lane.ask(Runner.turn)
    return results


def still_in(
    running: list[tuple[Result, Lane]], results: list[Result]
) -> list[tuple[Result, Lane]]:
    """Closes the lanes of those that cannot win, which frees their copies of the data."""
    slowest = DROP_FACTOR * time_to_beat(results[1:])
    kept = []
    for result, lane in running:
        if result.counts and (result is results[0] or min(result.seconds) <= slowest):
            kept.append((result, lane))
        else:
            lane.close()
    return kept
