"""Where an arrow key takes the keyboard's cursor."""

from collections.abc import Iterable

from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard


def stepped(board: Chessboard, cursor: Square, step: tuple[int, int]) -> Square:
    """One square on, and never off the rectangle."""
    return max(0, min(cursor[0] + step[0], board.rows - 1)), max(0, min(cursor[1] + step[1], board.cols - 1))


def nearest_ahead(targets: Iterable[Square], cursor: Square, step: tuple[int, int]) -> Square | None:
    """The target that lies most nearly in a direction, if any lies that way at all."""
    ranked = []
    for target in targets:
        down, right = target[0] - cursor[0], target[1] - cursor[1]
        ahead, aside = down * step[0] + right * step[1], right * step[0] - down * step[1]
        if ahead > 0:
            ranked.append((ahead + 2 * abs(aside), aside, target))
    return min(ranked)[-1] if ranked else None
