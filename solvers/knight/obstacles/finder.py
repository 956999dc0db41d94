"""Proofs that no tour is left which are short enough to tell a player."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.knight import facts
from hintwise.solvers.knight.chessboard import ByteArray, Chessboard, Path
from hintwise.solvers.knight.obstacles.hall_condition import hall_violator
from hintwise.solvers.knight.obstacles.wording import Obstacle, worded

_MAX_SQUARES_TO_MATCH = 2500  # with more, the check of Hall's condition is too slow to be worth it


def rectangle_has_tour(rows: int, cols: int, *, closed: bool) -> bool:
    """The theorems of Schwenk (closed tours) and of Conrad and others (open ones), for boards without holes."""
    short, long = sorted((rows, cols))
    if closed:
        if short * long % 2 == 1 or short in (1, 2, 4):
            return False
        return (short, long) not in ((3, 4), (3, 6), (3, 8))
    if short <= 2:
        return long == 1
    return (short, long) not in ((3, 3), (3, 5), (3, 6), (4, 4))


def find_obstacle(board: Chessboard, path: Path, *, quick: bool = False) -> Obstacle | None:
    """The plainest reason why an unfinished path cannot become a tour. None proves nothing."""
    finder = _ObstacleFinder(board, path)
    checks: list[Callable[[], facts.Proof | None]] = [finder.stuck, finder.colours, finder.unreachable, finder.shape]
    if len(board) > 2:  # a loop of two squares goes out and back by the same jump
        checks += finder.ends, finder.bottleneck, finder.disconnected
    if not quick:
        checks.append(finder.hall_violation)
    for check in checks:
        if proof := check():
            return worded(board, proof)
    return None


class _ObstacleFinder:
    """A check for each kind of obstacle, and the counts that they share."""

    def __init__(self, board: Chessboard, path: Path) -> None:
        self.board = board
        self.path = path
        self.left = len(board) - len(path)
        self.free = board.unvisited(path)
        self.capacity = 2 * self.free  # for each cell, the most jumps of the rest of the tour that can touch it
        if path:
            self.capacity[board.cell(path[-1])] += 1
            if board.closed:
                self.capacity[board.cell(path[0])] += 1
        self.degree = board.attacked(np.minimum(self.capacity, 1))  # for each cell, its usable neighbours
        self.loose_ends = 0  # the ends of the tour that are yet to be placed
        self.may_end = np.zeros_like(self.free)  # the cells where they may be
        if not board.closed:
            self.loose_ends = 1 if path else 2
            self.may_end = self.free.copy()
            if path:  # jumps alternate colours, so the number left decides the colour of the last square
                wrong_colour = (board.cell(path[-1]) + self.left + 1) % 2
                self.may_end[wrong_colour::2] = 0

    def stuck(self) -> facts.Proof | None:
        """The knight cannot go on, or cannot come home."""
        board, path = self.board, self.path
        if not path:
            return None
        home, here = path[0], path[-1]
        if not self.left:
            return facts.NotClosed(here, home)
        if not any(self.free[board.cell(square)] for square in board.jumps(here)):
            return facts.NoJump(here)
        if board.closed and not any(self.free[board.cell(square)] for square in board.jumps(home)):
            return facts.NoWayHome(home)
        return None

    def colours(self) -> facts.Proof | None:
        """Every jump changes colour, so the numbers of light and dark squares can differ by one at most."""
        board = self.board
        light_parity = board.cell((board.rows - 1, 1)) % 2  # b1 is light
        light = int(np.count_nonzero(board.unvisited(())[light_parity::2]))
        dark = len(board) - light
        if light == dark:
            return None
        if board.closed or abs(light - dark) > 1:
            return facts.Colours(light, dark)
        starts_light = light > dark
        if self.path and board.is_light(self.path[0]) != starts_light:
            return facts.Colours(light, dark, self.path[0])
        return None

    def unreachable(self) -> facts.Proof | None:
        """A square that nothing attacks."""
        lost = self._squares(self.free & (self.degree == 0))
        if lost and len(self.board) > 1:
            return facts.Unreachable(lost)
        return None

    def shape(self) -> facts.Proof | None:
        """A theorem rules out this rectangle, or this start on it."""
        board = self.board
        if board.holes:
            return None
        if 4 in (board.rows, board.cols):
            # The outer lines hold half of the squares and attack only the inner ones (Pósa's argument).
            axis = 0 if board.rows == 4 else 1
            if board.closed:
                return facts.Theorem("four wide")
            if self.path and self.path[0][axis] in (1, 2):
                return facts.Theorem("four wide", self.path[0])
        if not rectangle_has_tour(board.rows, board.cols, closed=board.closed):
            return facts.Theorem("rectangle")
        return None

    def ends(self) -> facts.Proof | None:
        """A square with one way in has no way out, so the tour must end there."""
        narrow = self.free & (self.degree == 1)
        ends = self._squares(narrow, self.loose_ends + 1)
        if len(ends) > self.loose_ends:
            return facts.TooManyEnds(ends, self.loose_ends)
        if wrong := self._squares(narrow & (self.may_end == 0), 1):
            return facts.WrongColourEnd(wrong[0])
        return None

    def bottleneck(self) -> facts.Proof | None:
        """A square with two usable neighbours needs both, and too many such squares share one."""
        board = self.board
        ends = self.free & (self.degree == 1)
        spare = self.loose_ends - np.count_nonzero(ends)  # each lets one square do without a jump
        needy = self.free & (self.degree <= 2)
        excused = np.minimum(board.attacked(self.may_end & (self.degree == 2)), int(spare))
        overloaded = (self.capacity > 0) & (board.attacked(needy) > self.capacity + excused)
        if hubs := self._squares(overloaded, 1):
            hub = hubs[0]
            rivals = tuple(square for square in board.jumps(hub) if needy[board.cell(square)])
            return facts.Bottleneck(rivals, hub, int(self.capacity[board.cell(hub)]))
        return None

    def disconnected(self) -> facts.Proof | None:
        """The squares fall into groups with no jump between them."""
        steps = self.board.steps
        unreached = bytearray(self.free)
        reached = [unreached.index(1)]
        unreached[reached[0]] = 0
        for cell in reached:
            for step in steps:
                if unreached[cell + step]:
                    unreached[cell + step] = 0
                    reached.append(cell + step)
        if len(reached) == self.left:
            return None
        smaller = reached if 2 * len(reached) <= self.left else np.flatnonzero(unreached)
        return facts.Disconnected(self.board.squares(smaller))

    def hall_violation(self) -> facts.Proof | None:
        """A group of squares that needs more jumps than its neighbours can give."""
        if not 2 < self.left <= _MAX_SQUARES_TO_MATCH:
            return None
        board, capacity = self.board, self.capacity.tobytes()
        surplus = int(self.capacity[::2].sum()) - int(self.capacity[1::2].sum())
        ends = (self.loose_ends + surplus) // 2, (self.loose_ends - surplus) // 2  # on each colour
        violators = [hall_violator(capacity, board.steps, colour, ends[colour]) for colour in (0, 1)]
        if not any(violators):
            return None
        group = min((cells for cells in violators if cells), key=len)
        members = np.zeros_like(self.free)
        members[group] = 1
        need = int(self.capacity[group].sum()) - ends[group[0] % 2]
        offer = int(np.minimum(board.attacked(members), self.capacity).sum())
        return facts.HallViolation(board.squares(sorted(group)), need, offer)

    def _squares(self, flags: ByteArray | NDArray[np.bool_], limit: int | None = None) -> Path:
        """The squares of the flagged cells, up to `limit` of them."""
        return self.board.squares(np.flatnonzero(flags)[:limit])
