"""The randomized depth-first generator: long, winding corridors. Large mazes are carved by a kernel."""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.tuned.backtracker_loop import MODULUS, carve
from hintwise.solvers.preparation import Kernels

KERNELS = Kernels("hintwise.solvers.maze.tuned.backtracker_kernel", "Compiling the maze generator")

SMALL = 100_000  # cells that plain Python carves in less time than Numba takes to load


def backtracker(rows: int, cols: int, chance: Chance) -> NDArray[np.int32]:
    """The pairs of cells that are joined, in order."""
    cells = rows * cols
    seed = 1 + chance.below(MODULUS - 1)
    if cells > SMALL and Run().has(KERNELS):
        from hintwise.solvers.maze.tuned.backtracker_kernel import compiled_carve

        came_from, order = compiled_carve(rows, cols, seed, np.full(cells, -1, np.int32), np.zeros(cells, np.int32))
    else:
        came_from, order = np.array(carve(rows, cols, seed, [-1] * cells, [0] * cells), np.int32)
    joined = order[1:]
    return np.stack((came_from[joined], joined), axis=1)
