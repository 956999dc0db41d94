"""The arrays that the kernels work on: a board's geometry, and the memory of a beam search."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.sliding.rules import neighbours
from hintwise.solvers.sliding.tuned.symmetry import TableKey

Numbers = NDArray[np.int64]
unsigned = np.uint64  # for an index in a kernel: Numba tests every signed one, in case it counts from the end


@cache
def neighbour_array(key: TableKey) -> Numbers:
    """Each square's neighbours, followed by at least one -1."""
    array = np.full((key.size, 5), -1, np.int64)
    for square, beside in enumerate(neighbours(key.rows, key.cols)):
        array[square, : len(beside)] = beside
    return array


@cache
def row_col_array(key: TableKey) -> Numbers:
    """Each square's row and column."""
    return np.array([divmod(square, key.cols) for square in range(key.size)], np.int64)


class Beam(NamedTuple):
    """The memory of a beam search. `beam_kernels` gives the layout."""

    boards: NDArray[np.uint16]
    sums: NDArray[np.int16]
    nodes: Numbers
    children: NDArray[np.int32]
    trail: NDArray[np.int32]
    layers: Numbers
    seen: Numbers
    counts: Numbers
    leaders: Numbers
    beside: Numbers
    row_col: Numbers


def empty_beam(key: TableKey, width: int, max_moves: int, units: int) -> Beam:
    """Room for `max_moves` layers of `width` boards, scored by a network with so many hidden units."""
    padded_size = key.size + -key.size % 16  # whole blocks are quicker to copy
    slots = 1 << min(4 * width + 1024, 50_000).bit_length()  # more would fall out of the processor's cache
    return Beam(
        boards=np.empty((2, width, padded_size), np.uint16),
        sums=np.empty((2, width, units), np.int16),
        nodes=np.empty((2, width, 6), np.int64),
        children=np.empty((4 * width, 4), np.int32),
        trail=np.empty((max_moves + 1, width), np.int32),
        layers=np.empty((max_moves + 1, 3), np.int64),
        seen=np.empty(slots, np.int64),
        counts=np.empty(256, np.int64),
        leaders=np.empty(key.size, np.int64),
        beside=neighbour_array(key),
        row_col=row_col_array(key),
    )
