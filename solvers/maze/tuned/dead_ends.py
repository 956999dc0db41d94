"""Whether a state can still be finished, at any cost.

This is far easier than finding the cheapest way. A gem that can be fetched on a round trip may as well be taken at
once, so the search only has to choose among doors and one-way moves, however many gems there are.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.tuned.places import FINISH, PlaceGraph, State

Node = TypeVar("Node")


class Component(NamedTuple):
    """A strongly connected component: places that all reach each other, with no risky item taken on the way."""

    cells: tuple[int, ...]
    items: int  # the bits of the items that a round trip can collect


class DeadEndProver:
    """Proves whether a state can be finished, and caches the answers."""

    def __init__(self, graph: PlaceGraph) -> None:
        self.graph = graph
        self._components: dict[State, Component] = {}  # by cell, and the risky items that are gone
        self._items_in_reach: dict[int, int] = {}
        self._verdicts: dict[State, bool] = {}

    def can_finish(self, state: State, run: Run) -> bool:
        """The proved answer. Raises OutOfBudget."""
        if state[0] == FINISH:
            return True
        state = self._after_round_trip(state, run)
        if state not in self._verdicts:
            self._verdicts[state] = self._search(state, run)
        return self._verdicts[state]

    def cells_in_reach(self, state: State, run: Run) -> set[int]:
        """The places that some walk from a state enters, with FINISH if one stands on a goal."""
        cells: set[int] = set()

        def onward(each: State) -> list[State]:
            if each[0] == FINISH:
                return []
            run.visit()
            states = [after for _, after in self.graph.successors(each, run)]
            cells.update(cell for cell, _ in states)
            return states

        flood((state[0], state[1] | self.graph.all_gems), onward)
        return cells

    def _search(self, start: State, run: Run) -> bool:
        """Depth-first search, from one component to the next."""
        seen, stack = {start}, [start]
        while stack:
            run.visit()
            state = stack.pop()
            if self._verdicts.get(state) is False or self.graph.gems_left(state) & ~self._reach(state[0], run):
                continue
            for cell in self._component(state, run).cells:
                for leg, after in self.graph.successors((cell, state[1]), run):
                    if leg.end == FINISH:
                        return True
                    after = self._after_round_trip(after, run)
                    if self._verdicts.get(after):
                        return True
                    if after not in seen:
                        seen.add(after)
                        stack.append(after)
        self._verdicts |= dict.fromkeys(seen, False)
        return False

    def _after_round_trip(self, state: State, run: Run) -> State:
        """The state after a round trip that takes every safe item. It can be finished if `state` can."""
        component = self._component(state, run)
        return component.cells[0], state[1] | component.items

    def _component(self, state: State, run: Run) -> Component:
        """The places that can be reached from a state and that lead back to it."""
        graph = self.graph
        source, gone = state
        risks = gone & graph.risky
        if (source, risks) not in self._components:
            comes_from: dict[int, list[int]] = defaultdict(list)

            def onward(cell: int) -> Iterable[int]:
                for leg, (end, after) in graph.successors((cell, gone), run):
                    if leg.end != FINISH and after & graph.risky == risks:
                        comes_from[end].append(cell)
                        yield end

            flood(source, onward)
            cells = tuple(sorted(flood(source, comes_from.__getitem__)))
            has_round_trip = bool(comes_from[source])
            items = sum(graph.bit.get(cell, 0) for cell in cells) if has_round_trip else 0
            for cell in cells:
                self._components[cell, risks] = Component(cells, items)
        return self._components[source, risks]

    def _reach(self, source: int, run: Run) -> int:
        """The bits of the items that could be reached from a cell, with no regard to keys."""
        if source not in self._items_in_reach:
            graph = self.graph
            cells = flood(source, lambda cell: [leg.end for leg in graph.legs(cell, run) if leg.end != FINISH])
            self._items_in_reach[source] = sum(graph.bit.get(cell, 0) for cell in cells)
        return self._items_in_reach[source]


def flood(source: Node, onward: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """All that can be reached from `source`, with itself."""
    seen, stack = {source}, [source]
    while stack:
        for node in onward(stack.pop()):
            if node not in seen:
                seen.add(node)
                stack.append(node)
    return seen
