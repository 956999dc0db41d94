"""Pencilling on a numbered tour: what is noted, the jumps that it spells out, and the pad of numbers."""

import math
from collections.abc import Container, Iterable

from pygame import FRect

from hintwise.game.requests import Play, Refuse
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.layout import Point, clamp, cut_bottom, cut_left, cut_right, inset
from hintwise.game.ui.theme import SMALL, faded
from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import Chessboard, Claim, Path, attacks
from hintwise.solvers.knight.numbered.pencil import mark_of


class Notes:
    """The pencil marks in one position. A printed or walked number hides a pencilled one."""

    def __init__(self, board: Chessboard, path: Path, claims: Iterable[Claim]) -> None:
        self._board, self._path = board, path
        self.inked = board.number_on | {square: number for number, square in enumerate(path, 1)}
        self.numbers: dict[Square, int] = {}
        self.links: set[frozenset[Square]] = set()
        for square, finding in claims:
            if not isinstance(finding, int):
                self.links.add(frozenset((square, finding)))
            elif square not in self.inked:
                self.numbers[square] = finding
        self.known = self.inked | self.numbers

    def lines(self) -> set[frozenset[Square]]:
        """The links, and the jumps from a pencilled number to the numbers before and after it."""
        jumps = ((square, other) for square in self.numbers for other in self._board.jumps(square))
        in_a_row = (jump for jump in jumps if abs(self.known[jump[0]] - self.known.get(jump[1], -1)) == 1)
        return self.links.union(map(frozenset, in_a_row))

    def run_to(self, square: Square | None) -> Path:
        """The jumps by which numbers and links lead the knight to a square, or none if they do not."""
        path = self._path
        while path and path[-1] != square:
            choices = self._board.choices(path)
            numbered = [choice for choice in choices if self.known.get(choice) == len(path) + 1]
            linked = [choice for choice in choices if {choice, path[-1]} in self.links]
            onward = numbered if numbered else linked
            if len(onward) != 1:
                return ()
            path += (onward[0],)
        return path[len(self._path) :]

    def write(self, square: Square, number: int) -> Play | Refuse:
        """Pencil a number."""
        if square in self.inked:
            return Refuse(f"{self._board.name(square)} is {self.inked[square]} already.", (square,))
        return Play((), marks=[mark_of(square, number)])

    def link(self, one: Square, other: Square) -> Play | Refuse:
        """Pencil a link, or erase it if it is there."""
        if not attacks(one, other):
            return Refuse("A link joins two squares that are a knight's jump apart.", (other,))
        return Play((), marks=[mark_of(one, other, erase={one, other} in self.links)])

    def erase(self, square: Square) -> Play:
        """Erase a square's number, or if it has none, its links."""
        if square in self.numbers:
            return Play((), marks=[mark_of(square, self.numbers[square], erase=True)])
        return Play((), marks=[mark_of(*link, erase=True) for link in self.links if square in link])


class NumberPad:
    """A tour's numbers, beside the board. It shows which are missing, and the pointer takes one from it."""

    def __init__(self) -> None:
        self.grid = Grid()
        self.held: int | None = None  # for the next square that is clicked
        self._numbers: dict[Square, int] = {}  # the missing ones, by their place on the pad

    @staticmethod
    def split(area: FRect) -> tuple[FRect, FRect]:
        """The pad's part of an area, and the board's, which is in the middle if there is room."""
        pad, rest = cut_right(area, min(area.width / 5, 240), 8)
        return pad, cut_left(rest, clamp(rest.width - rest.height, 0, pad.width + 8))[1]

    def number_at(self, point: Point) -> int | None:
        """The missing number under a point."""
        place = self.grid.square_at(point)
        return self._numbers.get(place) if place else None

    def draw(self, canvas: Canvas, area: FRect, last: int, placed: Container[int], caption: str) -> None:
        """The numbers up to `last`, with a key for each that is not placed."""
        theme, cols = canvas.theme, math.ceil(math.sqrt(last / 2.6))
        _, above = cut_bottom(area, 96)
        self.grid = Grid.fitted(canvas, above, math.ceil(last / cols), cols, 44)
        places = dict(zip(self.grid.squares(), range(1, last + 1), strict=False))
        self._numbers = {place: number for place, number in places.items() if number not in placed}
        for place, number in places.items():
            key, colour = inset(self.grid.rect(place), self.grid.side / 20), faded(theme.quiet, 0.4)
            if number == self.held:
                canvas.box(key, theme.player, 8)
                colour = theme.on_colour
            elif number not in placed:
                canvas.box(key, theme.plain, 8)
                colour = theme.text
            canvas.text(str(number), key.center, key.width * 0.44, colour, bold=number not in placed, align="center")
        words = FRect(area.left, self.grid.bounds.bottom + 8, area.width, 96)
        canvas.paragraph(caption, words, SMALL - 2 if canvas.is_tight else SMALL, theme.quiet, align="center")
