"""The maze puzzle, as the game and the library see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hintwise.solvers.answers import Count, Evaluation, Hint, Solution, Square, figure
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.maze.counting import count_paths, count_walks
from hintwise.solvers.maze.hints import items, plain
from hintwise.solvers.maze.hints.viewpoint import Viewpoint
from hintwise.solvers.maze.rules import ItemPosition, MazeRules, Moves, Position
from hintwise.solvers.maze.searches import ItemSearches, MazeSearches
from hintwise.solvers.maze.teaching.items import ItemTeacher
from hintwise.solvers.maze.teaching.plain import ForkTeacher
from hintwise.solvers.maze.tuned.item_solver import ItemSolver
from hintwise.solvers.maze.tuned.solver import PathSolver
from hintwise.solvers.search.problem import Problem


class Maze(MazeRules):
    """Walk from the start to any goal. A position is the agent's square, and a move the square stepped on.

    In `grid`, # is a wall, . is floor, 2 to 9 floor that costs that much to enter, S the start and G a goal.
    With gems, keys, doors, ice or arrows, a position is an `ItemPosition`.
    With `fog`, hints speak only of what the agent has seen.
    """

    if TYPE_CHECKING:  # our own code knows which kind of position it has, but a caller must tell them apart
        start: Square | ItemPosition

        def play(self, position: Square | ItemPosition, move: Square) -> Square | ItemPosition: ...
        def after(self, moves: Sequence[Square], position: Position = None) -> Square | ItemPosition: ...
        def problem(self, moves: Sequence[Square] = ()) -> Problem[Square | ItemPosition, Square]: ...

    @cached_property
    def solver(self) -> PathSolver | ItemSolver:
        """The tuned solver, with all that it has worked out."""
        return ItemSolver(self) if self.has_items else PathSolver(self.layout, self.goals)

    @property
    def searches(self) -> MazeSearches:
        return ItemSearches(self.solver) if isinstance(self.solver, ItemSolver) else MazeSearches(self)

    @property
    def teacher(self) -> ForkTeacher | ItemTeacher:
        return ItemTeacher(self.solver) if isinstance(self.solver, ItemSolver) else ForkTeacher(self, self.solver)

    def evaluate(self, position: Position, budget: Budget | None = None) -> Evaluation:
        return self.solver.evaluate(position, Run(budget))

    def _auto(self, position: Position, run: Run) -> Solution[Square]:
        if isinstance(self.solver, ItemSolver) and not self.solver.can_finish(position, run):
            proof = items.impossible(self.solver, Viewpoint(self, position), run)
            return Solution("impossible", reason=proof.detail, squares=proof.squares, algorithm="place-search")
        return self.solver.solve(position, run)

    def _hint(self, position: Position, moves: Moves, plan: Moves, run: Run) -> Hint[Square]:
        view = Viewpoint.after(self, moves, position)
        if isinstance(self.solver, ItemSolver):
            return items.hint(self.solver, view, plan, run)
        return plain.hint(self.solver, view, plan, run)

    def _count(self, position: Position, run: Run) -> Count:
        if not self.solver.can_finish(position, run):
            return Count(0, complete=True, reason="The maze cannot be finished.")
        if isinstance(self.solver, ItemSolver):
            count, cost = count_walks(self.searches.problem_with(position, "spanning-tree", run), run)
        else:
            count, cost = count_paths(self.layout, self.solver.field(run), self.layout.cell(position), run)
        return Count(count, complete=True, reason=f"Only the cheapest ways are counted: each costs {figure(cost)}.")
