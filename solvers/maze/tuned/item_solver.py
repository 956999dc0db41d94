"""The solver of mazes with items: A* between places for a few gems, and local search with a lower bound for many."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hintwise.solvers.answers import Evaluation, Solution, Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.items import Arrow
from hintwise.solvers.maze.rules import ItemPosition, MazeRules
from hintwise.solvers.maze.tuned.dead_ends import DeadEndProver
from hintwise.solvers.maze.tuned.distances import MAX_GEMS_IN_TABLE, Costs, Distances, TourTable, numbers_in
from hintwise.solvers.maze.tuned.gem_kernels import KERNELS
from hintwise.solvers.maze.tuned.places import FINISH, Leg, PlaceGraph, State
from hintwise.solvers.maze.tuned.tour import Tour
from hintwise.solvers.search.best_first import astar, best_first
from hintwise.solvers.search.frontier import PriorityQueue
from hintwise.solvers.search.problem import MAX_NODES_IN_MEMORY, Problem

_SHARE_FOR_PROOF = 0.8  # of the time; the rest is kept for a route that is not proved cheapest
_SHARE_FOR_BOUND = 0.4  # of the time, at most
_MAX_GEMS_TO_PROVE = 120


class Route(NamedTuple):
    """A way to finish, with what is proved about the cheapest."""

    legs: Sequence[Leg]
    lower_bound: int = 0

    @property
    def moves(self) -> tuple[Square, ...]:
        """All the moves."""
        return tuple(move for leg in self.legs for move in leg.moves)

    @property
    def cost(self) -> int:
        """What they cost."""
        return sum(leg.cost for leg in self.legs)

    @property
    def is_cheapest(self) -> bool:
        """Whether it is proved that no way costs less."""
        return self.cost <= self.lower_bound


class ItemSolver:
    """Solves one maze, and caches its work. Ask for a route only from a state that can be finished."""

    def __init__(self, maze: MazeRules) -> None:
        self.maze = maze
        self.graph = PlaceGraph(maze)
        self.prover = DeadEndProver(self.graph)
        self._distances: Distances | None = None
        self._table: TourTable | None = None
        self._cheapest: dict[State, Route] = {}

    @cached_property
    def two_way_graph(self) -> PlaceGraph:
        """The graph as it would be with no arrows."""
        maze = copy(self.maze)
        maze.items = {square: item for square, item in maze.items.items() if not isinstance(item, Arrow)}
        return PlaceGraph(maze)

    def distances(self, run: Run) -> Distances:
        """The relaxed distances."""
        if self._distances is None:
            self._distances = Distances(self.graph, run)
        return self._distances

    def can_finish(self, position: ItemPosition, run: Run) -> bool:
        """Whether there is any way to finish. Raises OutOfBudget."""
        return self.prover.can_finish(self.graph.pack(position), run)

    def evaluate(self, position: ItemPosition, run: Run) -> Evaluation:
        """As much as can be proved in time: whether a position can be finished, and at what cost."""
        state = self.graph.pack(position)
        alive = distance = None
        with run.attempt(nodes=MAX_NODES_IN_MEMORY):
            alive = self.prover.can_finish(state, run)
            if alive and self.has_few_gems(state):
                distance = self.cheapest(state, run).cost
        return Evaluation(alive, distance)

    def solve(self, position: ItemPosition, run: Run) -> Solution[Square]:
        """The best way that can be found in time."""
        state, route = self.graph.pack(position), self.route(position, run)
        name = "place-search" if self.has_few_gems(state) else "local-search"
        if not self.has_few_gems(state):
            with run.attempt():
                route = self._improved(state, route, run)
        bound = route.lower_bound or run.lower_bound
        return Solution("solved", route.moves, route.cost, route.is_cheapest, bound, algorithm=name)

    def route(self, position: ItemPosition, run: Run) -> Route:
        """The cheapest route if that can be proved, or else a quick one."""
        state = self.graph.pack(position)
        if self.has_few_gems(state):
            with run.attempt(seconds=_SHARE_FOR_PROOF * run.seconds_left, nodes=MAX_NODES_IN_MEMORY):
                return self.cheapest(state, run)
        return self.quick(state, run)

    def has_few_gems(self, state: State) -> bool:
        """Whether `cheapest` takes this state."""
        return self.graph.gems_left(state).bit_count() <= MAX_GEMS_IN_TABLE

    def cheapest(self, state: State, run: Run) -> Route:
        """The cheapest route, by A* with the tour table as its estimate."""
        if state in self._cheapest:
            return self._cheapest[state]
        graph, distances = self.graph, self.distances(run)
        if self._table is None or graph.gems_left(state) & ~self._table.gem_bits:
            is_small = len(graph.gems) <= MAX_GEMS_IN_TABLE
            self._table = TourTable(distances, graph.all_gems if is_small else graph.gems_left(state), run)
        table = self._table

        def estimate(each: State) -> float:
            return table.estimate(each[0], graph.gems_left(each))

        run.lower_bound = int(estimate(state))
        legs = _LegProblem(self.prover, state, estimate, run).solve()
        self._cheapest[state] = Route(legs, lower_bound=Route(legs).cost)
        return self._cheapest[state]

    def quick(self, state: State, run: Run) -> Route:
        """A greedy route. It begins with the nearest safe item, so that hints made from it never circle."""
        first, after = self._to_next_item(state, run)
        rest = self._follow(after, (), run)
        if not self.has_few_gems(after):
            toured = self._follow(after, self._tour(after, rest, run).order, run)
            rest = min(rest, toured, key=lambda each: each.cost)
        return Route([*first, *rest.legs])

    def _improved(self, state: State, route: Route, run: Run) -> Route:
        """For many gems: as good a route and as high a bound as the budget allows."""
        run.has(KERNELS)
        tour = self._tour(state, route, run)
        with run.attempt():
            # Following the tour under the real rules needs some of the budget too.
            with run.attempt(seconds=_SHARE_FOR_PROOF * run.seconds_left, nodes=run.allowance(10**9) // 2):
                with run.attempt(seconds=_SHARE_FOR_BOUND * run.seconds_left):
                    tour.raise_bound(run, whole_edges=False)
                tour.improve(run)
            route = min(route, self._follow(state, tour.order, run), key=lambda each: each.cost)
            if tour.lower_bound < tour.cost and len(tour.order) <= _MAX_GEMS_TO_PROVE:
                tour.raise_bound(run, whole_edges=True)
        return route._replace(lower_bound=tour.lower_bound)

    def _tour(self, state: State, route: Route, run: Run) -> Tour:
        """A tour of the gems that are left, which begins as the route's order."""
        graph, distances = self.graph, self.distances(run)
        left = {graph.gems[gem]: gem for gem in numbers_in(graph.gems_left(state))}
        gems = [left.pop(leg.end) for leg in route.legs if leg.end in left]
        return Tour(gems, distances.to_gem[state[0], gems], *distances.matrix(gems))

    def _follow(self, state: State, order: Sequence[int], run: Run) -> Route:
        """A route under the real rules that heads for these gems in turn, and then for whatever is nearest."""
        legs: list[Leg] = []
        for gem in order:
            to_gem = self.distances(run).to_gem[:, gem]
            while self.graph.gems_left(state) >> gem & 1:
                walked, state = self._to_next_item(state, run, towards=to_gem)
                legs += walked
        while state[0] != FINISH:
            walked, state = self._to_next_item(state, run)
            legs += walked
        return Route(legs)

    def _to_next_item(self, state: State, run: Run, towards: Costs | None = None) -> tuple[list[Leg], State]:
        """The way to take one more item without losing, or to finish, and the state after it.

        With `towards`, a distance for each cell, it is the item that makes the least detour.
        """

        def estimate(each: State) -> float:
            return 0 if towards is None else float(towards[each[0]])

        legs = _LegProblem(self.prover, state, estimate, run, ends_at_next_item=True).solve()
        return legs, self.graph.after(state, legs[-1])


@dataclass
class _LegProblem(Problem[State, Leg]):
    """The way to the finish or to the next item, leg by leg. States that cannot be finished are left out."""

    prover: DeadEndProver
    start: State
    heuristic: Callable[[State], float]
    run: Run
    ends_at_next_item: bool = False

    def is_goal(self, state: State) -> bool:
        return state[0] == FINISH or (self.ends_at_next_item and state[1] != self.start[1])

    def successors(self, state: State) -> Iterable[tuple[Leg, State, float]]:
        self.run.visit()
        ways = self.prover.graph.successors(state, self.run)
        return [(leg, after, leg.cost) for leg, after in ways if self.prover.can_finish(after, self.run)]

    def estimate(self, state: State) -> float:
        return 0 if state[0] == FINISH else self.heuristic(state)

    def solve(self) -> list[Leg]:
        legs = best_first(self, PriorityQueue(astar), reopen=False)
        assert legs is not None, "it was proved that the start can be finished"
        return legs
