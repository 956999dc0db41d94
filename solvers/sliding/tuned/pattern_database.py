"""Additive pattern databases: which tiles go together, and keeping their tables in the cache."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import perm, prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.cache import cache_folder, delete_outdated, fingerprint, read_cached, write_cached
from hintwise.solvers.preparation import Kernels, Progress
from hintwise.solvers.sliding.heuristics import Estimate
from hintwise.solvers.sliding.rules import Shape, inverse
from hintwise.solvers.sliding.tuned.symmetry import StandardView, TableKey

MAX_SQUARES = 16

# The tiles whose homes have the same letter form a pattern. Neighbours get in each other's way most.
_PARTITIONS = {
    (2, 2): "AA AA",
    (2, 3): "AAB ABB",
    (2, 4): "AABB AABB",
    (2, 5): "AABBB AABBB",
    (2, 6): "AAABBB AAABBB",
    (2, 7): "AAAABBB AAABBBB",
    (2, 8): "AABBBCCC AABBBCCC",
    (3, 3): "AAA AAB BBB",
    (3, 4): "AABB AABB AABB",
    (3, 5): "ABBCC ABBCC ABBCC",
    (4, 4): "AABB AABB AABB ACCC",
}
_LARGE_PARTITIONS = {TableKey(4, 4, 0): "AAAA AAAA BBBB BBBB"}
_BUILDER = Kernels("hintwise.solvers.sliding.tuned.pattern_kernels", "Compiling the sliding-tile table builder")
_SLICE = 2**20  # ranks scanned between reports of progress


class PatternDatabase:
    """The tables of one partition, end to end in one array. A `Prerequisite`.

    `pattern_kernels` explains the columns. The large tables have only the first, which halves their size.
    """

    def __init__(self, key: TableKey, partition: str, columns: int = 2) -> None:
        letters = partition.replace(" ", "")
        self.key = key
        self.patterns = [
            [home for home, letter in enumerate(letters) if letter == name and home != key.blank]
            for name in sorted(set(letters))
        ]
        self.offsets = [0, *accumulate(perm(key.size, len(homes)) for homes in self.patterns)]
        self.mirrors = key.symmetries()[:2]
        self.table = np.empty((0, columns), np.uint8)
        self._table_shape = self.offsets[-1], columns
        self._file_stem = f"{key.rows}x{key.cols}-{key.blank}-{letters}"

    @property
    def name(self) -> str:
        """The sizes of the patterns: "6-6-3"."""
        sizes = sorted(len(homes) for homes in self.patterns)
        if len(sizes) > 2:
            sizes.reverse()  # papers write "7-8", but "6-6-3"
        return "-".join(map(str, sizes))

    @property
    def path(self) -> Path:
        """The file that holds the tables."""
        return cache_folder() / "sliding" / f"{self._file_stem}-{fingerprint(__name__)}.table"

    def load(self) -> bool:
        """Read the tables, if the cache holds them whole."""
        if len(self.table) == 0:
            content = read_cached(self.path)
            if content is not None and len(content) == prod(self._table_shape):
                self.table = np.frombuffer(content, np.uint8).reshape(self._table_shape)
        return len(self.table) > 0

    def build(self, progress: Progress) -> bool:
        """Search every pattern backwards from the goal, and store the tables."""
        if not (_BUILDER.load() or _BUILDER.build(progress)):
            return False
        task = f"Building the {self.name} tables for {self.key.rows}×{self.key.cols} boards"
        try:
            table, done = np.zeros(self._table_shape, np.uint8), 0
            for homes, (start, end) in zip(self.patterns, pairwise(self.offsets), strict=True):
                for new in _fill(table[start:end], homes, self.key):
                    done += new
                    progress(task, done / len(table))
        except MemoryError:
            return False
        self.table = table
        delete_outdated(self.path.parent, f"{self._file_stem}*.table")
        write_cached(self.path, table.ravel().data)
        progress(task, 1.0)
        return True

    def placements(self, board: Sequence[int]) -> list[list[list[int]]]:
        """For the board and for its mirror image, the squares of each pattern's tiles."""
        square_of = inverse(board)
        placements = []
        for mirror in self.mirrors:
            mirrored = [mirror[square_of[tile]] for tile in mirror]  # a reflection renumbers the tiles too
            placements.append([[mirrored[tile] for tile in pattern] for pattern in self.patterns])
        return placements

    def entries(self, placements: Sequence[Sequence[int]]) -> list[int]:
        """For each pattern, the fewest moves of its own tiles that bring them home from these squares."""
        ranks = (_rank(squares, self.key.size) for squares in placements)
        return [self.table.item(offset + rank, 0) for offset, rank in zip(self.offsets, ranks, strict=False)]

    def estimate(self, shape: Shape) -> Estimate:
        """The sum over the patterns, for the board or for its mirror image: whichever is more."""
        view = StandardView(shape)

        def estimate(tiles: Sequence[int]) -> int:
            sides = self.placements(view.board(tiles))
            return max(sum(self.entries(side)) for side in sides)

        return estimate


@cache
def databases(key: TableKey) -> Sequence[PatternDatabase]:
    """The usual database for a board of up to 16 squares, and then the large one if it has one."""
    usual, large = _PARTITIONS.get((key.rows, key.cols)), _LARGE_PARTITIONS.get(key)
    return [PatternDatabase(key, partition, columns) for partition, columns in ((usual, 2), (large, 1)) if partition]


def best_database(key: TableKey, run: Run) -> PatternDatabase | None:
    """The large database if it was ever built, or else the usual one, built now if the budget allows."""
    if not databases(key):
        return None
    usual, *larger = databases(key)
    with run.off_the_clock():
        if larger and larger[0].load():
            return larger[0]
    return usual if run.has(usual) else None


def _fill(table: NDArray[np.uint8], homes: Sequence[int], key: TableKey) -> Iterator[int]:
    """Fill one pattern's table, and yield the number of new entries as they come."""
    from hintwise.solvers.sliding.tuned import pattern_kernels

    reached, waiting = np.zeros(len(table), np.uint16), np.zeros(len(table), np.uint16)
    goal = _rank(homes, key.size)
    reached[goal] = waiting[goal] = 1 << key.blank
    depth, any_waiting = 0, True
    while any_waiting:
        any_waiting = False
        for first in range(0, len(table), _SLICE):
            last = min(first + _SLICE, len(table))
            expanded, new = pattern_kernels.expand(
                table, reached, waiting, first, last, depth, len(homes), key.rows, key.cols
            )
            if expanded > 0:
                any_waiting = True
            yield new
        depth += 1


def _rank(squares: Sequence[int], size: int) -> int:
    """A placement's index: each tile's square is a digit, counted among the squares still free."""
    rank = taken = 0
    for number, square in enumerate(squares):
        taken_before = (taken & ((1 << square) - 1)).bit_count()
        rank = rank * (size - number) + square - taken_before
        taken |= 1 << square
    return rank
