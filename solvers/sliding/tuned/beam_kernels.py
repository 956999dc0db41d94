"""Beam search: breadth first, but keeping only the most promising boards of each depth.

It comes from Lowerre, "The Harpy speech recognition system", 1976. A lower score is more promising.
With a `NeuralNetwork`, a board's estimate is its Manhattan distance, and its score is the network's guess.
Without one, the estimate includes linear conflicts. The score is Manhattan distance, plus six for each conflict, plus
the square of each tile's distance from home. Without the squares, the farthest tiles would be left for last.

The arrays of a `Beam`. Only two layers are kept, so `half` is the depth's lowest bit.
boards[half, index, square] a layer's boards in the standard view. `conflict_kernels` has `beside` and `row_col`.
sums[half, index, unit]     the network's hidden layer for each board
children[index]             a board that may join the next layer: its score, its estimate, its link (four times its
                            parent plus the neighbour that the blank went to), and the priority that it is chosen by
nodes[half, index]          the first three for a board that has joined; its blank, its parent's and its fingerprint
trail[depth, index]         every board's link, to trace the moves by
layers[depth]               a layer's number of boards, its best score, and the index that has it
seen[slot]                  recent fingerprints, to keep out repeats. A clash only loses one board.
counts[priority]            how many children have each, counted from the lowest; and `conflict_kernels`' `ends`
leaders[square]             the best score of a child with the blank on that square
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.kernel import inlined, kernel_without_allocation
from hintwise.solvers.sliding.tuned.arrays import Beam, Numbers, empty_beam, unsigned
from hintwise.solvers.sliding.tuned.conflict_kernels import conflict_change
from hintwise.solvers.sliding.tuned.network import NO_NETWORK, NeuralNetwork
from hintwise.solvers.sliding.tuned.symmetry import TableKey

SCORE, ESTIMATE, LINK, BLANK, BEFORE, FINGERPRINT = range(6)  # the columns of `nodes`, and up to LINK of `children`
PRIORITY = LINK + 1  # the last column of `children`
SIZE, BEST_SCORE, BEST_INDEX = range(3)  # of `layers`
MOVE, OUTPUT_MOVE = 16, 2**15  # what a move is worth in a score, and in a network's output
SOLVED = -(2**30)  # the goal's score
_SQUARES_PER_SPREAD = 40  # a longer board needs its blanks spread more evenly


@inlined
def _hash_bits(tile: int, square: int) -> int:
    """Random-looking bits for a tile on a square."""
    bits = (tile * 4096 + square + 1) * 0x2545F4914F6CDD1D
    return (bits ^ bits >> 29) * 0x5851F42D4C957F2D >> 7


@inlined
def _offsets(row_col: Numbers, tile: int, square: int) -> tuple[int, int]:
    """The rows and the columns between a square and a tile's home."""
    home, here = row_col[unsigned(tile)], row_col[unsigned(square)]
    return abs(home[0] - here[0]), abs(home[1] - here[1])


@inlined
def _guess(network: NeuralNetwork, sums: NDArray[np.int16], tile: int, source: int, target: int) -> int:
    """The network's output after a slide. The narrow types let the processor do many units at a time."""
    gained, lost = network.inputs[unsigned(tile), unsigned(target)], network.inputs[unsigned(tile), unsigned(source)]
    outputs, total = network.outputs[unsigned(source)], np.int32(0)
    for unit in range(len(sums)):
        activation = max(np.int16(sums[unit] + gained[unit] - lost[unit]), np.int16(0))
        total = np.int32(total + np.int32(activation) * np.int32(outputs[unit]))
    return int(total) * MOVE // OUTPUT_MOVE


