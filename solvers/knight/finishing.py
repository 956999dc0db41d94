"""Whether a path can still become a tour, by the best solver that is ready."""

from collections.abc import Iterator
from contextlib import suppress

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.numbered_search import find_tours
from hintwise.solvers.knight.obstacles.finder import find_obstacle
from hintwise.solvers.knight.plain_solver import finish_plainly
from hintwise.solvers.knight.rules import is_tour
from hintwise.solvers.preparation import Kernels

EXACT_KERNELS = Kernels("hintwise.solvers.knight.tuned.exact", "Compiling the knight's solver")
_MAX_PLAIN_SQUARES = 2_500  # on a larger board the plain solver is too slow to be worth trying first


def finish(board: Chessboard, path: Path, run: Run) -> Path | None:
    """The rest of a tour, or None if it is proved that there is none. Raises OutOfBudget."""
    if len(path) == len(board):
        return () if is_tour(board, path) else None
    if board.numbers:
        tours = [] if find_obstacle(board, path, quick=True) else find_tours(board, path, run)
        return tours[0][len(path) :] if tours else None
    if len(board) <= _MAX_PLAIN_SQUARES and run.can_put_off(EXACT_KERNELS):
        with run.putting_off(EXACT_KERNELS):
            return finish_plainly(board, path, run)
    if run.has(EXACT_KERNELS):
        from hintwise.solvers.knight.tuned.exact import finish_exactly

        return finish_exactly(board, path, run)
    return finish_plainly(board, path, run)


def time_slices(run: Run) -> Iterator[float]:
    """Ever longer time limits for rounds of questions, so that a hard question cannot hold up the easy ones."""
    seconds = 0.02
    while True:
        run.check()
        yield seconds
        seconds *= 4


def judge_moves(board: Chessboard, path: Path, moves: list[Square], run: Run) -> dict[Square, bool]:
    """Whether a tour is left after each move. Those not decided within the budget are left out."""
    verdicts: dict[Square, bool] = {}
    with suppress(OutOfBudget):
        for seconds in time_slices(run):
            for move in moves:
                if move in verdicts:
                    continue
                with run.attempt(seconds=seconds):
                    run.check()
                    rest = finish(board, (*path, move), run)
                    verdicts[move] = rest is not None
                    if not path and not board.numbers:
                        verdicts |= dict.fromkeys(_equivalent_starts(board, move, rest), verdicts[move])
            if len(verdicts) == len(moves):
                break
    return verdicts


def _equivalent_starts(board: Chessboard, start: Square, rest: Path | None) -> list[Square]:
    """Other starts that are sure to get the same verdict as `start`, whose tour goes on with `rest`."""
    if board.closed:
        return list(board)
    if not rest:
        return []
    # A tour can be walked from its other end, and from the end that each rotation gives it.
    tour = [start, *rest]
    starts = [tour[-1]]
    for order in (tour, tour[::-1]):
        starts += [order[order.index(pivot) + 1] for pivot in board.jumps(order[-1])]
    return starts
