"""Beam searches, which find short solutions and prove nothing. All of this needs BEAM_KERNELS."""

from collections.abc import Iterator

import numpy as np

from hintwise.solvers.budget import Run
from hintwise.solvers.preparation import Kernels
from hintwise.solvers.sliding.heuristics import linear_conflict, manhattan
from hintwise.solvers.sliding.rules import Moves, Shape, Tiles
from hintwise.solvers.sliding.tuned.arrays import Beam, empty_beam
from hintwise.solvers.sliding.tuned.network import NO_NETWORK, network_for
from hintwise.solvers.sliding.tuned.row_by_row import row_by_row
from hintwise.solvers.sliding.tuned.symmetry import StandardView

BEAM_KERNELS = Kernels("hintwise.solvers.sliding.tuned.beam_kernels", "Compiling the search for large sliding boards")
MAX_BYTES = 200 * 2**20
_BYTES_PER_BOARD = 256  # besides its squares, its sums and its trail
_NO_LIMIT = 10**6  # moves
_FIRST_WIDTH = 16
_GROWTH, _LAST_GROWTH = 4, 16  # of the width. A search that can use all the time left may take a larger step.
_SHORTEST_REST = 40  # moves. So short an ending is seldom bettered.
_SLICE = 20_000  # boards between checks of the budget
_STALL_LAYERS, _MAX_STALL_LAYERS = 4, 400  # per tile, and in all: so long without a better board is a stall


class BeamSearch:
    """Beam search on one shape, guided by its network if it has one."""

    def __init__(self, shape: Shape) -> None:
        self._view = StandardView(shape)
        self._network = network_for(self._view.key)
        self._estimate = linear_conflict(shape) if self._network is NO_NETWORK else manhattan(shape)
        self._stall_layers = min(_STALL_LAYERS * shape.size, _MAX_STALL_LAYERS)

    def widest(self, max_moves: int) -> int:
        """The greatest width that fits in MAX_BYTES."""
        return MAX_BYTES // (4 * (max_moves + self._view.key.size + len(self._network.biases)) + _BYTES_PER_BOARD)

    def towards_goal(self, tiles: Tiles, width: int, max_moves: int, run: Run) -> Moves:
        """Up to `max_moves` moves that lead to the goal, or else to the best board met before the search stalled.

        A search that is cut short would give nothing, so it narrows if it falls behind the clock.
        """
        from hintwise.solvers.sliding.tuned.beam_kernels import BEST_SCORE, SIZE, advance

        beam = self._begin(tiles, width, max_moves)
        began, boards = run.seconds, 0
        depth = best_depth = 0
        affordable = width
        while depth < max_moves and depth - best_depth <= self._stall_layers:
            first, last = depth, min(depth + 1 + _SLICE // width, max_moves)
            depth = advance(beam, self._network, affordable, first, last, max_moves)
            best_depth = int(beam.layers[: depth + 1, BEST_SCORE].argmin())
            new_boards = int(beam.layers[first : depth + 1, SIZE][1:].sum())
            run.nodes += run.allowance(new_boards)
            if depth < last:
                break
            boards += new_boards
            boards_left = 0.9 * run.seconds_left * boards / (run.seconds - began)
            affordable = int(min(width, 1 + boards_left / (max_moves + 1 - depth)))
        return self._moves(beam, tiles, best_depth)

    def look_ahead(self, tiles: Tiles, width: int, depth: int, run: Run) -> Moves:
        """The moves to the goal or to the best board at `depth`. They depend on the arguments alone."""
        from hintwise.solvers.sliding.tuned.beam_kernels import advance

        run.nodes += run.allowance(width * depth)
        beam = self._begin(tiles, width, depth)
        return self._moves(beam, tiles, advance(beam, self._network, width, 0, depth, _NO_LIMIT))

    def _begin(self, tiles: Tiles, width: int, max_moves: int) -> Beam:
        from hintwise.solvers.sliding.tuned.beam_kernels import begin

        key, board = self._view.key, self._view.board(tiles)
        beam = empty_beam(key, width, max_moves, len(self._network.biases))
        begin(beam, self._network, np.array(board, np.int64), board.index(key.blank), self._estimate(tiles))
        return beam

    def _moves(self, beam: Beam, tiles: Tiles, depth: int) -> Moves:
        """The moves that lead to a layer's best board."""
        from hintwise.solvers.sliding.tuned.beam_kernels import trace

        path = np.empty(depth, np.int64)
        trace(beam, self._view.board(tiles).index(self._view.key.blank), path)
        return self._view.moves(tiles, path.tolist())


def shorter_solutions(shape: Shape, tiles: Tiles, known: Moves, run: Run) -> Iterator[Moves]:
    """Solutions that beat `known`, each shorter than the last, from searches of growing width.

    When time or memory allows no wider search, the start of the best solution is kept and the rest is solved anew.
    """
    search, kept, width = BeamSearch(shape), 0, _FIRST_WIDTH
    while True:
        began, start = run.seconds, shape.slide_all(tiles, known[:kept])
        rest = search.towards_goal(start, width, len(known) - kept - 2, run)
        rest += row_by_row(shape, shape.slide_all(start, rest))
        seconds = run.seconds - began
        if kept + len(rest) < len(known):
            known = known[:kept] + rest
            yield known
        run.check()
        affordable_growth = run.seconds_left / seconds
        growth = affordable_growth if affordable_growth <= _LAST_GROWTH else _GROWTH
        wider = min(1 + int(width * growth), search.widest(len(known) - kept))
        if wider < 2 * width:
            kept += (len(known) - kept) // 3
            if len(known) - kept < _SHORTEST_REST:
                return
        width = wider
