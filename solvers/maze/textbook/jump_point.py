"""Jump point search: A* that skips along open ground (Harabor and Grastien, 2011, with no corner cut).

Of the many equal paths across open ground it keeps the one that takes its diagonals first. Such a path
can only turn where a wall has just ended beside it, so those squares are the only nodes.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from hintwise.solvers.answers import Solution, Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.layout import ROOT_2, Layout, ahead
from hintwise.solvers.maze.problem import MazeProblem
from hintwise.solvers.search.best_first import astar
from hintwise.solvers.search.problem import Problem
from hintwise.solvers.search.verdicts import run_best_first


class Landing(NamedTuple):
    """A jump point, and the direction of the jump that reached it."""

    square: Square
    heading: int | None


def jump_point(problem: MazeProblem, run: Run) -> Solution[Square]:
    """Run A* over jump points, and fill in the squares between them."""
    if objection := objection_to_jumping(problem.layout):
        return Solution("unknown", reason=f"Jump point search does not apply: {objection}.")
    solution = run_best_first(_JumpProblem(problem), run, astar)
    path = problem.layout.with_jumps_filled(problem.layout.cells([problem.start, *solution.moves]))
    return replace(solution, moves=problem.layout.squares(path[1:]))


def objection_to_jumping(layout: Layout) -> str:
    """Why jump point search does not apply to this layout. Empty if it does."""
    if not layout.diagonal:
        return "it needs diagonal steps, and this maze has none"
    if layout.has_terrain:
        return "it needs every square to cost the same, and this maze has terrain"
    if layout.thin:
        return "it needs walls that fill whole squares, and these are thin"
    return ""


class _JumpProblem(Problem[Landing, Square]):
    """A maze whose moves are jumps. Directions 0 to 3 are straight, and 4 to 7 diagonal."""

    def __init__(self, maze: MazeProblem) -> None:
        self.maze = maze
        self.start = Landing(maze.start, None)
        self.admissible = maze.admissible

    def is_goal(self, state: Landing) -> bool:
        return self.maze.is_goal(state.square)

    def estimate(self, state: Landing) -> float:
        return self.maze.estimate(state.square)

    def successors(self, state: Landing) -> Iterable[tuple[Square, Landing, float]]:
        square, heading = state
        for direction in self._directions(square, heading):
            if point := self._jump(square, direction):
                steps = max(abs(point[0] - square[0]), abs(point[1] - square[1]))
                price = steps if direction < 4 else steps * ROOT_2
                yield point, Landing(point, direction), price

    def _directions(self, square: Square, heading: int | None) -> Iterable[int]:
        if heading is None:
            return range(8)
        if heading >= 4:
            return heading, *_straight_parts(heading)
        return heading, *self._forced_turns(square, heading)

    def _forced_turns(self, square: Square, heading: int) -> list[int]:
        """The turns that a straight run must consider, because a wall beside it has just ended."""
        is_open = self.maze.layout.is_open
        behind = ahead(square, (heading + 2) % 4)
        right, left = (heading + 1) % 4, (heading + 3) % 4
        turns: list[int] = []
        for side, diagonal in ((right, 4 + heading), (left, 4 + left)):
            if is_open(square, side) and not is_open(behind, side):
                turns += side, diagonal
        return turns

    def _jump(self, square: Square, direction: int) -> Square | None:
        """The next jump point in a direction, if one comes before a wall."""
        while self.maze.layout.is_open(square, direction):
            square = ahead(square, direction)
            if self.maze.is_goal(square):
                return square
            if direction < 4 and self._forced_turns(square, direction):
                return square
            if direction >= 4 and any(self._jump(square, part) for part in _straight_parts(direction)):
                return square
        return None


def _straight_parts(diagonal: int) -> tuple[int, int]:
    """The two straight directions that add up to a diagonal."""
    return diagonal - 4, (diagonal - 3) % 4
