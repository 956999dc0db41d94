"""The orders in which each kind of search may expand a graph's states."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from hintwise.solvers.search.diagnosis.graphs import Graph


class Way(NamedTuple):
    """A path that waits in the frontier."""

    path: tuple[str, ...]
    cost: int
    estimate: int
    age: int  # how many states had been expanded when it was added

    @property
    def state(self) -> str:
        """Where it ends."""
        return self.path[-1]


class Order(NamedTuple):
    """A rule for taking ways from the frontier."""

    takes: str  # in words
    priority: Callable[[Way], int]
    keeps: Literal["best", "first", "cheapest"] = "best"  # which of two ways to one state


KINDS = {
    "bfs": Order("the fewest moves", lambda way: len(way.path) - 1),
    "dfs": Order("the latest arrival", lambda way: -way.age),
    "dijkstra": Order("the lowest g", lambda way: way.cost),
    "astar": Order("the lowest g + h", lambda way: way.cost + way.estimate),
    "greedy": Order("the lowest h", lambda way: way.estimate),
}
TITLES = {"bfs": "Breadth-first", "dfs": "Depth-first", "dijkstra": "Dijkstra", "astar": "A*", "greedy": "Greedy"}
CHEAPEST_KINDS = ("dijkstra", "astar")
INFORMED_KINDS = ("astar", "greedy")
ASTAR_BY_MOVES = Order("the lowest number of moves + h", lambda way: len(way.path) - 1 + way.estimate)


def variants(order: Order) -> list[Order]:
    """An order with each rule for two ways to one state. The books differ on that for depth-first search."""
    return [order, order._replace(keeps="first"), order._replace(keeps="cheapest")]


def follow(graph: Graph, order: Order, taken: Sequence[str] = ()) -> list[Way]:
    """The ways that an order takes, up to a goal. Each tie is broken as in `taken`, where that is possible."""
    frontier = {graph.start: Way((graph.start,), 0, graph.estimates[graph.start], 0)}
    closed: dict[str, Way] = {}
    while frontier:
        lowest = min(map(order.priority, frontier.values()))
        tied = [state for state, way in frontier.items() if order.priority(way) == lowest]
        wanted = [*taken[len(closed) : len(closed) + 1], *graph.goals, *tied]
        state = next(state for state in wanted if state in tied)
        way = closed[state] = frontier.pop(state)
        if state in graph.goals:
            break
        for child, cost in graph.children(state).items():
            new = Way((*way.path, child), way.cost + cost, graph.estimates[child], len(closed))
            if child not in closed and (child not in frontier or _replaces(order, new, frontier[child])):
                frontier[child] = new
    return list(closed.values())


def best_way(graph: Graph, kind: str = "dijkstra") -> Way | None:
    """The way to a goal that a right search of this kind finds, if there is one."""
    last = follow(graph, KINDS[kind])[-1]
    return last if last.state in graph.goals else None


def _replaces(order: Order, new: Way, old: Way) -> bool:
    if order.keeps == "cheapest":
        return new.cost < old.cost
    return order.keeps == "best" and order.priority(new) < order.priority(old)
