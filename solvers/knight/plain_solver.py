"""The plain Python solver, which answers until the kernels are compiled, and makes new levels."""

from collections.abc import Callable, Iterator
from itertools import count

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.obstacles.finder import find_obstacle
from hintwise.solvers.knight.walk import Walk

_AIMED_SHARE = 0.7  # of the rotations head for a target; the others are random, so as not to go in circles


def finish_plainly(board: Chessboard, path: Path, run: Run) -> Path | None:
    """The rest of a tour, or None if there is none.

    Pósa's rotations find a tour quickly, but only backtracking can prove that there is none, so they take turns.
    """
    if find_obstacle(board, path, quick=True):
        return None
    for turn in count():
        nodes = (3 * len(board) + 200) * 2 ** (turn // 2)
        with run.attempt(nodes=nodes):
            if rest := _rotate(board, path, run, Chance(turn)):
                return rest
        run.check()
        if turn == 0 and find_obstacle(board, path):
            return None
        with run.attempt(nodes=nodes):
            return next(every_finish(board, path, run), None)
    raise AssertionError("the turns never end")


def every_finish(
    board: Chessboard, path: Path, run: Run, may_finish: Callable[[Walk], bool] = lambda walk: True
) -> Iterator[Path]:
    """Every way to finish a tour, by backtracking. It skips stranded paths, and those that fail `may_finish`."""
    walk = Walk(board, path)
    if walk.is_tour():
        yield ()
    untried = [_in_warnsdorff_order(walk)]  # for each depth, the cells still to try
    while untried:
        if not untried[-1]:
            untried.pop()
            if untried:
                walk.leave()
            continue
        run.visit(len(untried))
        walk.enter(untried[-1].pop())
        if walk.is_tour():
            yield board.squares(walk.cells[len(path) :])
        is_dead_end = walk.is_stranded() or not may_finish(walk)
        untried.append([] if is_dead_end else _in_warnsdorff_order(walk))


def _in_warnsdorff_order(walk: Walk) -> list[int]:
    """The legal jumps as a stack, with the best on top: the fewest exits, and of those the farthest from the centre."""
    exits, remoteness = walk.exits, walk.board.remoteness.item
    return sorted(walk.choices(), key=lambda cell: (-exits[cell], remoteness(cell)))


def _rotate(board: Chessboard, path: Path, run: Run, chance: Chance) -> Path | None:
    """Follow Warnsdorff's rule, and when stuck get a new end by Pósa's rotation.

    If the end attacks an earlier square, then the path after that square can be walked backwards.
    """
    walk = Walk(board, path)
    cells = walk.cells
    played = set(cells[:-1])  # a rotation about one of these would change the given path
    while not walk.is_tour():
        run.visit()
        if choices := _in_warnsdorff_order(walk):
            walk.enter(choices[-1])
            continue
        around = {cells[-1] + step for step in board.steps} - played - set(cells[-2:])
        pivots = sorted(cells.index(cell) for cell in around if board.square(cell) in board)
        if not pivots:
            return None
        if chance.fraction() < _AIMED_SHARE:
            target = walk.free.index(1) if walk.left else cells[0]  # an unvisited cell, or home
            row, col = board.square(target)
            ends = {pivot: board.square(cells[pivot + 1]) for pivot in pivots}
            pivot = min(pivots, key=lambda pivot: abs(ends[pivot][0] - row) + abs(ends[pivot][1] - col))
        else:
            pivot = chance.choice(pivots)
        cells[pivot + 1 :] = reversed(cells[pivot + 1 :])
    return board.squares(cells[len(path) :])
