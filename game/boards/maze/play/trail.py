"""Where an agent has been and what it has seen, kept up to date by the moves that changed."""

from collections.abc import Sequence

import numpy as np

from hintwise.game.boards.maze.drawing.painter import Cells
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import Layout, Mask
from hintwise.solvers.maze.sight import look_around


class Trail:
    """A path of cells, with the footprints and the squares seen after its first `steps` steps."""

    def __init__(self, layout: Layout, cells: Cells) -> None:
        self.layout = layout
        self.cells = cells
        self.steps = 0
        self.headings = np.zeros(layout.costs.shape, np.uint8)  # 1 + the way that a square was last left, or 0
        self._moves: Sequence[Square] = ()
        self._seen = np.zeros(layout.costs.shape, bool)
        self._looked = 0  # how many of the cells `_seen` takes account of

    @property
    def walked(self) -> Cells:
        """The cells stood on so far."""
        return self.cells[: self.steps + 1]

    def follow(self, moves: Sequence[Square]) -> None:
        """Make these moves the path. Only those that differ from the last call are converted."""
        if moves is self._moves:
            return
        shared = min(len(moves), len(self._moves))
        while moves[:shared] != self._moves[:shared]:
            shared = shared * 7 // 8  # any common prefix will do, and comparing slices is quick
        self.show(min(self.steps, shared))
        self.cells = np.concatenate((self.cells[: shared + 1], self.layout.cells(moves[shared:])))
        self._moves = moves

    def show(self, steps: int) -> None:
        """Set the footprints to those of the first `steps` steps."""
        if steps < self.steps:
            self.headings.fill(0)
            self._seen.fill(False)
            self.steps = self._looked = 0
        fresh = self.cells[self.steps : steps + 1]
        self.headings.ravel()[fresh[:-1]] = 1 + self.layout.directions(fresh)
        self.steps = steps

    def seen(self) -> Mask:
        """The squares that were in view on the way."""
        if self._looked <= self.steps:
            look_around(self.layout, self.walked[self._looked :], self._seen)
            self._looked = self.steps + 1
        return self._seen
