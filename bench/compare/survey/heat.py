"""Times one job. Each contender runs in a fork of this process, and so shares its copy of the data.

This process never loads prinax, so each fork is free to choose a build of it, and of OpenBLAS.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from statistics import median

from race.contenders import KRYLOV_SHARE, LARGEST_COVARIANCE, ByHand, Contender, Prinax, ScikitLearn
from race.heat import LONGEST_LIMIT, Result, fastest
from race.lane import Lane, LaneError, Runner, wait_until_idle

from .data import matrix_of
from .jobs import Job
from .memory import Memory
from .referee import Referee

# Beside the fastest peer that counts, a peer is stopped when its first call has taken this many
# times as long, and gets no more turns when its best call has.
STOP_FACTOR = 2
DROP_FACTOR = 1.3
SHORTEST_LIMIT = 0.25  # seconds

# A first call of this many seconds loses little to cold caches, and serves as a whole turn.
LONG_CALL = 0.5

# A ratio is a near tie within this factor of 1, or within the scatter of the two sides' times.
# Everyone then has further turns, up to this many.
NEAR_TIE = 1.2
TIE_TURNS = 6


@dataclass(frozen=True)
class Plan:
    builds: dict[str, Contender]  # of prinax
    others: dict[str, Contender]  # of the prinax to compare with
    threads: int
    turns: int
    memory: Memory
    conditions: str  # all else on which a time depends
    reuse: bool  # whether remembered times stand in for those of the peers and the others


@dataclass(frozen=True)
class Outcome:
    job: Job
    builds: list[Result]
    others: list[Result]
    peers: list[Result]

    @property
    def rival(self) -> Result | None:
        return fastest(self.peers)

    def ratio(self, result: Result) -> float | None:
        """How many times as fast as the fastest peer. None unless both sides count."""
        rival = self.rival
        if result.counts and result.best and rival and rival.best:
            return rival.best / result.best
        return None

    def nearly_ties(self, result: Result) -> bool:
        ratio, rival = self.ratio(result), self.rival
        if not (ratio and rival):
            return False
        return max(ratio, 1 / ratio) < max(NEAR_TIE, scatter(result) * scatter(rival))


def scatter(result: Result) -> float:
    """The median time over the best. On a virtual machine, fresh memory alone can double a time."""
    return median(result.seconds) / min(result.seconds)


def peers(job: Job) -> Iterator[Contender]:
    """Each solver that might win, the likeliest first."""
    count = job.m if job.by_fraction else job.kept
    few = KRYLOV_SHARE * count <= job.m
    if 4 * count <= job.m:
        yield Contender(ByHand, "evr")
    yield Contender(ByHand, "evd")
    if job.p <= min(job.n, LARGEST_COVARIANCE):
        yield Contender(ScikitLearn, "covariance_eigh")
    if few:
        yield from (Contender(ScikitLearn, solver) for solver in ("randomized", "arpack"))


def last_resorts(job: Job) -> Iterator[Contender]:
    """These are slower, and can win only if a quicker peer is wrong."""
    if job.dtype != "float64":
        yield Contender(ByHand, "evd in float64")
    yield Contender(ScikitLearn, "full")


class Heat:
    def __init__(self, job: Job, plan: Plan, lanes: ExitStack) -> None:
        self.job, self.plan, self.lanes = job, plan, lanes
        self.x = matrix_of(job)
        self.referee = Referee(job, self.x, plan.memory)
        self.running: list[tuple[Result, Lane]] = []

    def enter(self, name: str, contender: Contender, limit: float = LONGEST_LIMIT) -> Result:
        """The contender's first turn, and the verdict on its answer."""
        result, ours = Result(name, counts=False), contender.library is Prinax
        wait_until_idle()
        lane = self.lanes.enter_context(closing(Lane(self.x)))
        try:
            lane.ask(Runner.start, contender, self.plan.threads)
            lane.ask(Runner.warm_up, self.job.kept)
            first = lane.ask(Runner.call, limit=limit)
            result.seconds = [first, *(lane.ask(Runner.turn) if first < LONG_CALL else [])]
            answer = lane.ask(Runner.brief_answer, ours)
        except TimeoutError:
            result.stopped_after, result.note = limit, "stopped"
        except LaneError as error:
            result.note = f"failed: {error}"
        else:
            judge = self.referee.faults_of_prinax if ours else self.referee.faults_of_peer
            faults = judge(answer)
            result.counts, result.note = not faults, f"wrong: {', '.join(faults)}" if faults else ""
        if result.counts:
            self.running.append((result, lane))
        else:
            lane.close()
        return result

    def enter_peers(self) -> list[Result]:
        results: list[Result] = []

        def enter(contender: Contender) -> None:
            leader = fastest(results)
            limit = STOP_FACTOR * leader.best if leader and leader.best else LONGEST_LIMIT
            results.append(self.enter(contender.name, contender, max(SHORTEST_LIMIT, limit)))

        for contender in peers(self.job):
            enter(contender)
        if not any(result.counts and result.name.startswith(ByHand.title) for result in results):
            for contender in last_resorts(self.job):
                enter(contender)
        return results

    def take_turns(self, turns: int, results: list[Result]) -> None:
        wait_until_idle()
        for _ in range(turns):
            for result, lane in self.running:
                if any(result is each for each in results):
                    result.seconds += lane.ask(Runner.turn)


def contending(results: list[Result]) -> list[Result]:
    best = min((each.best for each in results if each.counts and each.best), default=0)
    return [each for each in results if each.best and each.best <= DROP_FACTOR * best]


def time_job(job: Job, plan: Plan) -> Outcome:
    def remembered(key: str) -> list[Result]:
        known = plan.reuse and key in plan.memory
        return [Result(**fields) for fields in plan.memory[key]] if known else []

    peers_key = f"peers on {job.key} {plan.conditions}"
    others_key = f"{plan.others} on {job.key} {plan.conditions}"
    with ExitStack() as lanes:
        heat = Heat(job, plan, lanes)
        outcome = Outcome(
            job,
            [heat.enter(*build) for build in plan.builds.items()],
            remembered(others_key) or [heat.enter(*other) for other in plan.others.items()],
            remembered(peers_key) or heat.enter_peers(),
        )
        everyone = [*outcome.builds, *outcome.others, *contending(outcome.peers)]
        heat.take_turns(plan.turns - 1, everyone)
        for _ in range(TIE_TURNS):
            if not any(map(outcome.nearly_ties, outcome.builds)):
                break
            heat.take_turns(1, everyone)
    plan.memory[peers_key] = [asdict(result) for result in outcome.peers]
    plan.memory[others_key] = [asdict(result) for result in outcome.others]
    return outcome
