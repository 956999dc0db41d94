"""The Lab's jobs, and the functions whose source it shows as the textbook algorithms."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache

from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search import best_first, bidirectional, breadth_first, depth_first
from hintwise.solvers.search.recording.record import Record, record_search
from hintwise.solvers.search.recording.tracing import SourceLines

Functions = tuple[Callable[..., object], ...]

SHARED_SEARCHES: Functions = (
    best_first.best_first,
    breadth_first.breadth_first,
    bidirectional.bidirectional,
    bidirectional._Side.expand,
    depth_first.depth_first,
    depth_first.idastar,
    depth_first.search_within,
    depth_first.iterative_deepening,
    depth_first.depth_limited,
)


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
    budget = replace(budget, seconds=limit.seconds, nodes=limit.nodes, wait=True)
    yield record_search(level.rules, moves, algorithm, heuristic, budget, _source_of(textbook))


def warm_up(level: AnyLevel, budget: Budget) -> Iterator[bool]:
    """Have a new process load what a search of this level needs, before there is a search to wait for."""
    level.rules.problem()
    yield True


@cache
def _source_of(functions: Functions) -> list[SourceLines]:
    return [SourceLines.of_function(function) for function in functions]
