"""A player's pencilled numbers and links, and the marks that a game stores them as.

(2, 3, "number", "12")      12 is pencilled on the square in row 2, column 3
(2, 3, "link 1,-2", "on")   that square is linked to the one a row down and two columns left
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hintwise.solvers.answers import Mark, Square
from hintwise.solvers.knight.chessboard import JUMPS, Chessboard, Link

_NUMBER = "number"
_LINKS = {f"link {down},{right}": (down, right) for down, right in JUMPS if down > 0}


def number_mark(square: Square, number: int | None) -> Mark:
    """The mark that pencils a number on a square. None rubs it out."""
    return *square, _NUMBER, "" if number is None else str(number)


def link_mark(one: Square, other: Square, *, on: bool = True) -> Mark:
    """The mark that pencils a link between two squares that are a jump apart, or rubs it out."""
    upper, lower = sorted((one, other))
    return *upper, f"link {lower[0] - upper[0]},{lower[1] - upper[1]}", "on" if on else ""


@dataclass(frozen=True)
class Pencil:
    """What is pencilled, right or wrong. A link has its upper square first."""

    numbers: dict[Square, int] = field(default_factory=dict)
    links: tuple[Link, ...] = ()


def read_pencil(board: Chessboard, marks: Iterable[Mark]) -> Pencil:
    """The pencil among a game's marks. A mark that is not on the board, or makes no sense, is left out."""
    numbers, links = {}, []
    for row, col, kind, text in sorted(marks):
        if (row, col) not in board or not text:
            continue
        if kind == _NUMBER and text.isdecimal():
            numbers[row, col] = int(text)
        elif kind in _LINKS:
            down, right = _LINKS[kind]
            if (row + down, col + right) in board:
                links.append(((row, col), (row + down, col + right)))
    return Pencil(numbers, tuple(links))
