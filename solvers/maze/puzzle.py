"""The maze puzzle, as the game and the library see it."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Count, Evaluation, Hint, MethodVerdict, Solution, Square, figure
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.maze.base import NO_GOAL, BaseMaze, Walls, read_layout
from hintwise.solvers.maze.counting import count_cheapest
from hintwise.solvers.maze.distance_field import TOLERANCE, DistanceField
from hintwise.solvers.maze.hints import plain as hints
from hintwise.solvers.maze.hints.facts import Detour, Remaining, Unexplored, Way
from hintwise.solvers.maze.hints.forks import Lookout, passage
from hintwise.solvers.maze.item_puzzle import ItemMaze
from hintwise.solvers.maze.layout import NAMES, direction_between, rows_of
from hintwise.solvers.maze.problem import HEURISTICS, MazeProblem
from hintwise.solvers.maze.textbook import algorithms as textbook
from hintwise.solvers.maze.textbook.jump_point import Landing
from hintwise.solvers.maze.tuned import solver
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Heuristic
from hintwise.solvers.search.searches import Searches
from hintwise.solvers.teacher import Teacher

_CHEAPEST_AIM = "take the cheapest way to a ring"
_SECONDS_WITH_A_PLAN = 0.05  # how long a hint waits for the distance field when it has a plan to fall back on


class Maze(BaseMaze[Square]):
    """Walk from the start to any goal. A position is the agent's square, and a move the square stepped on.

    In `grid`, # is a wall, . is floor, 2 to 9 floor that costs that much to enter, S the start and G a goal.
    With `fog`, hints speak only of what the agent has seen.

    A grid with gems, keys, doors, ice or arrows gives an `ItemMaze`, whose positions hold more than a square.
    """

    @property
    def searches(self) -> MazeSearches:
        return MazeSearches(self)

    @property
    def teacher(self) -> MazeTeacher:
        return MazeTeacher(self)

    def __new__(
        cls,
        grid: Sequence[str],
        *,
        start: Sequence[int] | None = None,
        goal: Sequence[int] | None = None,
        diagonal: bool = False,
        walls: Walls = "tiles",
        fog: bool = False,
    ) -> Any:
        layout = read_layout(grid, diagonal, walls)
        if layout.has_items:
            return ItemMaze(grid, start=start, goal=goal, diagonal=diagonal, walls=walls, fog=fog)
        maze = super().__new__(cls)
        maze.layout = layout  # a layout is shared while something holds it, so __init__ need not build it again
        return maze

    def __getnewargs__(self) -> tuple[Sequence[str]]:
        """What `copy` and `pickle` pass to `__new__`."""
        return (rows_of(self.layout.characters),)

    def _set_up(self) -> None:
        if not self.goals:
            raise ValueError(NO_GOAL)
        self.start = self.start_square
        self._field: DistanceField | None = None

    # Rules

    def legal_moves(self, position: Square) -> Iterable[Square]:
        return self.layout.neighbours(position)

    def play(self, position: Square, move: Square) -> Square:
        return self.layout.step(position, move)

    def is_finished(self, position: Square) -> bool:
        return position in self.goals

    def price(self, position: Square, move: Square) -> float:
        return self.layout.price(position, move)

    def describe(self, position: Square, move: Square) -> str:
        name = NAMES[direction_between(position, move)]
        if self.layout.cost_at[self.layout.cell(move)] <= 1:
            return name
        return f"{name}, cost {figure(self.price(position, move))}"

    def square_of(self, position: Square) -> Square:
        return position

    def entered(self, position: Square, move: Square) -> tuple[Square, ...]:
        return (self.play(position, move),)

    # Solvers

    def evaluate(self, position: Square, budget: Budget | None = None) -> Evaluation:
        try:
            distance = float(self.distance_field(Run(budget)).distance[self.layout.cell(position)])
        except OutOfBudget:
            return Evaluation(alive=None)
        if distance == math.inf:
            return Evaluation(alive=False)
        return Evaluation(alive=True, distance=round(distance, 7))

    def _auto(self, position: Square, run: Run) -> Solution[Square]:
        layout, cell = self.layout, self.layout.cell(position)
        path: NDArray[np.integer] | None
        if len(self.goals) == 1 and solver.is_ready(layout, run):
            path, name = solver.shortest_path(layout, cell, layout.cell(*self.goals), run)
        else:
            field = self.distance_field(run)
            path = field.path(cell) if field.distance[cell] < math.inf else None
            name = "distance-field"
        if path is None:
            return replace(self._impossible(position, run), algorithm=name)
        return Solution("solved", layout.squares(path[1:]), layout.cost_of(path), optimal=True, algorithm=name)

    def _hint(self, position: Square, moves: tuple[Square, ...], plan: tuple[Square, ...], run: Run) -> Hint[Square]:
        layout, cell = self.layout, self.layout.cell(position)
        view = self.viewpoint(position, moves)
        if plan and self._field is None:
            with run.attempt(seconds=_SECONDS_WITH_A_PLAN):
                self.distance_field(run)
            if self._field is None:
                return hints.one_step(view, plan, Remaining(len(plan), least_cost=None), others=())
        field = self.distance_field(run)
        least_cost = float(field.distance[cell])
        if least_cost == math.inf:
            return self.no_way_out(view, run)
        plan_cost = layout.cost_of(layout.cells((position, *plan))) if plan else math.inf
        if plan_cost > least_cost + TOLERANCE:
            plan = layout.squares(field.path(cell)[1:])
        return hints.one_step(view, plan, Remaining(len(plan), least_cost), self.other_ways(view, plan[0], run))

    def _count(self, position: Square, run: Run) -> Count:
        field, cell = self.distance_field(run), self.layout.cell(position)
        if field.distance[cell] == math.inf:
            return Count(0, complete=True, reason="No goal can be reached.")
        count = count_cheapest(self.layout, field, cell, run)
        reason = f"Only the cheapest paths are counted: each costs {figure(field.distance[cell])}."
        return Count(count, complete=True, reason=reason)

    def viewpoint(self, position: Square, moves: Sequence[Square]) -> hints.Viewpoint:
        behind = None
        if moves:
            row, col = moves[-2] if len(moves) > 1 else self.start
            behind = row, col
        return hints.Viewpoint(self.layout, position, behind, self.seen_from([self.start, *moves]))

    def other_ways(self, view: hints.Viewpoint, chosen: Square, run: Run) -> list[Way]:
        """The verdict on each way forward but the chosen one."""
        lookout = Lookout(self.layout, self.distance_field(run), view.here, view.seen, run)
        return [lookout.judge(onto) for onto in view.ways_forward() if onto != chosen]

    def no_way_out(self, view: hints.Viewpoint, run: Run) -> Hint[Square]:
        proof = self._impossible(view.here, run)
        if not (proof.squares and view.has_seen(proof.squares)):
            return Hint("impossible", "There is no way out", "Walls block every way to the goal.")
        return Hint("impossible", "There is no way out", proof.reason, squares=proof.squares)

    def distance_field(self, run: Run) -> DistanceField:
        if self._field is None:
            goals = [self.layout.cell(goal) for goal in self.goals]
            self._field = solver.distance_field(self.layout, goals, run)
        return self._field

    def _impossible(self, position: Square, run: Run) -> Solution[Square]:
        """The answer once it is proved that no goal can be reached."""
        reason = "Walls block every way to the goal."
        squares: tuple[Square, ...] = ()
        with run.attempt():
            from_here = solver.distance_field(self.layout, [self.layout.cell(position)], run)
            region = np.flatnonzero(from_here.distance < math.inf)
            reason, squares = hints.why_impossible(self.layout, region, self.goals)
        return Solution("impossible", reason=reason, squares=squares)


class MazeSearches(Searches[Square, Square]):
    """The searches of this kind of maze."""

    rules: Maze
    heuristics = HEURISTICS

    def algorithms(self) -> Sequence[Algorithm]:
        return textbook.algorithms(self.rules.layout.diagonal)

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return (solver.KERNELS,) if large or solver.is_worthwhile(self.rules.layout) else ()

    def mark(self, state: Square | Landing, move: Hashable) -> int:
        # A million cells are far lighter to keep and to send than a million squares.
        return self.rules.layout.cell(state.square if isinstance(state, Landing) else state)

    def problem(self, position: Square) -> MazeProblem:
        _, heuristic = self.choose("astar")
        return MazeProblem(self.rules.layout, position, self.rules.goals, heuristic)

    def named_estimate(self, name: str, run: Run) -> Callable[[Square], float]:
        return MazeProblem(self.rules.layout, self.rules.start, self.rules.goals, name).estimate

    def search(self, position: Square, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Square]:
        return algorithm.search(MazeProblem(self.rules.layout, position, self.rules.goals, heuristic), run)

    def numbered_marks(self) -> int:
        return self.rules.layout.costs.size


class MazeTeacher(Teacher[Square, Square]):
    """Teaches the way one fork at a time."""

    rules: Maze

    def hint(self, position: Square, moves: tuple[Square, ...], plan: tuple[Square, ...], run: Run) -> Hint[Square]:
        field, cell = self.rules.distance_field(run), self.rules.layout.cell(position)
        view = self.rules.viewpoint(position, moves)
        if field.distance[cell] == math.inf:
            return self.rules.no_way_out(view, run)
        plan = self.rules.layout.squares(field.path(cell)[1:])
        return hints.to_next_fork(view, plan, self.rules.other_ways(view, plan[0], run))

    def judge(self, position: Square, move: Square) -> MethodVerdict | None:
        try:
            field = self.rules.distance_field(Run())
        except OutOfBudget:
            return None
        before, after = field.distance[self.rules.layout.cells([position, move])]
        if before == math.inf:
            return None
        if self.rules.price(position, move) + after <= before + TOLERANCE:
            is_fork = len(self.rules.layout.neighbours(position)) > 2
            return MethodVerdict("cheaper-way" if is_fork else "corridor", _CHEAPEST_AIM, serves_aim=True)
        # A review judges every move of a game, so it has no nodes to spare for searching the whole maze.
        way = Lookout(self.rules.layout, field, position, self.rules.seen_from([position]), Run(Budget(nodes=0))).judge(
            move
        )
        if isinstance(way, Unexplored):
            return None
        aim = _CHEAPEST_AIM if isinstance(way, Detour) else "keep out of a way that leads to no ring"
        return MethodVerdict(hints.TECHNIQUES[type(way)], aim, serves_aim=False)

    def reaches_aim(self, start: Square, hint: Hint[Square], position: Square) -> bool:
        field = self.rules.distance_field(Run())
        equals = [way.onto for way in hint.facts_of(Detour) if not way.extra]
        plans = [self.rules.layout.squares(field.path(self.rules.layout.cell(onto))) for onto in equals]
        return position in {hint.step[-1], *(passage(self.rules.layout, plan).squares[-1] for plan in plans)}
