"""The shell's jobs for the worker. Each takes the level and a budget, and yields answers."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from hintwise.levels import new
from hintwise.levels.campaign import daily
from hintwise.levels.level import AnyLevel, Level, Size
from hintwise.levels.registry import LEVEL_TYPES
from hintwise.solvers.answers import Hint, Move, Solution, Style
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.puzzle import Position

# A quick try first, so that an easy answer is not held up by a solver that uses all the time it is given.
QUICK_SECONDS = 0.25
USUAL_SECONDS = 2.0
THINKING_SECONDS = (QUICK_SECONDS, USUAL_SECONDS, 30.0)
SHORTENING_SECONDS = (0.3, 2.0)


def advise(
    level: Level[Position, Move], budget: Budget, moves: tuple[Move, ...], plan: tuple[Move, ...], style: Style
) -> Iterator[Hint[Move]]:
    """A hint as soon as there is one, and then another whenever a better plan turns up. A method has no better."""
    puzzle = level.rules
    for seconds in THINKING_SECONDS:
        hint = puzzle.hint(moves, budget=replace(budget, seconds=seconds), plan=plan, style=style)
        is_last_try = budget.seconds is not None and seconds >= budget.seconds
        if hint.status != "unknown" or is_last_try:
            break
    yield hint
    is_undo_unproved = hint.status == "dead_end" and hint.optimal is False
    if is_undo_unproved and seconds == QUICK_SECONDS:
        closer = puzzle.hint(moves, budget=replace(budget, seconds=USUAL_SECONDS), style=style)
        if closer.status != "unknown":
            yield closer
    for seconds in SHORTENING_SECONDS:
        if hint.status != "move" or hint.optimal is not False or hint.technique:
            return
        solution = puzzle.solve(moves, budget=replace(budget, seconds=seconds))
        if solution.status == "solved" and (solution.optimal or len(solution.moves) < len(hint.plan)):
            hint = puzzle.hint(moves, budget=replace(budget, seconds=QUICK_SECONDS), plan=solution.moves, style=style)
            yield hint


def advise_on(
    level: Level[Position, Move], budget: Budget, moves: tuple[Move, ...], entry: str
) -> Iterator[Hint[Move]]:
    """The hint about one part of a level."""
    yield level.changed(moves=moves).hint(budget=replace(budget, seconds=USUAL_SECONDS), entry=entry)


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


def generate(_: None, budget: Budget, puzzle: str, size: Size, options: dict[str, Any]) -> Iterator[AnyLevel]:
    """A new random level. `options` are the difficulty and the puzzle's own."""
    yield new(puzzle, size, **options)


def generate_daily(_: None, budget: Budget, puzzle: str, day: date) -> Iterator[AnyLevel]:
    """A day's level."""
    yield daily(puzzle, day)
