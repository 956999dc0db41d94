"""A good order for more gems than can be proved, by iterated local search (Martin, Otto and Felten, 1991).

A tour is a list of nodes: the start, the gems, and the finish. It is improved by small changes until none helps,
kicked at random, and improved again. The result is kept if it is no worse.
"""

import numpy as np

from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.tuned.distances import Costs

_NEIGHBOURS = 6  # a new edge is looked for only among a node's nearest
_KICK_SPAN = 50  # a kick disturbs at most this many nodes in a row
_NO_WAY = 10**9  # the cost of an edge that cannot be walked


class Tour:
    """An order of the gems. They are nodes 0 to n - 1; n is the start, and n + 1 the finish."""

    def __init__(self, from_start: Costs, between: Costs, to_finish: Costs, order: list[int]) -> None:
        count = len(between)
        matrix = np.full((count + 2, count + 2), np.inf)
        matrix[:count, :count], matrix[count, :count], matrix[:count, count + 1] = between, from_start, to_finish
        np.fill_diagonal(matrix, np.inf)
        self._distance: list[list[int]] = np.minimum(matrix, _NO_WAY).astype(np.int64).tolist()
        nearest = np.argsort(matrix, axis=1, kind="stable")[:, :_NEIGHBOURS].tolist()
        self._near = [[other for other in row if matrix[node, other] < np.inf] for node, row in enumerate(nearest)]
        self._is_symmetric = bool((between == between.T).all())
        self._chance = Chance(0)
        self._nodes = [count, *order, count + 1]
        self._index: list[int] = np.argsort(self._nodes).tolist()  # where each node stands in the tour
        self.cost = sum(self._edge(index) for index in range(count + 1))
        self._improve(self._nodes[:-1])

    @property
    def order(self) -> list[int]:
        """The gems, in the order of the tour."""
        return self._nodes[1:-1]

    def kick(self) -> None:
        """One round: rearrange three neighbouring stretches (a double bridge), and improve the result."""
        before = self._nodes.copy(), self._index.copy(), self.cost
        edges = len(self._nodes) - 1
        span = min(_KICK_SPAN, edges)
        offset = self._chance.below(edges - span + 1)
        cuts: set[int] = set()
        while len(cuts) < 4:
            cuts.add(offset + self._chance.below(span))
        a, b, c, d = (cut + 1 for cut in sorted(cuts))
        nodes = self._nodes
        touched = [node for cut in (a, b, c, d) for node in nodes[cut - 1 : cut + 1]]
        self._rewrite(a, nodes[c:d] + nodes[b:c] + nodes[a:b])
        self._improve(touched)
        if self.cost > before[2]:
            self._nodes, self._index, self.cost = before

    def _improve(self, waiting: list[int]) -> None:
        """Make changes at the waiting nodes, and at those that each change touches, until none helps."""
        while waiting:
            node = waiting.pop()
            if node != self._nodes[-1]:
                touched = self._reverse_a_stretch(node) if self._is_symmetric else []
                waiting += touched if touched else self._swap_two_stretches(node)

    def _reverse_a_stretch(self, node: int) -> list[int]:
        """2-opt: join `node` to a near one by walking the stretch between them backwards. Gives the nodes touched."""
        nodes, index, distance = self._nodes, self._index, self._distance
        for other in self._near[node]:
            low, high = sorted((index[node], index[other]))
            for i, j in ((low, high), (low - 1, high - 1)):
                if i >= 0 and j < len(nodes) - 1:
                    a, after_a, b, after_b = nodes[i], nodes[i + 1], nodes[j], nodes[j + 1]
                    if distance[a][b] + distance[after_a][after_b] < distance[a][after_a] + distance[b][after_b]:
                        self._rewrite(i + 1, nodes[j:i:-1])
                        return [a, after_a, b, after_b]
        return []

    def _swap_two_stretches(self, a: int) -> list[int]:
        """The one kind of 3-opt that reverses nothing, so it suits ice and arrows. Gives the nodes touched."""
        nodes, index, distance = self._nodes, self._index, self._distance
        i = index[a]
        after_a = nodes[i + 1]
        for after_b in self._near[a]:
            gain = distance[a][after_a] - distance[a][after_b]
            if gain <= 0:
                break
            j = index[after_b] - 1
            b = nodes[j]
            for after_c in self._near[b]:
                k = index[after_c] - 1
                c = nodes[k]
                saved = gain + distance[b][after_b] + distance[c][after_c]
                is_in_turn = i < j < k or j < k < i or k < i < j
                if is_in_turn and saved > distance[b][after_c] + distance[c][after_a]:
                    first, middle, last = sorted((i + 1, j + 1, k + 1))
                    self._rewrite(first, nodes[middle:last] + nodes[first:middle])
                    return [a, after_a, b, after_b, c, after_c]
        return []

    def _rewrite(self, first: int, stretch: list[int]) -> None:
        """Put these nodes in the tour from index `first` on."""
        edges = range(first - 1, first + len(stretch))
        self.cost -= sum(map(self._edge, edges))
        for index, node in enumerate(stretch, first):
            self._nodes[index] = node
            self._index[node] = index
        self.cost += sum(map(self._edge, edges))

    def _edge(self, index: int) -> int:
        return self._distance[self._nodes[index]][self._nodes[index + 1]]
