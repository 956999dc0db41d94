"""A player's pencilled numbers and links, and the marks that a game stores them as.

(2, 3, "number", "12")      12 is pencilled on the square in row 2, column 3
(2, 3, "link 1,-2", "on")   that square is linked to the one a row down and two columns left
"""

from collections.abc import Iterable, Iterator

from hintwise.solvers.answers import Mark, Square
from hintwise.solvers.knight.chessboard import JUMPS, Chessboard, Claim

_LINKS = {f"link {down},{right}": (down, right) for down, right in JUMPS if down > 0}


def mark_of(square: Square, finding: int | Square, *, erase: bool = False) -> Mark:
    """The mark that pencils or erases a number on a square, or its link to one that is a jump away."""
    if isinstance(finding, int):
        return *square, "number", "" if erase else str(finding)
    upper, lower = sorted((square, finding))
    return *upper, f"link {lower[0] - upper[0]},{lower[1] - upper[1]}", "" if erase else "on"


def read_pencil(board: Chessboard, marks: Iterable[Mark]) -> Iterator[Claim]:
    """What a game's marks claim, rightly or not. A mark that does not fit on the board is left out."""
    for row, col, kind, text in sorted(marks):
        if (row, col) not in board or not text:
            continue
        if kind == "number" and text.isdecimal() and 1 <= int(text) <= len(board):
            yield (row, col), int(text)
        elif kind in _LINKS:
            down, right = _LINKS[kind]
            if (row + down, col + right) in board:
                yield (row, col), (row + down, col + right)
