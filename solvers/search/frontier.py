"""The nodes of a search, and the three orders in which they can wait: a queue, a priority queue and a stack."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic, Protocol

from hintwise.solvers.answers import Move
from hintwise.solvers.search.problem import State


class SearchNode(Generic[State, Move]):
    """A state, with the node and the move that it was reached by. A root has neither."""

    __slots__ = ("cost", "depth", "estimate", "move", "parent", "state")

    def __init__(
        self,
        state: State,
        parent: SearchNode[State, Move] | None = None,
        move: Move | None = None,
        cost: float = 0,
        estimate: float = 0,
    ) -> None:
        self.state = state
        self.parent = parent
        self.move = move
        self.cost = cost
        self.estimate = estimate
        self.depth: int = parent.depth + 1 if parent else 0

    def moves(self) -> list[Move]:
        """The moves from the root to this node."""
        moves, node = [], self
        while node.parent and node.move is not None:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]


class Frontier(Protocol[State, Move]):
    """The nodes that wait to be expanded, at most one for each state."""

    def add(self, node: SearchNode[State, Move]) -> None:
        """Put a node in its place in the order."""

    def pop(self) -> SearchNode[State, Move] | None:
        """Take out the first node. None if there is none."""

    def peek(self) -> SearchNode[State, Move] | None:
        """The first node, left in place. None if there is none."""

    def priority(self, node: SearchNode[State, Move]) -> float:
        """The number that the nodes are ordered by, lowest first."""

    def __len__(self) -> int: ...


class Queue(Frontier[State, Move]):
    """First in, first out."""

    def __init__(self) -> None:
        self._nodes: deque[SearchNode[State, Move]] = deque()

    def add(self, node: SearchNode[State, Move]) -> None:
        self._nodes.append(node)

    def pop(self) -> SearchNode[State, Move] | None:
        return self._nodes.popleft() if self._nodes else None

    def peek(self) -> SearchNode[State, Move] | None:
        return self._nodes[0] if self._nodes else None

    def priority(self, node: SearchNode[State, Move]) -> float:
        return node.depth

    def __len__(self) -> int:
        return len(self._nodes)


class PriorityQueue(Frontier[State, Move]):
    """The lowest `priority(cost, estimate)` first. A new node replaces one that waits with the same state.

    A heap cannot drop the replaced node, so that is skipped when it comes to the top.
    """

    def __init__(self, priority: Callable[[float, float], float]) -> None:
        self._priority = priority
        self._heap: list[tuple[float, float, int, SearchNode[State, Move]]] = []
        self._waiting: dict[State, SearchNode[State, Move]] = {}
        self._arrivals = count()

    def add(self, node: SearchNode[State, Move]) -> None:
        # Ties go to the lower estimate, or an open field is searched square by square, and then to the older node.
        priority = self._priority(node.cost, node.estimate)
        heappush(self._heap, (priority, node.estimate, next(self._arrivals), node))
        self._waiting[node.state] = node

    def pop(self) -> SearchNode[State, Move] | None:
        while self._heap:
            node = heappop(self._heap)[-1]
            if self._waiting.get(node.state) is node:
                return self._waiting.pop(node.state)
        return None

    def peek(self) -> SearchNode[State, Move] | None:
        while self._heap:
            node = self._heap[0][-1]
            if self._waiting.get(node.state) is node:
                return node
            heappop(self._heap)
        return None

    def priority(self, node: SearchNode[State, Move]) -> float:
        return self._priority(node.cost, node.estimate)

    def __len__(self) -> int:
        return len(self._waiting)


class Stack(Generic[State, Move]):
    """The frontier of a depth-first search: for each node on its path, the children that are still untried.

    A child is not made until its turn comes, since a crossword's entry can have thousands.
    """

    def __init__(self) -> None:
        self._untried: list[Iterator[SearchNode[State, Move]]] = []

    def push(self, nodes: Iterable[SearchNode[State, Move]]) -> None:
        """Put these nodes ahead of all the others, in their own order."""
        self._untried.append(iter(nodes))

    def pop(self) -> SearchNode[State, Move] | None:
        """Take out the first node. None if there is none."""
        while self._untried:
            if node := next(self._untried[-1], None):
                return node
            self._untried.pop()  # nothing is left to try here, so back up
        return None
