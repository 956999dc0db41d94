"""Best-first search. A*, Dijkstra's search and greedy search differ only in their frontier's priority."""

import math

from hintwise.solvers.answers import Move
from hintwise.solvers.search.frontier import Frontier, SearchNode
from hintwise.solvers.search.problem import SLACK, Problem, State

WEIGHT = 2


def best_first(problem: Problem[State, Move], frontier: Frontier[State, Move], *, reopen: bool) -> list[Move] | None:
    """Expand the most promising node, given a `PriorityQueue`, until that node is a goal.

    With `reopen`, a state is expanded again when a cheaper way to it is found.
    """
    frontier.add(SearchNode(problem.start, estimate=problem.estimate(problem.start)))
    cost_so_far: dict[State, float] = {problem.start: 0}
    closed: set[State] = set()

    while node := frontier.pop():
        if problem.is_goal(node.state):
            return node.moves()
        if not reopen:
            closed.add(node.state)
        for move, state, price in problem.successors(node.state):
            cost = node.cost + price
            if cost < cost_so_far.get(state, math.inf) - SLACK and state not in closed:
                cost_so_far[state] = cost
                frontier.add(SearchNode(state, node, move, cost, problem.estimate(state)))
    return None


def astar(cost: float, estimate: float) -> float:
    """Cost plus estimate. Finds the cheapest way, if the estimate is never too high."""
    return cost + estimate


def dijkstra(cost: float, estimate: float) -> float:
    """The cost alone. Always finds the cheapest way."""
    return cost


def greedy(cost: float, estimate: float) -> float:
    """The estimate alone. Quick, and not always cheapest."""
    return estimate


def weighted_astar(cost: float, estimate: float) -> float:
    """A* that trusts the estimate more than the cost. Quicker, and not always cheapest."""
    return cost + WEIGHT * estimate
