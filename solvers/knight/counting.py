"""Listing and counting tours.

Tours are directed, and extend the path. The exception is a closed tour of the empty board, which is one
loop whatever its start and direction.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from hintwise.solvers.answers import Count, plural
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Chessboard, Path
from hintwise.solvers.knight.finishing import finish
from hintwise.solvers.knight.numbered_search import fitting_tours
from hintwise.solvers.knight.plain_solver import every_finish
from hintwise.solvers.knight.walk import Walk
from hintwise.solvers.preparation import Kernels

FRONTIER_KERNELS = Kernels("hintwise.solvers.knight.tuned.frontier", "Compiling the tour counter")

_FEW_SQUARES = 26  # with no more left, backtracking is quicker than first asking whether a tour exists
_NODES_FOR_LISTING = 5000  # a few tours are quicker to list than to count by frontier


def every_tour(board: Chessboard, path: Path, run: Run) -> Iterator[Path]:
    """Each tour that extends the path. Dead ends are ruled out early, so the next tour comes soon."""

    def may_finish(walk: Walk) -> bool:
        if walk.left <= _FEW_SQUARES:
            return True
        return finish(board, board.squares(walk.cells), run) is not None

    if board.numbers:
        yield from fitting_tours(board, path, run)
        return
    if path or not board.closed:
        for rest in every_finish(board, path, run, may_finish):
            yield path + rest
        return
    home = next(iter(board))
    if len(board) < 3:
        yield from every_tour(board, (home,), run)
    else:
        # A loop passes through home between two of its neighbours. Each pair is tried in one direction only.
        for second, last in combinations(sorted(board.jumps(home)), 2):
            for rest in every_finish(board, (last, home, second), run, may_finish):
                yield home, second, *rest, last


def count_tours(board: Chessboard, path: Path, run: Run) -> Count:
    """Count by frontier where its states fit in memory, and otherwise list as many as the budget allows."""
    listed = 0

    def list_all() -> Count:
        nonlocal listed
        for number, _ in enumerate(every_tour(board, path, run), 1):
            listed = max(listed, number)
        return _exact_count(board, path, listed)

    with run.attempt(nodes=_NODES_FOR_LISTING, seconds=min(0.2, run.seconds_left / 4)):
        return list_all()
    with suppress(OutOfBudget):
        run.check()
        if not board.numbers and run.has(FRONTIER_KERNELS):
            from hintwise.solvers.knight.tuned.frontier import count_by_frontier

            total = count_by_frontier(board, path, run)
            if total is not None:
                return _exact_count(board, path, total)
        return list_all()
    return Count(listed, complete=False, reason=f"The search stopped after finding {plural(listed, 'tour')}.")


def _exact_count(board: Chessboard, path: Path, total: int) -> Count:
    if board.closed and not path and not board.numbers:
        return Count(total, complete=True, reason="Each loop counts once, whatever its start and direction.")
    if not total:
        return Count(0, complete=True, reason="There is no tour.")
    reason = "These tours go on from the position." if path or board.numbers else "A tour and its reverse count as two."
    return Count(total, complete=True, reason=reason)
