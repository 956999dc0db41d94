"""Searches that find a shortest solution, or prove that there is none within a bound."""

from abc import ABC, abstractmethod
from functools import partial

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.preparation import Kernels
from hintwise.solvers.search.depth_first import search_within
from hintwise.solvers.sliding.full_table import FullTable
from hintwise.solvers.sliding.heuristics import Estimate, linear_conflict
from hintwise.solvers.sliding.layout import Layout, Turned
from hintwise.solvers.sliding.pattern_database import PatternDatabase
from hintwise.solvers.sliding.problem import TileProblem
from hintwise.solvers.sliding.rules import Frame, Moves, Tiles, neighbours, places

SEARCH_KERNELS = Kernels("hintwise.solvers.sliding.search_kernels", "Compiling the sliding-tile search")
_SLICE = 200_000


class Prover(ABC):
    """IDA* on one frame. All distances from a position are even or all odd, so a bound rises by two."""

    name = "idastar"
    estimate: Estimate
    glance: int  # the nodes that it searches in a few milliseconds

    @abstractmethod
    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        """A solution of at most `bound` moves, if there is one. The position is not the goal."""

    def shortest(self, tiles: Tiles, most: int, run: Run) -> Moves | None:
        """A shortest solution, unless it is longer than `most`. Raises `run.lower_bound` as it goes."""
        bound = max(self.estimate(tiles), int(run.lower_bound or 0))
        run.lower_bound = bound
        while bound <= most:
            if moves := self.within(tiles, bound, run):
                return moves
            run.lower_bound = bound = bound + 2
        return None


class TableProver(Prover):
    """Reads its answers from the table of all positions."""

    name = "table"
    glance = 100

    def __init__(self, frame: Frame) -> None:
        self._table = FullTable(frame)
        self.estimate = self._table.distance

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        if self.estimate(tiles) > bound:
            return None
        moves = self._table.shortest(tiles)
        run.nodes += run.allowance(len(moves))
        return moves


class PlainProver(Prover):
    """The textbook search, which needs nothing compiled or built."""

    glance = 200

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self.estimate = linear_conflict(frame)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        if self.estimate(tiles) > bound:
            return None
        solution, _ = search_within(bound, TileProblem(self._frame, tiles, self.estimate), run)
        return solution.moves if solution else None


class KernelProver(Prover):
    """The compiled search, by pattern databases if there are any. It needs SEARCH_KERNELS."""

    glance = 300_000

    def __init__(self, frame: Frame, database: PatternDatabase | None) -> None:
        self._turned = Turned(frame)
        self._database = database
        self.name = f"idastar-{database.name}" if database else "idastar"
        self.estimate = database.estimate(frame) if database else linear_conflict(frame)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        from hintwise.solvers.sliding import search_kernels as kernels

        if (estimate := self.estimate(tiles)) > bound:
            return None
        layout, board = self._turned.layout, self._turned.board(tiles)
        stack = np.zeros((bound + 2, kernels.ESTIMATE + 2), np.int64)
        stack[0, kernels.BLANK] = board.index(layout.blank)
        arrays = np.array(board, np.int64), beside_array(layout), stack
        if database := self._database:
            tables, patterns, mirrors, keys = _pattern_arrays(database, board, bound)
            stack[0, kernels.ESTIMATE :] = (keys[0] & 255).sum(axis=1)
            deepen = partial(
                kernels.deepen_by_patterns,
                *arrays,
                table=database.table,
                tables=tables,
                patterns=patterns,
                mirrors=mirrors,
                keys=keys,
            )
        else:
            stack[0, kernels.ESTIMATE] = estimate
            deepen = partial(kernels.deepen_by_conflicts, *arrays, places=places_array(layout))

        outcome, depth = kernels.PAUSED, 0
        while outcome == kernels.PAUSED:
            outcome, depth, spent = deepen(depth, bound, run.allowance(_SLICE))
            run.nodes += spent
        path = stack[1 : depth + 1, kernels.BLANK].tolist()
        return self._turned.moves(tiles, path) if outcome == kernels.FOUND else None


def beside_array(layout: Layout) -> NDArray[np.int64]:
    """Each square's neighbours, and then -1."""
    return np.array([[*squares, -1, -1, -1][:5] for squares in neighbours(layout.rows, layout.cols)], np.int64)


def places_array(layout: Layout) -> NDArray[np.int64]:
    """Each square's row and column."""
    return np.array([divmod(square, layout.cols) for square in range(layout.size)], np.int64)


def _pattern_arrays(database: PatternDatabase, board: list[int], bound: int) -> list[NDArray[np.int64]]:
    """The kernel's `tables`, `patterns`, `mirrors` and `keys` at the root."""
    place = places(board)
    patterns = np.zeros((len(database.mirrors), len(board), 2), np.int64)
    keys = np.zeros((bound + 2, len(database.mirrors), len(database.patterns)), np.int64)
    for view, mirror in enumerate(database.mirrors):
        for pattern, homes in enumerate(database.patterns):
            patterns[view, [mirror[home] for home in homes]] = [(pattern, 4 * n) for n in range(len(homes))]
            squares = database.placement(pattern, place, mirror)
            key = sum(square << 4 * number for number, square in enumerate(squares))
            keys[0, view, pattern] = key << 8 | database.entry(pattern, squares)
    tables = [(database.offsets[pattern], len(homes)) for pattern, homes in enumerate(database.patterns)]
    return [np.array(tables, np.int64), patterns, np.array(database.mirrors, np.int64), keys]
