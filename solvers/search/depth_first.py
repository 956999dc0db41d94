"""Searches that keep one path, and back up along it. Their stack is a list, so no board is too deep."""

import math
from collections.abc import Iterator

from hintwise.solvers.answers import Move, Solution
from hintwise.solvers.budget import Run
from hintwise.solvers.search.problem import SLACK, Problem, State, exhausted
from hintwise.solvers.steps import Step


def every_solution(problem: Problem[State, Move], run: Run) -> Iterator[Solution[Move]]:
    """Walk a tree of choices in the order of `successors`, and yield each path that reaches a goal."""
    run.visit()
    if run.observer:
        run.observer(Step(problem.start, depth=0))
    if problem.is_goal(problem.start):
        yield Solution("solved", (), 0, optimal=None)
        return
    moves: list[Move] = []
    costs: list[float] = [0]
    untried = [iter(problem.successors(problem.start))]

    while untried:
        for move, state, price in untried[-1]:
            depth, cost = len(untried), costs[-1] + price
            run.visit(depth)
            if run.observer:
                run.observer(Step(state, cost, problem.estimate(state), depth, depth=depth, move=move))
            if problem.is_goal(state):
                yield Solution("solved", (*moves, move), cost, optimal=None)
                continue
            moves.append(move)
            costs.append(cost)
            untried.append(iter(problem.successors(state)))
            break
        else:  # nothing is left to try here: back up
            untried.pop()
            costs.pop()
            del moves[-1:]


def backtracking(problem: Problem[State, Move], run: Run) -> Solution[Move]:
    """Take the first choice, and on failure the next. For problems whose states never come round again."""
    return next(every_solution(problem, run), None) or exhausted(run)


def idastar(problem: Problem[State, Move], run: Run) -> Solution[Move]:
    """Search depth first under a bound on cost plus estimate, and raise the bound until a goal is met.

    Cheapest if the estimate is never too high, like A*, in the memory of a single path.
    """
    bound = problem.estimate(problem.start)
    while bound < math.inf:
        if problem.admissible:
            run.lower_bound = bound
        solution, bound = search_within(bound, problem, run)
        if solution:
            return solution
    return exhausted(run)


def search_within(bound: float, problem: Problem[State, Move], run: Run) -> tuple[Solution[Move] | None, float]:
    """A solution within `bound` if there is one, and the least total that was cut off."""
    run.visit()
    if run.observer:
        run.observer(Step(problem.start, 0, problem.estimate(problem.start), depth=0, bound=bound))
    if problem.is_goal(problem.start):
        return Solution("solved", (), 0, optimal=True), bound
    next_bound = math.inf
    moves: list[Move] = []
    path: dict[State, float] = {problem.start: 0}  # each state on the path, in order, with its cost
    untried = [iter(problem.successors(problem.start))]

    while untried:
        cost_here = next(reversed(path.values()))
        for move, state, price in untried[-1]:
            if state in path:
                continue
            cost, estimate, depth = cost_here + price, problem.estimate(state), len(path)
            if cost + estimate > bound + SLACK:
                next_bound = min(next_bound, cost + estimate)
                continue
            run.visit(depth)
            if run.observer:
                run.observer(Step(state, cost, estimate, depth, depth=depth, move=move, bound=bound))
            moves.append(move)
            if problem.is_goal(state):
                return Solution("solved", tuple(moves), cost, problem.admissible), bound
            path[state] = cost
            untried.append(iter(problem.successors(state)))
            break
        else:
            untried.pop()
            path.popitem()
            del moves[-1:]
    return None, next_bound
