"""One round of IDA* with additive pattern databases, in slices that can be resumed.

After Korf and Felner, "Disjoint pattern database heuristics", 2002. The board is in the standard
view, so a tile is the number of its home. The estimate is looked up on two sides, the board and its
mirror image, and only for the pattern of the tile that moved.

The search is depth first, but it expands a batch of nodes at a time. The short loops over a batch have
no branch to mispredict, and the processor waits for many table entries at once. Nodes stay in the order
of their moves, so the solution is the one that plain IDA* finds first. A transposition table (Reinefeld
and Marsland, "Enhanced iterative-deepening search", 1994) drops boards that were met before.

layers[depth, index]    a child of the batch that was last expanded in the layer above:
    BOARD               each square's tile, four bits each
    MOVE                its parent's index, the tile that slid, the square that it went to, and the one that
                        it left, where the blank now is. The last three have four bits each, and are the `slide`.
    CODES + side        each tile's square, four bits each, pattern after pattern
    ENTRIES + side      each pattern's table entry, a byte each
spans[depth]            a layer's first node that is not yet expanded, and its size, which is also the goal's index
seen[slot]              a board, and the moves that were left when it was met
onward[slide & 255]     the squares that the blank can go on to, then -1
flips[slide]            the bits that a slide flips in the codes of each side, and then in the board
patterns[side, tile]    where the tile's pattern is in the codes, the entries and the table, and its length;
                        then, for the square of that number, its bit among the table's DETOURS
work[row, child]        scratch space for the children that are still in the running
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.kernel import inlined, kernel_without_allocation
from hintwise.solvers.sliding.tuned.arrays import Numbers, unsigned
from hintwise.solvers.sliding.tuned.pattern_kernels import ALL_FREE, ONES_ABOVE

BOARD, MOVE, CODES, ENTRIES, COLUMNS = 0, 1, 2, 4, 6  # the columns of `layers`
CODE_SHIFT, ENTRY_SHIFT, OFFSET, LENGTH, PAIR = range(5)  # the columns of `patterns`
MOVES, PLACEMENTS, LENGTHS, RANKS, LOOKED_UP, BOARDS, IS_NEW, FOUND = range(8)  # the rows of `work`
WORK_ROWS = FOUND + 2  # FOUND + side holds the children's ENTRIES
MAX_TILES = 8  # of a pattern


@inlined
def _list_moves(layer: Numbers, first: int, last: int, onward: Numbers, moves: Numbers) -> int:
    """Write down the moves from a batch of nodes, and count them."""
    count = 0
    for parent in range(unsigned(first), unsigned(last)):
        board, slide = layer[parent, BOARD], layer[parent, MOVE] & 255
        for choice in range(4):
            square = onward[slide, choice]
            tile = board >> 4 * (square & 15) & 15
            moves[unsigned(count)] = np.int64(parent) << 12 | tile << 8 | (slide & 15) << 4 | square
            count += square >= 0
    return count


@inlined
def _add_ranks(placements: Numbers, lengths: Numbers, ranks: Numbers, count: int, squares: int) -> None:
    """Rank placements as `pattern_kernels` does, in a form that the processor can do several at a time.

    Without AVX-512 it can do that only for unsigned shifts and 32-bit products, with no branch. Every rank fits.
    """
    for child in range(count):
        rank, free_below = np.uint32(0), unsigned(ALL_FREE)
        for digit in range(MAX_TILES):
            shift = unsigned(4 * (placements[child] >> 4 * digit & 15))
            place = np.uint32(free_below >> shift & unsigned(15))
            with_digit = np.uint32(rank * np.uint32(squares - digit) + place)
            rank = with_digit if digit < lengths[child] else rank
            free_below -= unsigned(ONES_ABOVE) << shift
        ranks[child] += rank


@inlined
def _keep_within(
    layer: Numbers,
    work: Numbers,
    count: int,
    side: int,
    flips: Numbers,
    pattern: Numbers,
    table: NDArray[np.uint8],
    moves_left: int,
) -> int:
    """Look the children up on one side, keep those whose estimate is within `moves_left`, and count them."""
    moves, placements, lengths, ranks = work[MOVES], work[PLACEMENTS], work[LENGTHS], work[RANKS]
    looked_up, first_found, found = work[LOOKED_UP], work[FOUND], work[FOUND + side]
    for child in range(count):
        parent, slide = unsigned(moves[child] >> 12), moves[child] & 4095
        tile = slide >> 8
        placements[child] = (layer[parent, CODES + side] ^ flips[slide, side]) >> pattern[tile, CODE_SHIFT]
        lengths[child], ranks[child] = pattern[tile, LENGTH], pattern[tile, OFFSET]
    _add_ranks(placements, lengths, ranks, count, len(pattern))
    last_column = table.shape[1] - 1  # 1 for DETOURS, or 0 if the table has none
    for child in range(count):
        looked_up[child] = table[unsigned(ranks[child]), 0]
    kept = 0
    for child in range(count):
        move, slot = moves[child], unsigned(kept)
        detour = table[unsigned(ranks[child]), last_column] >> pattern[move & 15, PAIR] & last_column
        entry = looked_up[child] + 2 * detour
        shift = pattern[move >> 8 & 15, ENTRY_SHIFT]
        entries = layer[unsigned(move >> 12), ENTRIES + side] & ~(255 << shift) | entry << shift
        moves[slot], first_found[slot], found[slot] = move, first_found[child], entries
        kept += (entries * 0x010101 >> 16 & 255) <= moves_left  # the sum of three bytes
    return kept


@inlined
def _make_layer(
    layer: Numbers, below: Numbers, work: Numbers, count: int, flips: Numbers, seen: Numbers, moves_left: int
) -> tuple[int, bool]:
    """Make nodes of the children that are new, as far as the goal. Count those before it, and say if it was met."""
    moves, boards, is_new = work[MOVES], work[BOARDS], work[IS_NEW]
    for child in range(count):
        board = layer[unsigned(moves[child] >> 12), BOARD] ^ flips[moves[child] & 4095, 2]
        slot = unsigned(board * 0x2545F4914F6CDD1D >> 44 & len(seen) - 1)
        is_new[child] = (seen[slot, 0] != board) | (seen[slot, 1] < moves_left)
        boards[child], seen[slot, 0], seen[slot, 1] = board, board, moves_left
    size = 0
    for child in range(count):
        move, index = moves[child], unsigned(size)
        below[index, BOARD], below[index, MOVE] = boards[child], move
        for side in range(2):
            below[index, CODES + side] = layer[unsigned(move >> 12), CODES + side] ^ flips[move & 4095, side]
            below[index, ENTRIES + side] = work[FOUND + side, child]
        if work[FOUND, child] == 0:
            return size, True
        size += is_new[child]
    return size, False


@kernel_without_allocation
def deepen(
    layers: Numbers,
    spans: Numbers,
    seen: Numbers,
    work: Numbers,
    onward: Numbers,
    flips: Numbers,
    patterns: Numbers,
    table: NDArray[np.uint8],
    bound: int,
    height: int,
    allowance: int,
) -> tuple[int, int, int]:
    """Resume the search. Returns the layers in use, the nodes generated, and a solution's length or 0."""
    nodes, largest_batch = 0, layers.shape[1] // 3 - 1
    while height > 0 and nodes < allowance:
        first, size = spans[height - 1, 0], spans[height - 1, 1]
        if first == size:
            height -= 1
            continue
        layer, moves_left = layers[height - 1], bound - height
        batch = min(largest_batch, 4 + nodes // 32, 1 + (allowance - nodes) // 3)  # small while the search may be short
        last = spans[height - 1, 0] = min(size, first + batch)
        count = _list_moves(layer, first, last, onward, work[MOVES])
        nodes += count
        for side in range(len(patterns)):
            count = _keep_within(layer, work, count, side, flips, patterns[side], table, moves_left)
        size, is_solved = _make_layer(layer, layers[height], work, count, flips, seen, moves_left)
        spans[height, 0], spans[height, 1] = 0, size
        if is_solved:
            return height, nodes, height
        height += 1
    return height, nodes, 0


def warm_up() -> None:
    """Compile the kernel."""
    grid, cube = np.zeros((1, 1), np.int64), np.zeros((1, 1, 1), np.int64)
    deepen(cube, grid, grid, grid, grid, grid, cube, np.zeros((1, 1), np.uint8), 0, 0, 0)
