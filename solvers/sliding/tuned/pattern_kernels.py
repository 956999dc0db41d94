"""Building a pattern database (Korf and Felner, "Disjoint pattern database heuristics", 2002).

A pattern is a few of the tiles. Its table holds, for each placement of them, the fewest moves of
those tiles alone that bring them home. Tables of patterns with no tile in common can be added up.

code    a placement: the square of the pattern's i-th tile is in bits 4i to 4i + 3
rank    a placement's index in its table, counting only those with no square taken twice
region  a set of squares, as bits. The other tiles move for free, so the blank roams a whole region.

table[rank, MOVES]      the fewest moves, wherever the blank is
table[rank, DETOURS]    bit i is set if it takes more with the blank on square 2i or 2i + 1, and so at least two more.
                        This follows Clausecker and Reinefeld, "Zero-aware pattern databases", 2019.

The search is breadth first from the goal, and keeps no queue. For each rank, `reached` has the
squares where the blank has been seen, and `waiting` those of them that are yet to be expanded.
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.kernel import inlined, kernel

MOVES, DETOURS = range(2)  # the columns of `table`
ALL_FREE = 0xFEDCBA9876543210 - 2**64  # sixteen digits, each holding its own index: no square is taken yet
ONES_ABOVE = 0x1111111111111110  # shifted to a square's digit, it has a 1 in every later digit


@inlined
def _rank_of(code: int, tiles: int, squares: int) -> int:
    """The index of a placement. Each digit of `free_below` counts the free squares before its own."""
    rank, free_below = 0, ALL_FREE
    for tile in range(tiles):
        shift = 4 * (code >> 4 * tile & 15)
        rank = rank * (squares - tile) + (free_below >> shift & 15)
        free_below -= ONES_ABOVE << shift
    return rank


@inlined
def _code_of(rank: int, tiles: int, squares: int) -> int:
    """The placement with this index."""
    digits = 0
    for tile in range(tiles - 1, -1, -1):
        rest = int(np.int64(np.uint32(rank) // np.uint32(squares - tile)))  # quicker than a signed division
        digits, rank = digits << 4 | rank - rest * (squares - tile), rest
    code, free = 0, ALL_FREE
    for tile in range(tiles):
        shift = 4 * (digits >> 4 * tile & 15)
        code |= (free >> shift & 15) << 4 * tile
        below = (1 << shift) - 1
        free = free & below | free >> 4 & ~below
    return code


@inlined
def _flood_fill(region: int, free: int, cols: int, left_edge: int) -> int:
    """The free squares that are joined to a region."""
    while True:
        sideways = region << 1 & ~left_edge | (region & ~left_edge) >> 1
        grown = free & (region | sideways | region << cols | region >> cols)
        if grown == region:
            return region
        region = grown


@inlined
def _pairs_outside(region: int) -> int:
    """A bit for each pair of squares, which is set if neither is in the region."""
    pairs = 0
    for pair in range(8):
        pairs |= (region >> 2 * pair & 3 == 0) << pair
    return pairs


@kernel
def expand(
    table: NDArray[np.uint8],
    reached: NDArray[np.uint16],
    waiting: NDArray[np.uint16],
    first: int,
    last: int,
    depth: int,
    tiles: int,
    rows: int,
    cols: int,
) -> tuple[int, int]:
    """Expand the ranks from `first` to `last` that wait at `depth`. Count them, and the new placements."""
    squares = rows * cols
    left_edge = expanded = new = 0
    for row in range(rows):
        left_edge |= 1 << row * cols
    for rank in range(first, last):
        # A placement is met only at even depths or only at odd ones, which tells this layer from the next.
        if waiting[rank] == 0 or (table[rank, MOVES] ^ depth) & 1:
            continue
        code, free = _code_of(rank, tiles, squares), (1 << squares) - 1
        for tile in range(tiles):
            free ^= 1 << (code >> 4 * tile & 15)
        region = _flood_fill(waiting[rank] & free, free, cols, left_edge)
        reached[rank] |= region
        waiting[rank] = 0
        expanded += 1
        if table[rank, MOVES] == depth and table.shape[1] > DETOURS:
            table[rank, DETOURS] = _pairs_outside(region)
        for step, movable in (
            (-cols, region << cols),
            (cols, region >> cols),
            (-1, region << 1 & ~left_edge),
            (1, (region & ~left_edge) >> 1),
        ):
            for tile in range(tiles):
                vacated = 1 << (code >> 4 * tile & 15)
                if movable & vacated:
                    moved = _rank_of(code + (step << 4 * tile), tiles, squares)
                    if not reached[moved] & vacated:
                        if reached[moved] == 0:
                            table[moved, MOVES] = depth + 1
                            new += 1
                        reached[moved] |= vacated
                        waiting[moved] |= vacated
    return expanded, new


def warm_up() -> None:
    """Compile the kernel."""
    expand(np.zeros((4, 2), np.uint8), np.zeros(4, np.uint16), np.zeros(4, np.uint16), 0, 4, 0, 1, 2, 2)
