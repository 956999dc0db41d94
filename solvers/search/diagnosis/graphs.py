"""The small weighted graphs that a search is tried on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, permutations

from hintwise.solvers.chance import Chance

START = "S"
RANDOM_GRAPHS = 200

Edge = tuple[str, str, int]  # from, to and cost


@dataclass(frozen=True)
class Graph:
    """States are letters. The estimates are consistent, so A* is right whether or not it reopens states."""

    edges: tuple[Edge, ...]
    estimates: dict[str, int]
    goals: tuple[str, ...] = ("G",)
    start: str = START

    def children(self, state: str) -> dict[str, int]:
        """The states one move on, each with the move's cost."""
        return {child: cost for parent, child, cost in self.edges if parent == state}

    def cost(self, path: Sequence[str]) -> int:
        """The cost of walking through these states."""
        return sum(self.children(state)[child] for state, child in pairwise(path))

    def without(self, edge: Edge) -> Graph:
        """The graph with one edge fewer, and without the states that only it touched."""
        edges = tuple(other for other in self.edges if other != edge)
        kept = {START, *self.goals, *(state for other in edges for state in other[:2])}
        return replace(self, edges=edges, estimates={state: h for state, h in self.estimates.items() if state in kept})


def graphs() -> Iterator[Graph]:
    """A trap for each classic mistake, and then random graphs, which are the same each time."""
    yield drawn("SA1 AG1")  # a reversed path
    yield drawn("SG9 SA1 AG1")  # a goal test on the way in
    yield drawn("SA1 SB5 AB1 BG1")  # a state closed on the way in
    yield drawn("SA1 AB1 BA1 BC5 CG1")  # no closed set
    yield drawn("SA1 SB2 BG1", A=9)  # no estimate
    yield drawn("SA1 AS1")  # no way at all
    yield replace(drawn("SA1"), estimates={START: 0, "A": 0}, goals=(START,))  # nothing to do
    chance = Chance(0)
    for number in range(RANDOM_GRAPHS):
        states = [START, "G", *"ABCDEFH"[: 2 + number % 6]]
        pairs = [pair for pair in permutations(states, 2) if pair != (START, "G")]
        dearest = chance.choice([2, 9, 9])  # low costs make ties
        edges = [(*pair, 1 + chance.below(dearest)) for pair in chance.shuffled(pairs)[: 2 * len(states)]]
        goals = ("G", "H") if "H" in states else ("G",)
        yield _consistent(edges, {state: 1 + chance.below(2 * dearest) for state in states}, goals)


def drawn(text: str, **guesses: int) -> Graph:
    """The graph for text such as "SA1 AG2": S leads to A at a cost of 1, and A to G at a cost of 2."""
    edges = [(parent, child, int(cost)) for parent, child, cost in map(list, text.split())]
    return _consistent(edges, {state: guesses.get(state, 1) for state in text if state.isalpha()}, ("G",))


def _consistent(edges: list[Edge], guesses: dict[str, int], goals: tuple[str, ...]) -> Graph:
    """A graph whose estimates are the guesses, lowered until no move lowers one by more than it costs."""
    estimates = guesses | dict.fromkeys(goals, 0)
    for _ in guesses:
        for parent, child, cost in edges:
            estimates[parent] = min(estimates[parent], cost + estimates[child])
    return Graph(tuple(edges), estimates, goals)
