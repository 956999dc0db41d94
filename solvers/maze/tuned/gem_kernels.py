"""The inner loops for mazes with items. Each runs as plain Python or, once KERNELS is loaded, as a kernel.

Many gems are ordered by iterated local search (Martin, Otto and Felten, 1991). `tour` lists the start, the gems and the
finish, and `index[node]` is where a node stands in it. A new edge is sought only among `near[node]`, its nearest nodes.
"""

from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.loops import runnable
from hintwise.solvers.preparation import Kernels

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

KERNELS = Kernels(__name__, "Compiling the gem solver")
_DEPTH = 6  # reversals in one of Lin and Kernighan's moves, at most


def dijkstra(sources: Ints, first: Ints, ends: Ints, costs: Ints, distance: Floats, came_from: Ints) -> None:
    """Fill the last two arrays. The moves from a cell are those from `first[cell]` up to `first[cell + 1]`."""
    frontier = [(0.0, source) for source in sources]
    while frontier:
        cost, cell = heappop(frontier)
        if cost == distance[cell]:  # or else a cheaper way was found after this entry was made
            for move in range(first[cell], first[cell + 1]):
                end, new_cost = ends[move], cost + costs[move]
                if new_cost < distance[end]:
                    distance[end], came_from[end] = new_cost, cell
                    heappush(frontier, (new_cost, end))


def iterate(distance: Floats, near: Ints, is_symmetric: bool, tour: Ints, index: Ints, kicks: Ints) -> None:
    """For each row of four cuts: kick the tour there, improve it, and keep the result if it is no worse."""
    best, least = list(tour), np.inf
    for kick in range(-1, len(kicks)):
        waiting = list(tour)  # the first round has no kick, and looks at every node
        if kick >= 0:
            a, b, c, d = kicks[kick, 0], kicks[kick, 1], kicks[kick, 2], kicks[kick, 3]
            waiting = [tour[cut + side] for cut in (a, b, c, d) for side in (0, 1)]
            for low, high in ((a, b), (b, c), (c, d), (a, d)):  # a double bridge
                _reverse(tour, index, low, high)
        while waiting:
            node = waiting.pop()
            if not _swap_stretches(distance, near, tour, index, node, waiting) and is_symmetric:
                _lin_kernighan(distance, near, tour, index, node, waiting)
        cost = sum([distance[tour[at - 1], tour[at]] for at in range(1, len(tour))])
        if cost <= least:
            best, least = list(tour), cost
        for at, node in enumerate(best):
            tour[at], index[node] = node, at


def _swap_stretches(distance: Floats, near: Ints, tour: Ints, index: Ints, a: int, waiting: list[int]) -> bool:
    """Or-opt, for a stretch of any length, if it gains. It reverses nothing, so it suits ice and arrows."""
    i = min(index[a], len(tour) - 2)
    for rank in range(near.shape[1]):
        j = index[near[tour[i], rank]] - 1
        gain = distance[tour[i], tour[i + 1]] - distance[tour[i], tour[j + 1]]
        for other_rank in range(near.shape[1] if gain > 0 and j >= 0 else 0):
            k = index[near[tour[j], other_rank]] - 1
            if 0 <= k < i < j or i < j < k or j < k < i:
                removed = distance[tour[j], tour[j + 1]] + distance[tour[k], tour[k + 1]]
                if gain + removed > distance[tour[j], tour[k + 1]] + distance[tour[k], tour[i + 1]]:
                    waiting.extend([tour[cut + side] for cut in (i, j, k) for side in (0, 1)])
                    first, middle, last = sorted([i, j, k])
                    for low, high in ((first, middle), (middle, last), (first, last)):
                        _reverse(tour, index, low, high)
                    return True
    return False


def _lin_kernighan(distance: Floats, near: Ints, tour: Ints, index: Ints, anchor: int, waiting: list[int]) -> None:
    """Cut an edge at `anchor`, and chain 2-opt moves from its loose end. The chain is undone unless it gains."""
    for beside in (index[anchor] + 1, index[anchor] - 1):
        chain, gain = [(0, 0)], 0.0
        loose = tour[beside] if 0 <= beside < len(tour) else anchor
        while len(chain) <= _DEPTH and loose != anchor:
            side = index[loose] - index[anchor]
            in_hand = gain + distance[anchor, loose]
            chosen, most = -1, -np.inf  # where the other edge is cut, and the gain before the tour is closed
            for rank in range(near.shape[1]):
                joined = near[loose, rank]
                at = index[joined] - side
                if distance[loose, joined] < in_hand and joined != anchor and 0 <= at < len(tour):
                    open_gain = in_hand - distance[loose, joined] + distance[joined, tour[at]]
                    if tour[at] != loose and open_gain > most:
                        chosen, most = at, open_gain
            if chosen < 0:
                break
            cuts = min(index[anchor], index[loose]), min(chosen, chosen + side)
            loose = tour[chosen]
            gain = most - distance[anchor, loose]
            chain.append((min(cuts), max(cuts)))
            _reverse(tour, index, min(cuts), max(cuts))
            if gain > 0:
                waiting.extend([tour[cut + end] for pair in chain[1:] for cut in pair for end in (0, 1)])
                return
        for low, high in chain[::-1]:
            _reverse(tour, index, low, high)


def _reverse(tour: Ints, index: Ints, low: int, high: int) -> None:
    """Cut the tour after these two indices, and turn round the stretch between."""
    for step in range((high - low) // 2):
        left, right = low + 1 + step, high - step
        tour[left], tour[right] = tour[right], tour[left]
        index[tour[left]], index[tour[right]] = left, right


def warm_up() -> None:
    """Call each kernel once."""
    from numba.extending import register_jitable

    for part in (_swap_stretches, _lin_kernighan, _reverse):
        register_jitable(part)  # lets a kernel call it
    nodes, no_rows = np.arange(2), np.zeros((0, 0), np.int64)
    runnable(dijkstra, compiled=True)(nodes[:0], nodes, nodes, nodes, np.zeros(2), nodes)
    runnable(iterate, compiled=True)(np.zeros((2, 2)), no_rows, True, nodes, nodes, no_rows)
