"""The randomized depth-first generator, or recursive backtracker: long, winding corridors.

One loop runs as plain Python on lists and, for a large maze, as a kernel on arrays, so a seed gives the same maze
either way. That is why it makes its own random numbers, with Park and Miller's generator.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.preparation import Kernels

CellList = TypeVar("CellList", list[int], NDArray[np.int32])

KERNELS = Kernels(__name__, "Compiling the maze generator")

SMALL = 100_000  # cells that plain Python carves in less time than Numba takes to load
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def backtracker(rows: int, cols: int, chance: Chance) -> NDArray[np.int32]:
    """The pairs of cells that are joined, in order."""
    cells = rows * cols
    seed = 1 + chance.below(_MODULUS - 1)
    if cells > SMALL and Run().has(KERNELS):
        came_from, order = _compiled()(rows, cols, seed, np.full(cells, -1, np.int32), np.zeros(cells, np.int32))
    else:
        came_from, order = np.array(_carve(rows, cols, seed, [-1] * cells, [0] * cells), np.int32)
    joined = order[1:]
    return np.stack((came_from[joined], joined), axis=1)


def _carve(rows: int, cols: int, seed: int, came_from: CellList, order: CellList) -> tuple[CellList, CellList]:
    """Step to a random unvisited neighbour, and back up when there is none.

    Fills and returns two lists: the cell from which each was first entered, and the cells in the order entered.
    """
    cell = came_from[0] = 0
    unvisited = [0, 0, 0, 0]
    for number in range(1, rows * cols):
        choices = 0
        while choices == 0:
            col = cell % cols
            for neighbour, exists in (
                (cell + 1, col + 1 < cols),
                (cell + cols, cell + cols < rows * cols),
                (cell - 1, col > 0),
                (cell - cols, cell >= cols),
            ):
                if exists and came_from[neighbour] < 0:
                    unvisited[choices] = neighbour
                    choices += 1
            if choices == 0:
                cell = came_from[cell]
        seed = seed * _MULTIPLIER % _MODULUS
        neighbour = unvisited[seed * choices // _MODULUS]
        came_from[neighbour] = cell
        order[number] = neighbour
        cell = neighbour
    return came_from, order


@cache
def _compiled() -> Callable[..., tuple[NDArray[np.int32], NDArray[np.int32]]]:
    from hintwise.solvers.kernel import kernel  # imports Numba, which is slow

    return kernel(_carve)


def warm_up() -> None:
    """Call the kernel once."""
    _compiled()(1, 2, 1, np.full(2, -1, np.int32), np.zeros(2, np.int32))