@inlined
def _expand(beam: Beam, network: NeuralNetwork, depth: int, moves_left: int) -> int:
    """Score the children of a layer that might finish within `moves_left`, and count them."""
    boards, sums, nodes = beam.boards[depth & 1], beam.sums[depth & 1], beam.nodes[depth & 1]
    count = 0
    for parent in range(beam.layers[depth, SIZE]):
        board, node = boards[parent], nodes[parent]
        blank = node[BLANK]
        for direction in range(4):
            square = beam.beside[unsigned(blank), direction]
            if square < 0 or square == node[BEFORE]:
                continue
            tile = board[unsigned(square)]
            old_rows, old_cols = _offsets(beam.row_col, tile, square)
            rows, cols = _offsets(beam.row_col, tile, blank)
            step = rows + cols - old_rows - old_cols
            if len(network.biases) > 0:
                estimate = node[ESTIMATE] + step
                score = MOVE * estimate + _guess(network, sums[parent], tile, square, blank)
            else:
                change = conflict_change(board, beam.row_col, beam.counts, square, blank)
                estimate = node[ESTIMATE] + change
                score = node[SCORE] + step + 3 * (change - step) + rows**2 + cols**2 - old_rows**2 - old_cols**2
            child = beam.children[unsigned(count)]
            child[SCORE] = child[PRIORITY] = score if estimate > 0 else SOLVED
            child[ESTIMATE], child[LINK] = estimate, 4 * parent + direction
            count += estimate <= moves_left
    return count


@inlined
def _spread(beam: Beam, parents: Numbers, children: NDArray[np.int32]) -> None:
    """Judge each child mainly against those with the blank on the same square.

    Otherwise every blank in the beam is soon in one part of a large board, and stays there when that part is in order.
    """
    leaders, longer_side = beam.leaders, beam.row_col[-1, 1] + 1
    spread = 1 + longer_side**2 // _SQUARES_PER_SPREAD  # a gap between two squares' leaders counts this many times less
    leaders[:] = -SOLVED
    for number in range(len(children)):
        child = children[number]
        blank = beam.beside[unsigned(parents[unsigned(child[LINK] >> 2), BLANK]), child[LINK] & 3]
        leaders[unsigned(blank)] = min(leaders[unsigned(blank)], child[SCORE])
        child[PRIORITY] = blank  # for the next loop
    for number in range(len(children)):
        child = children[number]
        leader = leaders[unsigned(child[PRIORITY])]
        child[PRIORITY] = child[SCORE] - leader + leader // spread


@inlined
def _select(children: NDArray[np.int32], counts: Numbers, width: int) -> int:
    """Move the best children to the front, the earlier among equals, and count them. Counting replaces a sort."""
    lowest, top = -SOLVED, len(counts) - 1
    for child in range(len(children)):
        lowest = min(lowest, children[child, PRIORITY])
    counts[:] = 0
    for child in range(len(children)):
        counts[unsigned(min(children[child, PRIORITY] - lowest, top))] += 1
    cut, room = 0, width  # all below the cut are kept, and `room` of those on it
    while cut < top and counts[cut] < room:
        room -= counts[cut]
        cut += 1
    kept = 0
    for child in range(len(children)):
        excess = min(children[child, PRIORITY] - lowest, top)
        for column in range(LINK + 1):
            children[unsigned(kept), column] = children[child, column]
        kept += (excess < cut) | (excess == cut) & (room > 0)  # with no branch to mispredict
        room -= excess == cut
    return kept


@inlined
def _make_nodes(beam: Beam, depth: int, count: int) -> int:
    """Make nodes of the first `count` children, but for those that were seen before, and count them."""
    parents, nodes, boards = beam.nodes[~depth & 1], beam.nodes[depth & 1], beam.boards[~depth & 1]
    for number in range(count):
        child, node = beam.children[number], nodes[number]
        parent = unsigned(child[LINK] >> 2)
        blank = parents[parent, BLANK]
        square = beam.beside[unsigned(blank), child[LINK] & 3]
        tile = boards[parent, unsigned(square)]
        node[SCORE], node[ESTIMATE], node[LINK] = child[SCORE], child[ESTIMATE], child[LINK]
        node[BLANK], node[BEFORE] = square, blank
        node[FINGERPRINT] = parents[parent, FINGERPRINT] ^ _hash_bits(tile, square) ^ _hash_bits(tile, blank)
    size = 0
    for number in range(count):
        fingerprint = nodes[number, FINGERPRINT]
        slot = unsigned(fingerprint >> 20 & len(beam.seen) - 1)
        for column in range(FINGERPRINT + 1):
            nodes[unsigned(size), column] = nodes[number, column]
        size += beam.seen[slot] != fingerprint
        beam.seen[slot] = fingerprint
    return size


