"""Minimum spanning trees of the gems, and the lower bound that Held and Karp (1970) made from them.

A walk through all the gems joins them, so it costs at least as much as their cheapest tree.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.maze.tuned.distances import Costs

_PATIENCE = 12  # rounds with no better bound, after which the steps are halved
_SMALLEST_STEP = 0.004
_ROUNDING_ERROR = 1e-6


def spanning_tree(between: NDArray[np.floating]) -> tuple[float, NDArray[np.intp]]:
    """Prim's algorithm, on a symmetric matrix. Gives the tree's cost, and each node's number of edges in it."""
    count = len(between)
    gap = between[0].astype(float)  # from each node to the tree
    nearest = np.zeros(count, np.intp)  # the node of the tree at the other end of that gap
    is_outside = np.ones(count, bool)
    is_outside[0], gap[0] = False, np.inf
    cost = 0.0
    for _ in range(count - 1):
        node = gap.argmin()
        cost += gap[node]
        is_outside[node], gap[node] = False, np.inf
        is_nearer = (between[node] < gap) & is_outside
        np.copyto(gap, between[node], where=is_nearer)
        nearest[is_nearer] = node
    degrees = np.bincount(nearest[1:], minlength=count)
    degrees[1:] += 1
    return float(cost), degrees


def held_karp_bounds(from_start: Costs, between: Costs, to_finish: Costs, known_cost: float) -> Iterator[int]:
    """Lower bounds on a walk from the start through every gem to the finish, one for each round and never falling.

    Each gem has two edges in such a walk. So a toll (a Lagrange multiplier) on a gem's edges adds the same to every
    walk, but it changes the cheapest tree. Each round raises the tolls where the tree has more than two edges, and
    lowers them at its leaves.
    """
    either_way = np.minimum(between, between.T)
    tolls = np.zeros(len(between))
    best, step, idle_rounds = 0.0, 1.0, 0
    while step > _SMALLEST_STEP:
        cost, degrees = spanning_tree(either_way + tolls + tolls[:, np.newaxis])
        for end_edges in (from_start + tolls, to_finish + tolls):
            cost += end_edges.min()
            degrees[end_edges.argmin()] += 1
        bound = cost - 2 * tolls.sum()
        idle_rounds = 0 if bound > best + _ROUNDING_ERROR else idle_rounds + 1
        best = max(best, bound)
        yield math.ceil(best - _ROUNDING_ERROR)
        excess = degrees - 2
        if not excess.any():
            return  # the tree is a walk, so no bound is higher
        if idle_rounds == _PATIENCE:
            step, idle_rounds = step / 2, 0
        tolls += step * (known_cost - bound) / (excess @ excess) * excess
