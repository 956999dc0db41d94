"""The textbook ways to a tour: Warnsdorff's rule, backtracking with and without it, and A*."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from hintwise.solvers.answers import Move, Solution, Square, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.counting import FRONTIER_KERNELS
from hintwise.solvers.knight.finishing import EXACT_KERNELS
from hintwise.solvers.knight.rules import KnightRules
from hintwise.solvers.knight.walk import Walk
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search.catalog import ASTAR, BACKTRACKING, Algorithm
from hintwise.solvers.search.problem import Heuristic, Problem, RulesProblem, State
from hintwise.solvers.search.searches import Searches
from hintwise.solvers.steps import Step

MAX_SQUARES_IN_MEMORY = 20_000_000  # in all the paths that a search expands, if each is a whole tuple

TIE_BREAKS = {
    "roth": "Among squares with equally few exits, the farthest from the centre.",
    "pohl": "Among squares with equally few exits, the one whose exits have the fewest exits in all.",
    "first": "Among squares with equally few exits, the first clockwise from one o'clock.",
}
ESTIMATES = {
    "stranded": "The squares left, and one more if counting exits shows a dead end.",
    "squares-left": "The squares left. Every path then has the same g + h, so A* goes depth first.",
}


@dataclass(eq=False, slots=True, repr=False)
class LinkedPath:
    """A path as a linked list: its last cell and the path before. Extending it copies nothing."""

    cell: int
    before: LinkedPath | None
    length: int


class TourProblem(Problem[LinkedPath, Square]):
    """The tree of all paths that continue a given one. One `Walk` is moved to whichever path is asked about."""

    def __init__(self, board: Chessboard, path: Path, heuristic: Heuristic = None) -> None:
        self.board = board
        self.heuristic = heuristic
        self.admissible = not callable(heuristic)
        self.start = LinkedPath(0, None, len(path))
        self._at = self.start  # the path that the walk is on
        self._walk = Walk(board, path)

    def is_goal(self, state: LinkedPath) -> bool:
        return state.length == len(self.board) and self.walk_to(state).is_tour()

    def successors(self, state: LinkedPath) -> Iterator[tuple[Square, LinkedPath, float]]:
        for cell in self.choices(self.walk_to(state)):
            yield self.board.square(cell), LinkedPath(cell, state, state.length + 1), 1

    def estimate(self, state: LinkedPath) -> float:
        if callable(self.heuristic):
            return self.heuristic(self.board.squares(self.walk_to(state).cells))
        left = len(self.board) - state.length
        if self.heuristic == "stranded" and self.walk_to(state).is_stranded():
            return left + 1
        return left

    def choices(self, walk: Walk) -> list[int]:
        """The next cells, in the order to try them."""
        return walk.choices()

    def walk_to(self, state: LinkedPath) -> Walk:
        """The walk, moved to `state`: back to where the two paths fork, and then forward."""
        here, there, ahead = self._at, state, []
        while here is not there:
            if here.before and here.length >= there.length:
                self._walk.leave()
                here = here.before
            elif there.before:
                ahead.append(there.cell)
                there = there.before
        for cell in reversed(ahead):
            self._walk.enter(cell)
        self._at = state
        return self._walk


class WarnsdorffProblem(TourProblem):
    """The same tree, with the square of fewest exits first. The heuristic breaks ties."""

    def estimate(self, state: LinkedPath) -> float:
        return len(self.board) - state.length

    def choices(self, walk: Walk) -> list[int]:
        exits, tie_break = walk.exits, self._tie_break(walk)
        return sorted(walk.choices(), key=lambda cell: (exits[cell], tie_break(cell)))

    def _tie_break(self, walk: Walk) -> Callable[[int], float]:
        board, heuristic = self.board, self.heuristic
        if callable(heuristic):
            return lambda cell: heuristic(board.squares([*walk.cells, cell]))
        if heuristic == "pohl":
            return lambda cell: sum(walk.exits[cell + step] for step in board.steps if walk.free[cell + step])
        if heuristic == "roth":
            return lambda cell: -board.remoteness.item(cell)
        return lambda cell: 0


def warnsdorff(problem: Problem[State, Move]) -> list[Move] | None:
    """Always take the first successor, and never back up. In a `WarnsdorffProblem` that has the fewest exits."""
    state, moves = problem.start, []
    while not problem.is_goal(state):
        first = next(iter(problem.successors(state)), None)
        if first is None:
            return None
        move, state, _ = first
        moves.append(move)
    return moves


class _WatchedTour(Problem[LinkedPath, Square]):
    """A problem that counts and reports each goal test: for Warnsdorff's rule, which has no frontier to watch."""

    def __init__(self, problem: TourProblem, run: Run) -> None:
        self.start = self.latest = problem.start
        self._problem = problem
        self._run = run

    def is_goal(self, state: LinkedPath) -> bool:
        self.latest = state
        depth = state.length - self.start.length
        self._run.visit(depth)
        if self._run.observer:
            move = self._problem.board.square(state.cell) if depth else None
            self._run.observer(Step(state, depth, self._problem.estimate(state), depth, depth=depth, move=move))
        return self._problem.is_goal(state)

    def successors(self, state: LinkedPath) -> Iterator[tuple[Square, LinkedPath, float]]:
        return self._problem.successors(state)