@inlined
def _make_layer(beam: Beam, network: NeuralNetwork, depth: int, size: int) -> None:
    """Give each new node its board and its sums, and note the best."""
    above, half = unsigned(~depth & 1), unsigned(depth & 1)
    best, best_score = 0, -SOLVED
    for index in range(size):
        node = beam.nodes[half, index]
        parent, source, target = unsigned(node[LINK] >> 2), unsigned(node[BLANK]), unsigned(node[BEFORE])
        old_board, board = beam.boards[above, parent], beam.boards[half, index]
        tile = old_board[source]
        for square in range(len(board)):
            board[square] = old_board[square]
        board[target] = tile
        old_sums, sums = beam.sums[above, parent], beam.sums[half, index]
        for unit in range(len(sums)):
            sums[unit] = old_sums[unit] + network.inputs[tile, target, unit] - network.inputs[tile, source, unit]
        beam.trail[depth, index] = node[LINK]
        if node[SCORE] < best_score:
            best, best_score = index, node[SCORE]
    beam.layers[depth, SIZE], beam.layers[depth, BEST_SCORE], beam.layers[depth, BEST_INDEX] = size, best_score, best


@kernel_without_allocation
def begin(beam: Beam, network: NeuralNetwork, board: Numbers, blank: int, estimate: int) -> None:
    """Make a board the whole of layer 0, and forget any earlier search."""
    sums, node = beam.sums[0, 0], beam.nodes[0, 0]
    for square in range(len(board)):
        beam.boards[0, 0, square] = board[square]
    for unit in range(len(sums)):
        sums[unit] = network.biases[unit]
    for square in range(len(board)):
        for unit in range(len(sums)):
            sums[unit] += network.inputs[board[square], square, unit]
    node[SCORE], node[ESTIMATE], node[BLANK], node[BEFORE], node[FINGERPRINT] = 0, estimate, blank, -1, 0
    beam.layers[0, SIZE], beam.layers[0, BEST_SCORE], beam.layers[0, BEST_INDEX] = 1, -SOLVED, 0
    beam.seen[:] = 1


@kernel_without_allocation
def advance(beam: Beam, network: NeuralNetwork, width: int, depth: int, last_depth: int, max_moves: int) -> int:
    """Add layers up to `last_depth`, unless the goal is met or no board is left. Returns the last layer's depth."""
    while depth < last_depth and beam.layers[depth, BEST_SCORE] != SOLVED:
        count = _expand(beam, network, depth, max_moves - depth - 1)
        if len(network.biases) == 0:
            _spread(beam, beam.nodes[depth & 1], beam.children[:count])
        count = _select(beam.children[:count], beam.counts, width)
        size = _make_nodes(beam, depth + 1, count)
        if size == 0:
            break
        depth += 1
        _make_layer(beam, network, depth, size)
    return depth


@kernel_without_allocation
def trace(beam: Beam, blank: int, path: Numbers) -> None:
    """Fill in the squares that the blank crosses, from the first board to the best at the path's length."""
    index = beam.layers[len(path), BEST_INDEX]
    for depth in range(len(path), 0, -1):
        index, path[depth - 1] = divmod(beam.trail[depth, index], 4)
    for step in range(len(path)):
        blank = path[step] = beam.beside[blank, path[step]]


def warm_up() -> None:
    """Compile the kernels."""
    beam, nothing = empty_beam(TableKey(2, 2, 0), width=1, max_moves=0, units=0), np.zeros(0, np.int64)
    begin(beam, NO_NETWORK, nothing, 0, 0)
    advance(beam, NO_NETWORK, 1, 0, 0, 0)
    trace(beam, 0, nothing)
