"""The Lab's jobs, and the functions whose source it shows as the textbook algorithms."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache

from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword.textbook import backtracking as crossword
from hintwise.solvers.crossword.textbook import min_conflicts
from hintwise.solvers.knight import textbook as knight
from hintwise.solvers.maze.textbook import algorithms as maze
from hintwise.solvers.maze.textbook import jump_point, walkers
from hintwise.solvers.search import best_first, bidirectional, breadth_first, depth_first
from hintwise.solvers.search.recording.record import Record, record_search
from hintwise.solvers.search.recording.tracing import SourceLines

# A lane lists those that its search ran, in this order.
_TEXTBOOK: tuple[Callable[..., object], ...] = (
    maze.fill_dead_ends,
    best_first.best_first,
    breadth_first.breadth_first,
    bidirectional.bidirectional,
    bidirectional._Side.expand,
    depth_first.depth_first,
    depth_first.idastar,
    depth_first.search_within,
    depth_first.iterative_deepening,
    depth_first.depth_limited,
    jump_point._JumpProblem.successors,
    walkers.depth_first_walk,
    walkers.wall_follower,
    walkers.tremaux,
    knight.warnsdorff,
    knight.WarnsdorffProblem.choices,
    crossword.FillProblem.successors,
    crossword.first_unassigned,
    crossword.minimum_remaining_values,
    crossword.best_score_first,
    crossword.least_constraining_value,
    crossword.no_inference,
    crossword.forward_checking,
    crossword.ac3,
    min_conflicts.min_conflicts,
)


def record(
    level: AnyLevel, budget: Budget, moves: tuple[Hashable, ...], algorithm: str, heuristic: str | None, limit: Budget
) -> Iterator[Record]:
    """A textbook search, step by step and line by line."""
    budget = replace(budget, seconds=limit.seconds, nodes=limit.nodes, wait=True)
    yield record_search(level.rules, moves, algorithm, heuristic, budget, _textbook_source())


def warm_up(level: AnyLevel, budget: Budget) -> Iterator[bool]:
    """Have a new process load what a search of this level needs, before there is a search to wait for."""
    level.rules.problem()
    yield True


@cache
def _textbook_source() -> list[SourceLines]:
    return [SourceLines.of_function(function) for function in _TEXTBOOK]
