"""Which of its numbers make a tour impossible."""

from dataclasses import replace
from itertools import pairwise

from hintwise.solvers.budget import Run
from hintwise.solvers.knight.chessboard import Chessboard, Numbered, Path
from hintwise.solvers.knight.facts import Clash, OutOfReach
from hintwise.solvers.knight.numbered_search import fitting_tours

_NODES_TO_BLAME = (1, 20, 400)  # to prove that the other numbers clash too: the first that is enough for them all


def find_clash(board: Chessboard, path: Path, run: Run) -> OutOfReach | Clash | None:
    """A few of the numbers that leave no tour, for a path that is proved to have none. None if it takes no number."""
    ahead = [(number, square) for number, square in board.numbers if number > len(path)]
    return _out_of_reach(board, path, ahead) or _fewest_to_blame(replace(board, numbers=tuple(ahead)), path, run)


def _out_of_reach(board: Chessboard, path: Path, ahead: list[Numbered]) -> OutOfReach | None:
    """Two numbers in a row that no walk by empty squares joins in the right number of jumps."""
    empty = set(board) - set(path) - set(board.number_on)
    for (first, source), (second, target) in pairwise([(len(path), path[-1]), *ahead] if path else ahead):
        reached = {source}
        for _ in range(second - first - 1):
            reached = empty & set().union(*(board.neighbours[square] for square in reached))
        if not reached & board.neighbours[target]:
            return OutOfReach((first, second), (source, target))
    return None


def _fewest_to_blame(board: Chessboard, path: Path, run: Run) -> Clash | None:
    """Drop each number in turn, and leave it out if a short search proves that there is still no tour."""

    def has_no_tour(trial: Chessboard, nodes: int) -> bool:
        with run.attempt(nodes=nodes):
            return not any(fitting_tours(trial, path, run))
        return False

    nodes = next((nodes for nodes in _NODES_TO_BLAME if has_no_tour(board, nodes)), 1)
    for given in reversed(board.numbers):
        trial = replace(board, numbers=tuple(other for other in board.numbers if other != given))
        if has_no_tour(trial, nodes):
            board = trial
    return Clash(tuple(board.square_of), tuple(board.number_on)) if board.numbers else None
