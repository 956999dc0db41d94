"""Testing a heuristic against true costs, and a search's answer against the best one.

admissible  the estimate is never below 0, or above the true cost of finishing
consistent  it is 0 at a goal, and no move lowers it by more than the move costs; so it is admissible too

One counterexample proves a heuristic wrong. Only a look at every position proves it right.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Generic, TypeVar

from hintwise.solvers.answers import Move, Solution, figure, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.rules import has_equal_prices
from hintwise.solvers.search.best_first import astar, best_first, dijkstra
from hintwise.solvers.search.breadth_first import breadth_first
from hintwise.solvers.search.distance_field import distances_to
from hintwise.solvers.search.frontier import PriorityQueue, Queue
from hintwise.solvers.search.own_code import BACKWARDS, GAVE_UP, WRONG_ANSWER, CodeFailed
from hintwise.solvers.search.problem import Problem, SearchFunction
from hintwise.solvers.search.searches import Solvable

Position = TypeVar("Position")

MAX_POSITIONS = 250_000  # the 3x3 sliding puzzle has 181,440
SAMPLE_SIZE = 15_000  # positions around the goal, and as many again around a solution
_TOLERANCE = 1e-6
_AT_A_LIMIT = re.compile("The search (stopped|ran out)|(.*, line [0-9]+: t|T)he code (ran out of time|took over)")


@dataclass(frozen=True)
class Counterexample(Generic[Position]):
    """A position whose estimate is above its cost, or, if there is a `next`, falls too far on the move to there."""

    position: Position
    estimate: float
    cost: float | None  # of finishing; None if that cannot be done, or is not known
    next: Position | None = None
    next_estimate: float | None = None


@dataclass(frozen=True)
class HeuristicCheck(Generic[Position]):
    """What was proved about a heuristic. None stands for "not decided"."""

    admissible: bool | None
    consistent: bool | None
    reason: str
    counterexample: Counterexample[Position] | None = None
    fault: str | None = None  # what is wrong, in a word


@dataclass(frozen=True)
class AnswerCheck:
    """What was proved about a search's answer. None stands for "not decided"."""

    legal: bool | None
    cheapest: bool | None
    reason: str
    fault: str | None = None  # why it gave no way, in a word


class _Graph(Generic[Position, Move]):
    """Some or all of a problem's positions, and the moves between them. A position is known by its index."""

    def __init__(self, problem: Problem[Position, Move], run: Run) -> None:
        self.positions: list[Position] = []
        self.sources: list[list[tuple[int, float]]] = []  # for each position, those that lead to it, and the price
        self._index_of: dict[Position, int] = {}
        self._expanded: set[int] = set()
        self._problem = problem
        self._run = run

    def explore(self, roots: Iterable[Position], limit: int) -> bool:
        """Add up to `limit` positions, breadth first, and say whether that was all that the roots lead to."""
        queue = [self._index(root) for root in roots]
        limit += len(self.positions)
        for index in queue:
            if index in self._expanded:
                continue
            if len(self.positions) > limit:
                return False
            self._run.visit()
            self._expanded.add(index)
            for _, child, price in self._problem.successors(self.positions[index]):
                reached = self._index(child)
                self.sources[reached].append((index, price))
                queue.append(reached)
        return True

    def costs(self) -> list[float]:
        """For each position, the cheapest way to a goal within the graph."""
        goals = [index for index, position in enumerate(self.positions) if self._problem.is_goal(position)]
        costs, _ = distances_to(goals, len(self.positions), self.sources.__getitem__)
        return costs

    def _index(self, position: Position) -> int:
        index = self._index_of.setdefault(position, len(self.positions))
        if index == len(self.positions):
            self.positions.append(position)
            self.sources.append([])
        return index


def check_heuristic(
    puzzle: Solvable[Position, Move], moves: Sequence[Move], heuristic: str | Callable[..., float], budget: Budget
) -> HeuristicCheck[Position]:
    """Test a heuristic on every position that can follow `moves`, or on a sample if they are too many.

    The counterexample is the one nearest to the goal. Raises ValueError for an unknown name.
    """
    run = Run(budget)
    try:
        problem = puzzle.problem(moves)
        estimate = puzzle.searches.estimator(problem.start, heuristic, run)
        estimate(problem.start)  # most mistakes show at once
        graph, is_whole = _Graph(problem, run), False
        with run.attempt(seconds=run.seconds_left / 3):
            is_whole = graph.explore([problem.start], min(MAX_POSITIONS, problem.max_nodes))
        if not is_whole:
            graph = _sample(puzzle, moves, run)
        return _judge(puzzle, graph, estimate, run, is_whole=is_whole)
    except OutOfBudget as stop:
        fault = fault_of(str(stop)) if isinstance(stop, CodeFailed) else None
        return HeuristicCheck(None, None, str(stop), fault=fault)


def _sample(puzzle: Solvable[Position, Move], moves: Sequence[Move], run: Run) -> _Graph[Position, Move]:
    """The positions around the goal and around a solution. A way within them may be dearer than the cheapest."""
    problem = puzzle.problem(moves)
    solution = puzzle.solve(moves, budget=_short(run))
    path = list(accumulate(solution.moves, puzzle.searches.rules.play, initial=problem.start))
    graph = _Graph(problem, run)
    for roots in (path[-1:], reversed(path)):
        with run.attempt(seconds=run.seconds_left / 4):
            graph.explore(roots, min(SAMPLE_SIZE, problem.max_nodes))
    return graph


