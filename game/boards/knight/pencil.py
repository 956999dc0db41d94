"""Pencilling on a numbered tour: what is noted, the jumps that it spells out, and the pad of numbers."""

import math
from collections.abc import Container, Iterable
from functools import partial

from pygame import FRect

from hintwise.game.requests import Action, Play, Refuse
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.layout import cut_bottom, inset
from hintwise.game.ui.theme import SMALL, faded
from hintwise.game.ui.widgets import button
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
            onward = numbered or linked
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
    """A tour's numbers, beside the board. It shows which are missing. The pointer takes one from it."""

    held: int | None = None  # for the next square that is clicked

    def _take(self, number: int) -> None:
        self.held = None if number == self.held else number

    def draw(self, canvas: Canvas, area: FRect, last: int, placed: Container[int], caption: str) -> None:
        """The numbers up to `last`, with a button for each that is not placed."""
        cols = math.ceil(math.sqrt(last / 2.6))
        grid = Grid.fitted(canvas, cut_bottom(area, 96)[1], math.ceil(last / cols), cols, 48)
        for place, number in zip(grid.squares(), range(1, last + 1), strict=False):
            key = inset(grid.rect(place), grid.side / 20)
            if number in placed:
                canvas.text(str(number), key.center, grid.side / 3, faded(canvas.theme.quiet, 0.5), align="center")
            else:
                action = Action(str(number), partial(self._take, number))
                button(canvas, key, action, "primary" if number == self.held else "plain", focusable=False)
        words = FRect(area.left, grid.bounds.bottom + 8, area.width, 96)
        canvas.paragraph(caption, words, SMALL - 2 if canvas.is_tight else SMALL, canvas.theme.quiet, align="center")
