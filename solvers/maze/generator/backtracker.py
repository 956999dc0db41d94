"""The randomized depth-first generator, or recursive backtracker: long, winding corridors.

One loop runs as plain Python and, for a large maze, as a kernel, so a seed gives the same maze
either way. That is why it makes its own random numbers, with Park and Miller's generator.
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.loops import runnable
from hintwise.solvers.preparation import Kernels

KERNELS = Kernels(__name__, "Compiling the maze generator")

SMALL = 100_000  # cells that plain Python carves in less time than Numba takes to load
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def backtracker(rows: int, cols: int, chance: Chance) -> NDArray[np.int32]:
    """The pairs of cells that are joined, in order."""
    cells = rows * cols
    seed = 1 + chance.below(_MODULUS - 1)
    came_from, order = np.full(cells, -1, np.int32), np.zeros(cells, np.int32)
    runnable(_carve, compiled=cells > SMALL and Run().has(KERNELS))(rows, cols, seed, came_from, order)
    joined = order[1:]
    return np.stack((came_from[joined], joined), axis=1)


def _carve(rows: int, cols: int, seed: int, came_from: NDArray[np.int32], order: NDArray[np.int32]) -> None:
    """Step to a random unvisited neighbour, and back up when there is none.

    Fills two arrays: the cell from which each was first entered, and the cells in the order entered.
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


def warm_up() -> None:
    """Call the kernel once."""
    runnable(_carve, compiled=True)(1, 2, 1, np.full(2, -1, np.int32), np.zeros(2, np.int32))
