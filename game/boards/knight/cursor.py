"""Where an arrow key takes the keyboard's cursor."""

from collections.abc import Iterable

from hintwise.game.ui.layout import clamp
from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard


def kept_on(board: Chessboard, square: Square) -> Square:
    """The nearest square within the board's rectangle."""
    return clamp(square[0], 0, board.rows - 1), clamp(square[1], 0, board.cols - 1)


def stepped(board: Chessboard, cursor: Square, step: tuple[int, int]) -> Square:
    """One square on, and never off the rectangle."""
    return kept_on(board, (cursor[0] + step[0], cursor[1] + step[1]))


def nearest_ahead(targets: Iterable[Square], cursor: Square, step: tuple[int, int]) -> Square | None:
    """The target that lies most nearly in a direction, if any lies that way at all."""
    ranked = []
    for target in targets:
        down, right = target[0] - cursor[0], target[1] - cursor[1]
        ahead = down * step[0] + right * step[1]
        aside = right * step[0] - down * step[1]
        if ahead > 0:
            ranked.append((ahead + 2 * abs(aside), aside, target))
    return min(ranked)[-1] if ranked else None