def _judge(
    puzzle: Solvable[Position, Move],
    graph: _Graph[Position, Move],
    estimate: Callable[[Position], float],
    run: Run,
    *,
    is_whole: bool,
) -> HeuristicCheck[Position]:
    positions, costs = graph.positions, graph.costs()
    if min(costs) == math.inf:
        return HeuristicCheck(None, None, "No way to finish was found, so there are no costs to compare with.")

    def true_cost(index: int) -> float | None:
        cost = costs[index] if is_whole else puzzle.evaluate(positions[index], _short(run)).distance
        return None if cost == math.inf else cost

    estimates = [0.0] * len(positions)
    for index in sorted(range(len(positions)), key=costs.__getitem__):
        run.check()
        estimates[index] = said = estimate(positions[index])
        if -_TOLERANCE <= said <= costs[index] + _TOLERANCE:
            continue
        cost = true_cost(index)
        example = Counterexample(positions[index], said, cost)
        if said < 0:
            return HeuristicCheck(False, False, f"It says {figure(said)}, but no cost is below 0.", example, "negative")
        reason = f"It says {figure(said)}, but {_way(puzzle, costs[index] if cost is None else cost)}."
        return HeuristicCheck(False, False, reason, example, "inadmissible")

    drops = (
        (costs[source], source, target, price)
        for target, sources in enumerate(graph.sources)
        for source, price in sources
        if estimates[source] > price + estimates[target] + _TOLERANCE
    )
    admissible = True if is_whole else None
    if drop := min(drops, default=None):
        _, source, target, price = drop
        before, after = estimates[source], estimates[target]
        reason = f"It falls from {figure(before)} to {figure(after)} on a move that costs {figure(price)}."
        example = Counterexample(positions[source], before, true_cost(source), positions[target], after)
        return HeuristicCheck(admissible, False, reason, example, "inconsistent")
    tested = plural(len(positions), "position")
    if is_whole:
        return HeuristicCheck(True, True, f"It holds on all {tested} that a search can reach.")
    return HeuristicCheck(None, None, f"No fault showed in a sample of {tested}, which proves nothing of the rest.")


def _short(run: Run) -> Budget:
    """A budget for one question to the puzzle's own solver."""
    return replace(run.budget, seconds=min(2.0, run.seconds_left / 4))


def _way(puzzle: Solvable[Position, Move], cost: float) -> str:
    """What a position really needs: "2 moves solve it"."""
    if cost == 0:
        return "it is solved already"
    if not has_equal_prices(puzzle.searches.rules):
        return f"a way that costs {figure(cost)} solves it"
    return "1 move solves it" if cost == 1 else f"{figure(cost)} moves solve it"


def check_answer(answer: Solution[Move], best: Solution[Move]) -> AnswerCheck:
    """Judge a search's answer, whose moves were replayed, by the best solver's answer to the same position."""
    if answer.cost is None:
        return _check_no_way(answer, best)
    costs = f"Its way costs {figure(answer.cost)}"
    if best.cost is not None and answer.cost > best.cost + _TOLERANCE:
        return AnswerCheck(True, False, f"{costs}, but there is one that costs {figure(best.cost)}.")
    are_all_equal = best.status == "solved" and best.optimal is None
    meets_bound = best.lower_bound is not None and answer.cost <= best.lower_bound + _TOLERANCE
    if answer.optimal or are_all_equal or meets_bound:
        return AnswerCheck(True, True, f"{costs}, and no way is cheaper.")
    return AnswerCheck(True, None, f"{costs}. No cheaper one was found, but there may be one.")


def _check_no_way(answer: Solution[Move], best: Solution[Move]) -> AnswerCheck:
    if answer.reason.startswith(WRONG_ANSWER):
        return AnswerCheck(False, False, answer.reason, "reversed-path" if answer.reason == BACKWARDS else "illegal")
    if answer.status == "impossible" or (answer.reason == GAVE_UP and best.status == "impossible"):
        return AnswerCheck(True, True, "It found no way, and there is none.")
    if answer.reason == GAVE_UP and best.cost is not None:
        reason = f"It found no way, but there is one that costs {figure(best.cost)}."
        return AnswerCheck(False, False, reason, "illegal")
    return AnswerCheck(None, None, answer.reason, None if answer.reason == GAVE_UP else fault_of(answer.reason))


def fault_of(reason: str) -> str:
    """The fault of code that was stopped for this reason."""
    return "time-limit" if _AT_A_LIMIT.match(reason) else "error"


def textbook_answers(puzzle: Solvable[Position, Move], moves: Sequence[Move], budget: Budget) -> list[Solution[Move]]:
    """Three textbook searches, run as the user's own would be, so that their nodes are counted in the same way."""
    searches: dict[str, SearchFunction[Position, Move]] = {
        "bfs": lambda problem: breadth_first(problem, Queue()),
        "dijkstra": lambda problem: best_first(problem, PriorityQueue(dijkstra), reopen=True),
        "astar": lambda problem: best_first(problem, PriorityQueue(astar), reopen=True),
    }
    answers = []
    for name, search in searches.items():
        heuristic = None if name == "astar" else lambda position: 0  # or the estimate would break the others' ties
        answer = puzzle.solve(moves, algorithm=search, heuristic=heuristic, budget=budget)
        answers.append(replace(answer, algorithm=name, heuristic=""))
    return answers
