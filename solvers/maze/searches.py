"""The textbook searches that a maze offers, each with its problem."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from hintwise.solvers.answers import Solution, Square
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze import item_problem
from hintwise.solvers.maze.distance_field import plain_field
from hintwise.solvers.maze.problem import HEURISTICS, MazeProblem
from hintwise.solvers.maze.rules import ItemPosition, MazeRules, Position
from hintwise.solvers.maze.textbook.algorithms import algorithms, algorithms_with_items
from hintwise.solvers.maze.textbook.jump_point import Landing
from hintwise.solvers.maze.tuned import gem_kernels
from hintwise.solvers.maze.tuned.item_solver import ItemSolver
from hintwise.solvers.maze.tuned.solver import KERNELS, is_worthwhile
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Heuristic, Problem
from hintwise.solvers.search.searches import Searches

_MAX_DISTANCES = 20_000_000  # that are kept for the user's heuristic


class MazeSearches(Searches[Position, Square]):
    """Searches whose states are squares."""

    rules: MazeRules
    heuristics = HEURISTICS

    def algorithms(self) -> Sequence[Algorithm]:
        return algorithms(self.rules.layout.diagonal)

    def problem_with(self, position: Position, heuristic: Heuristic, run: Run) -> Problem[Position, Square]:
        """The problem that starts at a position, with this heuristic."""
        return MazeProblem(self.rules.layout, position, self.rules.goals, heuristic)

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        is_needed = large or is_worthwhile(self.rules.layout)
        return (KERNELS,) if is_needed else ()

    def problem(self, position: Position) -> Problem[Position, Square]:
        _, heuristic = self.choose("astar")
        return self.problem_with(position, heuristic, Run(Budget(seconds=None)))

    def attributes(self) -> dict[str, object]:
        maze, layout = self.rules, self.rules.layout

        @lru_cache(maxsize=_MAX_DISTANCES // layout.costs.size + 1)
        def distances_to(square: Square) -> memoryview:
            return plain_field(layout, [layout.cell(square)], Run(Budget(seconds=None))).distance.data

        def distance(a: Square, b: Square) -> float:
            if not (layout.contains(a) and layout.contains(b)):
                raise ValueError(f"{a} and {b} are not both squares of the maze")
            return distances_to(b)[layout.cell(a)]

        def gems(state: Position) -> tuple[Square, ...]:
            return tuple(maze.gems_left(state))

        goals = tuple(sorted(maze.goals))
        return {"rows": layout.rows, "cols": layout.cols, "goals": goals, "gems": gems, "distance": distance}

    def named_estimate(self, name: str, run: Run) -> Callable[[Position], float]:
        return self.problem_with(self.rules.start, name, run).estimate

    def search(self, position: Position, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Square]:
        return algorithm.search(self.problem_with(position, heuristic, run), run)

    def mark(self, state: Square | Landing | ItemPosition, move: Hashable) -> int:
        # A million cells are far lighter to keep and to send than a million squares.
        return self.rules.layout.cell(state.square if isinstance(state, (Landing, ItemPosition)) else state)

    def numbered_marks(self) -> int:
        return self.rules.layout.costs.size


class ItemSearches(MazeSearches):
    """Searches whose states are whole positions, with the items that are gone."""

    heuristics = item_problem.HEURISTICS

    def __init__(self, solver: ItemSolver) -> None:
        super().__init__(solver.maze)
        self._solver = solver

    def algorithms(self) -> Sequence[Algorithm]:
        return algorithms_with_items(*self.heuristics)

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return (gem_kernels.KERNELS,) if large or self._solver.graph.is_large else ()

    def problem_with(self, position: Position, heuristic: Heuristic, run: Run) -> Problem[Position, Square]:
        distances = self._solver.distances(run)
        return item_problem.ItemProblem(self.rules, position, distances, heuristic)
