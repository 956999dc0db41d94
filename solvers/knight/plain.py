"""The plain Python solver, which answers until the kernels are compiled, and makes new levels."""

from collections.abc import Callable, Iterator
from itertools import count

from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.obstacles import find_obstacle
from hintwise.solvers.knight.walk import Walk

_AIM = 0.7  # the share of rotations that head for the goal; the others are random, to get out of ruts


def finish_plainly(board: Chessboard, path: Path, run: Run) -> Path | None:
    """The rest of a tour, or None if there is none. Rotation finds, and backtracking proves, by turns."""
    if find_obstacle(board, path, quick=True):
        return None
    for turn in count():
        effort = (3 * len(board) + 200) << turn // 2
        with run.attempt(nodes=effort):
            if rest := _rotate(board, path, run, Chance(turn)):
                return rest
        run.check()
        if turn == 0 and find_obstacle(board, path):
            return None
        with run.attempt(nodes=effort):
            return next(every_finish(board, path, run), None)
    raise AssertionError("the turns never end")


def every_finish(
    board: Chessboard, path: Path, run: Run, hopeful: Callable[[Walk], bool] = lambda walk: True
) -> Iterator[Path]:
    """Every rest of a tour, by backtracking that leaves out stranded paths and those not `hopeful`."""
    walk = Walk(board, path)
    if walk.is_tour():
        yield ()
    untried = [_best_last(walk)]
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
        untried.append(_best_last(walk) if not walk.is_stranded() and hopeful(walk) else [])


def _best_last(walk: Walk) -> list[int]:
    """The next cells, with the choice of Warnsdorff and Roth at the end."""
    exits, remoteness = walk.exits, walk.board.remoteness.item
    return sorted(walk.choices(), key=lambda cell: (-exits[cell], remoteness(cell)))


def _rotate(board: Chessboard, path: Path, run: Run, chance: Chance) -> Path | None:
    """Follow Warnsdorff's rule, and when stuck get a new end by Pósa's rotation.

    If the end attacks an earlier square, then the path after that square can be walked backwards.
    """
    walk = Walk(board, path)
    cells, kept = walk.cells, max(len(path), 1)
    played = set(cells[: kept - 1])
    while not walk.is_tour():
        run.visit()
        if choices := _best_last(walk):
            walk.enter(choices[-1])
            continue
        around = {cells[-1] + step for step in board.steps} - played - set(cells[-2:])
        pivots = sorted(cells.index(cell) for cell in around if board.square(cell) in board)
        if not pivots:
            return None
        if chance.fraction() < _AIM:
            row, col = board.square(walk.free.index(1) if walk.left else cells[0])
            ends = {pivot: board.square(cells[pivot + 1]) for pivot in pivots}
            pivot = min(pivots, key=lambda pivot: abs(ends[pivot][0] - row) + abs(ends[pivot][1] - col))
        else:
            pivot = chance.choice(pivots)
        cells[pivot + 1 :] = cells[:pivot:-1]
    return board.squares(cells[len(path) :])
