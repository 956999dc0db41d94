"""One round of IDA* (Korf, "Depth-first iterative-deepening", 1985), in slices that can be resumed.

The board is in its standard layout, so a tile is the number of its home. The estimate is the sum of
additive pattern databases, looked up for the board and for its mirror image; on a board too large
for them it is Manhattan distance with linear conflicts. Both are updated for the one tile that moved.

board[square]       its tile. What stands on the blank's square is never read.
beside[square]      its neighbours, then -1
stack[depth]        the blank's square, the next neighbour to try, and the estimate in each view
patterns[view, tile]    the tile's pattern, and its shift in that pattern's key
mirrors[view, square]   the square's image
tables[pattern]     the offset of its table, and its number of tiles
keys[depth, view, pattern]  the placement's key in the high bits, and its table entry in the low eight
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.kernel import inlined, kernel
from hintwise.solvers.sliding.pattern_kernels import rank_of

Numbers = NDArray[np.int64]

BLANK, NEXT, ESTIMATE = 0, 1, 2  # the columns of `stack`
PAUSED, FOUND, EXHAUSTED = 0, 1, 2


@kernel
def deepen_by_patterns(
    board: Numbers,
    beside: Numbers,
    stack: Numbers,
    depth: int,
    bound: int,
    allowance: int,
    table: NDArray[np.uint8],
    tables: Numbers,
    patterns: Numbers,
    mirrors: Numbers,
    keys: Numbers,
) -> tuple[int, int, int]:
    """Search on from `depth`. Returns the outcome, the depth reached, and the nodes generated."""
    nodes = 0
    while nodes < allowance:
        square = _next_square(beside, stack, depth)
        if square < 0:
            if depth == 0:
                return EXHAUSTED, depth, nodes
            depth = _back_up(board, stack, depth)
            continue
        nodes += 1
        blank, tile, estimate = stack[depth, BLANK], board[square], 0
        for view in range(len(mirrors)):
            pattern, shift = patterns[view, tile, 0], patterns[view, tile, 1]
            old = keys[depth, view, pattern]
            key = old >> 8 ^ (mirrors[view, square] ^ mirrors[view, blank]) << shift
            entry = table[tables[pattern, 0] + rank_of(key, tables[pattern, 1], len(board))]
            estimate = stack[depth, ESTIMATE + view] - (old & 255) + entry
            if depth + 1 + estimate > bound:
                break
            stack[depth + 1, ESTIMATE + view] = estimate
            for other in range(len(tables)):
                keys[depth + 1, view, other] = keys[depth, view, other]
            keys[depth + 1, view, pattern] = key << 8 | entry
        else:
            depth = _go_down(board, stack, depth, square)
            if estimate == 0:
                return FOUND, depth, nodes
    return PAUSED, depth, nodes


@kernel
def deepen_by_conflicts(
    board: Numbers, beside: Numbers, stack: Numbers, depth: int, bound: int, allowance: int, places: Numbers
) -> tuple[int, int, int]:
    """Like `deepen_by_patterns`, with no tables. `places[square]` is its row and column."""
    nodes, ends = 0, np.empty(len(board), np.int64)
    while nodes < allowance:
        square = _next_square(beside, stack, depth)
        if square < 0:
            if depth == 0:
                return EXHAUSTED, depth, nodes
            depth = _back_up(board, stack, depth)
            continue
        nodes += 1
        estimate = stack[depth, ESTIMATE] + conflict_change(board, places, ends, square, stack[depth, BLANK])
        if depth + 1 + estimate <= bound:
            depth = _go_down(board, stack, depth, square)
            stack[depth, ESTIMATE] = estimate
            if estimate == 0:
                return FOUND, depth, nodes
    return PAUSED, depth, nodes


@inlined
def _next_square(beside: Numbers, stack: Numbers, depth: int) -> int:
    """The blank's next step to try, which is never straight back; or -1."""
    square: int = beside[stack[depth, BLANK], stack[depth, NEXT]]
    stack[depth, NEXT] += 1
    if depth > 0 and square == stack[depth - 1, BLANK]:
        square = beside[stack[depth, BLANK], stack[depth, NEXT]]
        stack[depth, NEXT] += 1
    return square


@inlined
def _go_down(board: Numbers, stack: Numbers, depth: int, square: int) -> int:
    board[stack[depth, BLANK]] = board[square]
    stack[depth + 1, BLANK], stack[depth + 1, NEXT] = square, 0
    return depth + 1


@inlined
def _back_up(board: Numbers, stack: Numbers, depth: int) -> int:
    board[stack[depth, BLANK]] = board[stack[depth - 1, BLANK]]
    return depth - 1


@inlined
def conflict_change(board: Numbers, places: Numbers, ends: Numbers, source: int, blank: int) -> int:
    """What sliding the tile on `source` into the blank adds to Manhattan distance with linear conflicts."""
    tile = board[source]
    axis = 0 if places[source, 0] != places[blank, 0] else 1  # 0: the tile changes its row
    line = places[tile, axis]
    change: int = abs(places[blank, axis] - line) - abs(places[source, axis] - line)
    if line != places[source, axis] and line != places[blank, axis]:
        return change
    # The tile enters or leaves its own line. That is a detour unless it lengthens the line's rising run.
    on_line, cols = source if change > 0 else blank, places[-1, 1] + 1
    first, step, length = (line * cols, 1, cols) if axis == 0 else (line, cols, places[-1, 0] + 1)
    gain = 0
    for with_tile in range(2):
        rising = 0
        for square in range(first, first + step * length, step):
            here = tile if square == on_line else board[square]
            if places[here, axis] == line and (with_tile or square != on_line):
                end = 0
                while end < rising and ends[end] < here:
                    end += 1
                ends[end] = here
                rising = max(rising, end + 1)
        gain = rising - gain
    return change if gain else -change


def warm_up() -> None:
    """Compile the kernels."""
    flat, grid, cube = (np.zeros((1,) * axes, np.int64) for axes in (1, 2, 3))
    deepen_by_patterns(flat, grid, grid, 0, 0, 0, np.zeros(1, np.uint8), grid, cube, grid, cube)
    deepen_by_conflicts(flat, grid, grid, 0, 0, 0, grid)
