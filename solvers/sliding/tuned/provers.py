"""Searches that find a shortest solution, or prove that there is none within a bound."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import chain, product

import numpy as np

from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.preparation import Kernels
from hintwise.solvers.search.depth_first import search_within
from hintwise.solvers.search.watching import WatchedStack
from hintwise.solvers.sliding.heuristics import Estimate, linear_conflict
from hintwise.solvers.sliding.rules import Moves, Shape, Tiles, neighbours
from hintwise.solvers.sliding.textbook import TileProblem
from hintwise.solvers.sliding.tuned.arrays import Numbers, neighbour_array, row_col_array
from hintwise.solvers.sliding.tuned.beam import BEAM_KERNELS, BeamSearch
from hintwise.solvers.sliding.tuned.full_table import FullTable
from hintwise.solvers.sliding.tuned.pattern_database import PatternDatabase
from hintwise.solvers.sliding.tuned.symmetry import StandardView

PATTERN_SEARCH = Kernels("hintwise.solvers.sliding.tuned.pattern_search_kernels", "Compiling the sliding-tile search")
CONFLICT_SEARCH = Kernels("hintwise.solvers.sliding.tuned.conflict_kernels", "Compiling the sliding-tile search")
_SLICE = 200_000  # nodes between checks of the budget
_BATCH = 512  # nodes that the pattern search expands together
_SEEN_BOARDS = 2**15  # a larger transposition table saves few nodes, and falls out of the processor's cache
_NODES_PER_WIDTH = 300  # of the round before: the beam then costs about a tenth of the round that it may save
_MIN_BEAM_WIDTH, _MAX_BEAM_WIDTH = 64, 1_000
_FORECAST_WIDTH = 128  # of a beam whose solution is nearly always shortest, wherever a proof is within reach
_MAX_GAP = 24  # moves above the estimate. No proof without pattern databases gets through so many rounds.
_LEAST_GROWTH = 4  # from one round's nodes to the next's. It is usually 5 or 6.


class Prover(ABC):
    """IDA* on one shape. All distances from a position are even or all odd, so a bound rises by two."""

    name = "idastar"
    estimate: Estimate
    quick_nodes: int  # the nodes that it searches in a few milliseconds

    @abstractmethod
    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        """A solution of at most `bound` moves, if there is one. The position is not the goal."""

    def shortest(self, tiles: Tiles, max_moves: int, run: Run) -> Moves | None:
        """A shortest solution, unless it is longer than `max_moves`. It keeps `run.lower_bound` up to date."""
        bound = max(self.estimate(tiles), int(run.lower_bound or 0))
        run.lower_bound = bound
        while bound <= max_moves:
            if moves := self.within(tiles, bound, run):
                return moves
            bound += 2
            run.lower_bound = bound
        return None


class TableProver(Prover):
    """Reads its answers from the table of all positions."""

    name = "table"
    quick_nodes = 100

    def __init__(self, shape: Shape) -> None:
        self._table = FullTable(shape)
        self.estimate = self._table.distance

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        if self.estimate(tiles) > bound:
            return None
        moves = self._table.shortest(tiles)
        run.nodes += run.allowance(len(moves))
        return moves


class PlainProver(Prover):
    """The textbook search, which needs nothing compiled or built."""

    quick_nodes = 5_000

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self.estimate = linear_conflict(shape)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        if self.estimate(tiles) > bound:
            return None
        problem = TileProblem(self._shape, tiles, self.estimate)
        moves, _ = search_within(bound, problem, WatchedStack(problem, run))
        return None if moves is None else tuple(moves)


class PatternProver(Prover):
    """The compiled search with pattern databases. It needs PATTERN_SEARCH."""

    quick_nodes = 300_000

    def __init__(self, shape: Shape, database: PatternDatabase) -> None:
        self._view = StandardView(shape)
        self._database = database
        self.name = f"idastar-{database.name}"
        self.estimate = database.estimate(shape)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        from hintwise.solvers.sliding.tuned import pattern_search_kernels as kernels

        if self.estimate(tiles) > bound:
            return None
        database, board = self._database, self._view.board(tiles)
        room = 3 * (_BATCH + 1)
        layers, spans = np.empty((bound + 1, room, kernels.COLUMNS), np.int64), np.zeros((bound + 1, 2), np.int64)
        root, blank = layers[0, 0], board.index(database.key.blank)
        root[kernels.BOARD], root[kernels.MOVE] = _packed(board, 4), _packed([blank, blank], 4)
        for side, placements in enumerate(database.placements(board)):
            root[kernels.CODES + side] = _packed(chain(*placements), 4)
            root[kernels.ENTRIES + side] = _packed(database.entries(placements), 8)
        spans[0] = 0, 1
        seen, work = np.zeros((_SEEN_BOARDS, 2), np.int64), np.empty((kernels.WORK_ROWS, room), np.int64)
        arrays = layers, spans, seen, work, *_lookup_arrays(database), database.table
        length = _in_slices(partial(kernels.deepen, *arrays, bound), run)
        if length == 0:
            return None
        path, index = [], spans.item(length, 1)
        for depth in range(length, 0, -1):
            move = layers.item(depth, index, kernels.MOVE)
            path.append(move & 15)
            index = move >> 12
        return self._view.moves(tiles, reversed(path))


class BeamFirstProver(Prover):
    """Lets a beam search try each round before another prover does.

    IDA*'s last round is its longest, and has only to find a solution: the rounds before it are the proof.
    The beam also looks two moves past the bound, so it often has the next round's solution already.
    A prover of this kind serves one position.
    """

    def __init__(self, shape: Shape, prover: Prover) -> None:
        self._shape, self._prover = shape, prover
        self._width = 0
        self._solution: Moves = ()  # the beam's best
        self.estimate = prover.estimate

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        # Only a long search is worth compiling the beam's kernels for.
        with run.off_the_clock():
            min_width = _MIN_BEAM_WIDTH if self._width >= _MIN_BEAM_WIDTH and BEAM_KERNELS.load() else _MAX_BEAM_WIDTH
        if not 0 < len(self._solution) <= bound and self._width >= min_width and run.has(BEAM_KERNELS):
            with run.off_the_clock():  # its network is read on first use
                search = BeamSearch(self._shape)
            moves = search.towards_goal(tiles, min(self._width, _MAX_BEAM_WIDTH), bound + 2, run)
            if self._shape.slide_all(tiles, moves) == self._shape.goal:
                self._solution = moves
        if 0 < len(self._solution) <= bound:
            return self._solution
        nodes_before = run.nodes
        found = self._prover.within(tiles, bound, run)
        self._width = (run.nodes - nodes_before) // _NODES_PER_WIDTH
        return found


class ForecastProver(Prover):
    """Gives up on one position once its proof looks set to take over `max_nodes`. It needs BEAM_KERNELS.

    A beam search with a network shows how many rounds there are to go, and each is several times the one before.
    """

    def __init__(self, shape: Shape, prover: Prover, max_nodes: int) -> None:
        self._shape, self._prover, self._max_nodes = shape, prover, max_nodes
        self._solution: Moves = ()  # the beam's
        self.estimate = prover.estimate

    def shortest(self, tiles: Tiles, max_moves: int, run: Run) -> Moves | None:
        longest = self.estimate(tiles) + _MAX_GAP
        self._solution = BeamSearch(self._shape).towards_goal(tiles, _FORECAST_WIDTH, longest, run)
        if self._shape.slide_all(tiles, self._solution) != self._shape.goal:
            raise OutOfBudget("A proof is out of reach.")
        return super().shortest(tiles, max_moves, run)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        if len(self._solution) <= bound:
            return self._solution
        nodes_before = run.nodes
        found = self._prover.within(tiles, bound, run)
        rounds_to_go = (len(self._solution) - bound) // 2 - 1
        if not found and rounds_to_go and (run.nodes - nodes_before) * _LEAST_GROWTH**rounds_to_go > self._max_nodes:
            raise OutOfBudget("A proof is out of reach.")
        return found


class ConflictProver(Prover):
    """The compiled search for a board of any size. It needs CONFLICT_SEARCH."""

    quick_nodes = 100_000

    def __init__(self, shape: Shape) -> None:
        self._view = StandardView(shape)
        self.estimate = linear_conflict(shape)

    def within(self, tiles: Tiles, bound: int, run: Run) -> Moves | None:
        from hintwise.solvers.sliding.tuned import conflict_kernels as kernels

        if (estimate := self.estimate(tiles)) > bound:
            return None
        key, board = self._view.key, self._view.board(tiles)
        stack = np.zeros((bound + 1, 3), np.int64)
        stack[0] = board.index(key.blank), 0, estimate
        arrays = np.array(board, np.int64), stack, neighbour_array(key), row_col_array(key)
        length = _in_slices(partial(kernels.deepen, *arrays, bound), run)
        if length == 0:
            return None
        return self._view.moves(tiles, stack[1 : length + 1, kernels.BLANK].tolist())


@cache
def _lookup_arrays(database: PatternDatabase) -> tuple[Numbers, Numbers, Numbers]:
    """The pattern kernel's `onward`, `flips` and `patterns`."""
    key, mirrors = database.key, database.mirrors
    beside = neighbours(key.rows, key.cols)
    onward = np.full((16, 16, 4), -1, np.int64)
    for before, blank in product(range(key.size), repeat=2):
        squares = [square for square in beside[blank] if square != before]
        onward[before, blank, : len(squares)] = squares

    flips = np.zeros((16, 16, 16, 3), np.int64)
    tile, target, source = np.ogrid[: key.size, : key.size, : key.size]
    swap = tile ^ key.blank  # XOR with this turns the tile into the blank, and the blank into the tile
    flips[tile, target, source, 2] = swap << 4 * target ^ swap << 4 * source
    patterns = np.zeros((len(mirrors), key.size, 5), np.int64)
    for side, mirror in enumerate(np.array(mirrors)):
        patterns[side, :, 4] = mirror // 2
        first = 0
        for number, homes in enumerate(database.patterns):
            patterns[side, mirror[homes], :4] = 4 * first, 8 * number, database.offsets[number], len(homes)
            for place, home in enumerate(homes, first):
                flips[mirror[home], target, source, side] = (mirror[target] ^ mirror[source]) << 4 * place
            first += len(homes)
    return onward.reshape(-1, 4), flips.reshape(-1, 3), patterns


def _in_slices(deepen: Callable[[int, int], tuple[int, int, int]], run: Run) -> int:
    """Run a kernel until its stack is empty or it has a solution, and return that one's length or 0."""
    height, length = 1, 0
    while height > 0 and length == 0:
        height, spent, length = deepen(height, run.allowance(_SLICE))
        run.nodes += spent
    return length


def _packed(numbers: Iterable[int], bits: int) -> np.int64:
    """Small numbers side by side in one word, the first in the lowest bits."""
    word = sum(number << bits * place for place, number in enumerate(numbers))
    return np.uint64(word).astype(np.int64)
