"""The worker's job for a race: the way that each rival will walk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Budget
from hintwise.solvers.maze.layout import FIRST_DIAGONAL, ROOT_2
from hintwise.solvers.steps import Step

WALKERS = ("dfs", "tremaux", "wall-follower")

_SECONDS_PER_RIVAL = 5


@dataclass(frozen=True)
class RivalPath:
    """A racing agent's whole path, with the cost so far at each step."""

    title: str
    cells: NDArray[np.int64]  # the first is where it stands
    costs: NDArray[np.float64]  # the total cost on reaching each of them
    arrives: bool


def rival_paths(
    level: MazeLevel, budget: Budget, start: Square, algorithms: tuple[str, ...]
) -> Iterator[list[RivalPath]]:
    """Each algorithm's walk from `start`."""
    budget = replace(budget, seconds=_SECONDS_PER_RIVAL)
    yield [_rival_path(level.changed(start=start), algorithm, budget) for algorithm in algorithms]


def _rival_path(level: MazeLevel, name: str, budget: Budget) -> RivalPath:
    maze = level.build()
    steps: list[Step] = []  # a walker that never arrives has no solution, but it has walked all the same
    solution = maze.solve(algorithm=name, budget=budget, observer=steps.append if name in WALKERS else None)
    cells = maze.layout.cells([step.state for step in steps] or [maze.start, *solution.moves])
    is_straight = maze.layout.directions(cells) < FIRST_DIAGONAL
    prices = maze.layout.costs.ravel()[cells[1:]] * np.where(is_straight, 1, ROOT_2)
    title = next(algorithm.title for algorithm in maze.searches.algorithms() if algorithm.name == name)
    return RivalPath(title, cells, np.concatenate(([0.0], np.cumsum(prices))), solution.status == "solved")
