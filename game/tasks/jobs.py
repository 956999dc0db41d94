"""The shell's jobs for the worker. Each takes the level and a budget, and yields answers."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from hintwise.levels import load, new, to_json
from hintwise.levels.campaign import daily, daily_id
from hintwise.levels.level import AnyLevel, Level
from hintwise.levels.registry import LEVEL_TYPES
from hintwise.solvers.answers import Move, Solution
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.cache import cache_folder, read_cached, write_cached
from hintwise.solvers.puzzle import Position
from hintwise.solvers.search.recording.record import Record, record_search
from hintwise.solvers.search.recording.tracing import SourceLines

# A quick try first, so that an easy answer is not held up by a solver that uses all the time it is given.
QUICK_SECONDS = 0.25
USUAL_SECONDS = 2.0
_DAYS_AHEAD = 3
Functions = tuple[Callable[..., object], ...]


def solve(level: Level[Position, Move], budget: Budget, limits: tuple[float, ...]) -> Iterator[Solution[Move]]:
    """The level's solution, within the first of these time limits that decides it."""
    for seconds in limits:
        solution = level.solve(budget=replace(budget, seconds=seconds))
        if solution.status != "unknown":
            break
    yield solution


def prepare(level: AnyLevel, budget: Budget, build: bool) -> Iterator[bool]:
    """Load the level's kernels and tables, and say whether all are ready. `build` makes any that are missing."""
    run = Run(replace(budget, wait=build))
    yield all(run.has(prerequisite) for prerequisite in level.rules.searches.prerequisites())


def warm_up(_: None, budget: Budget) -> Iterator[bool]:
    """Load what the first hint of each puzzle's usual level needs. It builds nothing."""
    for puzzle in LEVEL_TYPES:
        level = new(puzzle, seed=0)
        yield from prepare(level, budget, build=False)
        level.hint(budget=replace(budget, seconds=QUICK_SECONDS))


def make_dailies(_: None, budget: Budget, today: date) -> Iterator[date]:
    """Make and keep the levels of today and the next days, and yield each day that is ready."""
    for day in (today + timedelta(ahead) for ahead in range(_DAYS_AHEAD)):
        for puzzle in LEVEL_TYPES:
            Run(budget).check()
            if kept_daily(puzzle, day) is None:
                write_cached(_daily_path(puzzle, day), to_json(daily(puzzle, day)).encode())
        yield day


def kept_daily(puzzle: str, day: date) -> AnyLevel | None:
    """A day's level, if it was made ahead."""
    content = read_cached(_daily_path(puzzle, day))
    level = load(str(content, "utf-8")) if content else None
    return level if level and level.id == daily_id(puzzle, day) else None


def _daily_path(puzzle: str, day: date) -> Path:
    return cache_folder() / f"daily-{puzzle}-{day.weekday()}"  # so each takes the place of last week's


def record(
    level: AnyLevel,
    budget: Budget,
    moves: tuple[Hashable, ...],
    algorithm: str,
    heuristic: str | None,
    limit: Budget,
    textbook: Functions,
) -> Iterator[Record]:
    """A search, step by step, and line by line through the `textbook` functions."""
    yield record_search(level.rules, moves, algorithm, heuristic, within(limit, budget), _source_of(textbook))


def within(limit: Budget, budget: Budget) -> Budget:
    """The worker's budget with the user's limits."""
    return replace(budget, seconds=limit.seconds, nodes=limit.nodes, wait=True)


@cache
def _source_of(functions: Functions) -> list[SourceLines]:
    return [SourceLines.of_function(function) for function in functions]
