"""A path that grows and shrinks in place, for the plain Python searches."""

import numpy as np

from hintwise.solvers.knight.chessboard import Chessboard, Path


class Walk:
    """A path of cells, with every square's Warnsdorff number kept up to date."""

    def __init__(self, board: Chessboard, path: Path) -> None:
        free = board.unvisited(path)
        exits = board.attacked(free)
        self.board = board
        self.cells = [board.cell(square) for square in path]
        self.free = bytearray(free)
        self.exits = bytearray(exits)
        self.left = len(board) - len(path)  # how many squares are unvisited
        self._steps = board.steps
        narrow = free & (exits < 2)
        self._narrow: set[int] = set(np.flatnonzero(narrow).tolist())  # the free cells with one exit or none

    def choices(self) -> list[int]:
        """The cells that may come next."""
        board, free = self.board, self.free
        if self.cells:
            here = self.cells[-1]
            cells = [here + step for step in self._steps if free[here + step]]
        else:
            cells = [cell for cell, is_free in enumerate(free) if is_free]
        if board.numbers:
            return [cell for cell in cells if board.allows(len(self.cells) + 1, board.square(cell))]
        return cells

    def enter(self, cell: int) -> None:
        """Jump to a cell."""
        free, exits = self.free, self.exits
        self.cells.append(cell)
        self.left -= 1
        self._narrow.discard(cell)
        free[cell] = 0
        for step in self._steps:
            exits[cell + step] -= 1
            if exits[cell + step] == 1 and free[cell + step]:
                self._narrow.add(cell + step)

    def leave(self) -> None:
        """Take back the last jump."""
        exits = self.exits
        cell = self.cells.pop()
        self.left += 1
        self.free[cell] = 1
        if exits[cell] < 2:
            self._narrow.add(cell)
        for step in self._steps:
            exits[cell + step] += 1
            if exits[cell + step] == 2:
                self._narrow.discard(cell + step)

    def is_tour(self) -> bool:
        """Whether the path is a whole tour of the wanted kind."""
        if self.left:
            return False
        return not self.board.closed or self.cells[-1] - self.cells[0] in self._steps

    def is_stranded(self) -> bool:
        """Whether counting exits proves that no tour is left. It misses many dead ends."""
        if not self.cells or self.left < 2:
            return False
        home, here, closed = self.cells[0], self.cells[-1], self.board.closed
        if closed and not self.exits[home]:
            return True
        # A square with one exit cannot be passed through: it comes next, or it ends an open tour.
        near = far = 0  # such squares that are a jump from here, and those that are not
        for cell in self._narrow:
            if not self.exits[cell]:
                return True
            if closed and cell - home in self._steps:
                continue  # home is its way out
            if cell - here in self._steps:
                near += 1
            else:
                far += 1
        must_be_last = far + max(near - 1, 0)
        return must_be_last > (0 if closed else 1)
