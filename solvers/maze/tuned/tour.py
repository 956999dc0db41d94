"""The order of many gems, as a travelling salesman's problem: a good tour, and a lower bound on the cheapest."""

import math
from collections.abc import Iterator

import numpy as np

from hintwise.solvers.budget import Run
from hintwise.solvers.loops import runnable
from hintwise.solvers.maze.layout import Mask
from hintwise.solvers.maze.tuned.distances import Costs
from hintwise.solvers.maze.tuned.gem_kernels import KERNELS, Floats, Ints, iterate

_NEIGHBOURS = 12
_KICKS_IN_ROUND = 50
_IDLE_KICKS_PER_GEM = 100  # after this many with no gain, the local search stops
_NO_WAY = 10**9  # the cost of an edge that cannot be walked
_ROUNDING_ERROR = 0.01
_OPTIONS = {"output_flag": False, "mip_rel_gap": 0, "mip_allow_restart": False, "mip_pscost_minreliable": 0}


class Tour:
    """An `order` of the gems, with its `cost`. They are nodes 0 to n - 1; n is the start, and n + 1 the finish."""

    def __init__(self, gems: list[int], from_start: Costs, between: Costs, to_finish: Costs) -> None:
        count = len(between)
        matrix = np.full((count + 2, count + 2), np.inf)
        matrix[:count, :count], matrix[count, :count], matrix[:count, count + 1] = between, from_start, to_finish
        np.fill_diagonal(matrix, np.inf)
        self._is_symmetric = bool((between == between.T).all())
        self._distance = np.minimum(matrix, matrix.T if self._is_symmetric else matrix).clip(max=_NO_WAY)
        self._loops: list[Mask] = []  # those that the integer program has banned
        self._chance = np.random.default_rng(0)
        self._gems, self._nodes = gems, np.array([count, *range(count), count + 1])
        self.lower_bound = int(np.delete(matrix.min(axis=0), count).sum())  # each node but the start is entered
        self._tolls = np.zeros(count + 2)
        self._search(kicks=0)

    def improve(self, run: Run) -> None:
        """Search locally, until the tour meets its bound or there is no more gain."""
        idle_kicks = 0
        while (cost := self.cost) > self.lower_bound and idle_kicks < _IDLE_KICKS_PER_GEM * len(self._nodes):
            self._search(kicks := run.allowance(_KICKS_IN_ROUND))
            run.nodes += kicks
            idle_kicks = 0 if self.cost < cost else idle_kicks + kicks

    def _search(self, kicks: int) -> None:
        # A toll on a node's edges adds the same to every tour, but good ones show which nodes belong together.
        tolled = self._distance + self._tolls + self._tolls[:, np.newaxis]
        near = np.argpartition(tolled, min(_NEIGHBOURS, len(tolled) - 1))[:, :_NEIGHBOURS].copy()
        cuts = np.sort(self._chance.integers(len(self._nodes) - 1, size=(kicks, 4)))
        search = runnable(iterate, compiled=KERNELS.is_loaded)
        search(tolled, near, self._is_symmetric, self._nodes, np.argsort(self._nodes), cuts)
        self.order = [self._gems[node] for node in self._nodes[1:-1].tolist()]
        self.cost = int(self._distance[self._nodes[:-1], self._nodes[1:]].sum())

    def raise_bound(self, run: Run, *, whole_edges: bool) -> None:
        """Solve the integer program of Dantzig, Fulkerson and Johnson (1954), or its quick relaxation to fractions.

        It picks two edges at each gem. If they close loops, those are banned, and it is solved again.
        """
        import highspy  # only here, so that small commands start no later

        count, is_edge = len(self._nodes), self._distance < _NO_WAY
        tails, heads = np.nonzero(np.triu(is_edge) if self._is_symmetric else is_edge)
        program, edges = highspy.Highs(), np.arange(len(tails))  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            program.setOptionValue(option, value)
        is_cancelled = run.budget.cancelled or (lambda: False)
        for callback in (program.cbSimplexInterrupt, program.cbMipInterrupt):
            callback.subscribe(lambda event: event.interrupt(run.seconds_left <= 0 or is_cancelled()))
        program.addVars(len(edges), np.zeros(len(edges)), np.ones(len(edges)))
        program.changeColsCost(len(edges), edges, self._distance[tails, heads])
        program.changeColsIntegrality(len(edges), edges, np.full(len(edges), whole_edges))

        def pick(least: int, most: int, among: Mask) -> None:
            program.addRow(least, most, among.sum(), edges[among], np.ones(among.sum()))

        for node, degree in enumerate([2] * (count - 2) + [1, 1]):
            pick(degree, degree, (tails == node) | (heads == node))
        for node in range(0 if self._is_symmetric else count - 2):
            pick(1, 1, tails == node)  # one of the two leads out
        loops = self._loops
        while self.lower_bound < self.cost:
            run.visit()
            for loop in loops:
                pick(0, loop.sum() - 1, loop[tails] & loop[heads])
            program.run()
            if program.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                return
            self.lower_bound = max(self.lower_bound, math.ceil(program.getObjectiveValue() - _ROUNDING_ERROR))
            if not whole_edges:
                self._tolls = -np.round(program.getSolution().row_dual[:count])
            shares = np.array(program.getSolution().col_value)
            if not (loops := list(_loops(count, tails[shares > 0], heads[shares > 0], shares[shares > 0]))):
                return
            self._loops += loops


def _loops(count: int, tails: Ints, heads: Ints, shares: Floats) -> Iterator[Mask]:
    """Groups of nodes with more edges among them than a tour can have. The most tightly joined are merged first."""
    group = np.arange(count)
    while (crosses := group[tails] != group[heads]).any():
        low, high = np.sort((group[tails[crosses]], group[heads[crosses]]), axis=0)
        one, other = divmod(np.bincount(low * count + high, shares[crosses]).argmax(), count)
        group[group == other] = one
        inside = group == one
        if shares[inside[tails] & inside[heads]].sum() > inside.sum() - 1 + _ROUNDING_ERROR:
            yield inside