def run_warnsdorff(problem: TourProblem, run: Run) -> Solution[Square]:
    """Warnsdorff's rule is a rule of thumb, so getting stuck proves nothing."""
    watched = _WatchedTour(problem, run)
    moves = warnsdorff(watched)
    if moves is not None:
        return Solution("solved", tuple(moves), len(moves), optimal=None)
    left = len(problem.board) - watched.latest.length
    end = f"got stuck with {plural(left, 'square')} left" if left else "ended too far from the start"
    return Solution("unknown", reason=f"Warnsdorff's rule {end}. A tour may still exist.")


WARNSDORFF = Algorithm(
    "warnsdorff",
    "Warnsdorff",
    run_warnsdorff,
    how="Jumps to the square with the fewest exits, and never backs up.",
    guarantee="Usually a tour at once, but getting stuck proves nothing.",
    rule="the fewest exits",
    heuristics=tuple(TIE_BREAKS),
)
WARNSDORFF_BACKTRACKING = replace(
    BACKTRACKING,
    name="warnsdorff-backtracking",
    title="Warnsdorff, backing up",
    how="Tries the fewest exits first, and backs up when it is stuck.",
    rule="the fewest exits among the untried jumps",
    heuristics=tuple(TIE_BREAKS),
)
TOUR_ASTAR = replace(
    ASTAR, guarantee="Finds a tour or proves there is none, given memory.", heuristics=tuple(ESTIMATES)
)


class KnightSearches(Searches[Path, Square]):
    """The searches for a tour."""

    rules: KnightRules
    heuristics = TIE_BREAKS | ESTIMATES

    def algorithms(self) -> Sequence[Algorithm]:
        return WARNSDORFF, BACKTRACKING, TOUR_ASTAR, WARNSDORFF_BACKTRACKING

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return (EXACT_KERNELS, FRONTIER_KERNELS) if large else (EXACT_KERNELS,)

    def problem(self, position: Path) -> Problem[Path, Square]:
        problem = RulesProblem(self.rules, position, estimate=lambda path: len(self.rules.board) - len(path))
        problem.max_nodes = min(problem.max_nodes, MAX_SQUARES_IN_MEMORY // len(self.rules.board))
        return problem

    def attributes(self) -> dict[str, object]:
        board = self.rules.board
        return {"rows": board.rows, "cols": board.cols, "jumps": board.jumps}

    def named_estimate(self, name: str, run: Run) -> Callable[[Path], float]:
        def estimate(path: Path) -> float:
            problem = TourProblem(self.rules.board, path, name)
            return problem.estimate(problem.start)

        return estimate

    def search(self, position: Path, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Square]:
        problem_type = WarnsdorffProblem if algorithm in (WARNSDORFF, WARNSDORFF_BACKTRACKING) else TourProblem
        solution = algorithm.search(problem_type(self.rules.board, position, heuristic), run)
        run.lower_bound = None  # all tours are equally long, so A*'s bound says nothing
        return replace(solution, optimal=None)
