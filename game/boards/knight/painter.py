"""Draws the squares, a path over them, the knight and marks, for play, the Lab and the editor."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import FRect, Surface

from hintwise.game.boards.knight.piece import draw_piece
from hintwise.game.ui.canvas import Canvas, rounded_box, stroke
from hintwise.game.ui.grid import SMALLEST_SNAPPED_SIDE, Grid
from hintwise.game.ui.layout import Place, centred, clamp, inset
from hintwise.game.ui.motion import between
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import TINY, Colour, faded, mix
from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import JUMPS, Chessboard, file_name

LARGE_SIDE = 56  # on a larger square, a disc takes a smaller share of it

_LARGEST_SIDE = 140
_RIM = 4  # the width of the tray around the squares
_LABEL_ROOM = 20  # the room for the names of files and ranks
_SMALLEST_TILE = 16  # a smaller square is plain, with no gap and no corners
_SMALLEST_NUMBERED = 21
_MAX_OUTLINED = 24  # more squares than this are tinted instead
_DOTS = 11  # the spaces between dots along one jump
_TICK = ((16, 54), (40, 76)), ((40, 76), (84, 26))  # strokes, in a square of side 100
_CROSS = ((24, 24), (76, 76)), ((24, 76), (76, 24))


class TourPainter:
    """Draws one frame of one board, fitted into an area."""

    def __init__(self, canvas: Canvas, area: FRect, board: Chessboard, *, labels: bool) -> None:
        self.canvas = canvas
        self.board = board
        self._margin = _RIM + _LABEL_ROOM if labels else _RIM
        self.grid = Grid.fitted(canvas, inset(area, self._margin), board.rows, board.cols, _LARGEST_SIDE)
        self.bounds = self.grid.bounds.inflate(2 * self._margin, 2 * self._margin)
        self.side = self.grid.side
        self._pixels = round(self.side * canvas.scale)

    @property
    def is_numbered(self) -> bool:
        """Whether the squares are large enough to write in."""
        return self.side >= _SMALLEST_NUMBERED

    # The board

    def squares(self) -> None:
        """The empty board."""
        self.canvas.layer((self.board, self._margin), self.bounds, self._paint_squares)

    def _paint_squares(self, canvas: Canvas) -> None:
        theme = canvas.theme
        shades = mix(theme.tint(theme.quiet, 0.1), theme.player, 0.08), mix(theme.line, theme.player, 0.2)
        dark, light = sorted(shades, key=sum)
        if self.side >= _SMALLEST_TILE:
            self._paint_tray(canvas)
            for square in self.board:
                canvas.box(self._tile(square), light if self.board.is_light(square) else dark, self._corner)
        else:
            self._paint_small_squares(canvas, dark, light)
        if self._margin > _RIM:
            self._paint_labels(canvas)

    def _paint_tray(self, canvas: Canvas) -> None:
        """A tray that follows the outline of the board."""
        grid, well = self.grid, canvas.theme.well
        for row, col in self.board:
            canvas.box(grid.rect((row, col)).inflate(2 * _RIM, 2 * _RIM), well, _RIM + self._corner)
            # Round corners would leave a notch between two squares.
            if (row + 1, col) in self.board:
                canvas.box(grid.rect((row + 0.5, col)).inflate(2 * _RIM, 0), well)
            if (row, col + 1) in self.board:
                canvas.box(grid.rect((row, col + 0.5)).inflate(0, 2 * _RIM), well)

    def _paint_small_squares(self, canvas: Canvas, dark: Colour, light: Colour) -> None:
        """An image with one pixel for each square, scaled up. pygame indexes it by column first."""
        board, bounds = self.board, self.grid.bounds
        canvas.box(bounds.inflate(2 * _RIM, 2 * _RIM), canvas.theme.well, _RIM)
        corner, other = (light, dark) if board.is_light((0, 0)) else (dark, light)
        parity = np.add.outer(range(board.cols), range(board.rows)) % 2
        colours = np.array([corner, other], np.uint8)[parity]
        for row, col in board.holes:
            colours[col, row] = canvas.theme.ink
        canvas.image(pygame.surfarray.make_surface(colours), bounds, smooth=False)

    def _paint_labels(self, canvas: Canvas) -> None:
        """The names of the files and ranks, or of every few if the squares are small."""
        board, grid = self.board, self.grid
        every = int(_LABEL_ROOM / self.side) + 1
        away = _RIM + _LABEL_ROOM / 2 + 1
        for col in range(0, board.cols, every):
            x, _ = grid.centre((0, col))
            canvas.text(file_name(col), (x, grid.bounds.bottom + away), TINY, canvas.theme.quiet, align="center")
        for rank in range(1, board.rows + 1, every):
            _, y = grid.centre((board.rows - rank, 0))
            canvas.text(str(rank), (grid.left - away, y), TINY, canvas.theme.quiet, align="center")

    @property
    def _corner(self) -> float:
        return self.side * 0.09 if self.side >= _SMALLEST_TILE else 0

    def _tile(self, square: Square) -> FRect:
        gap = self.canvas.snap(max(1, self.side * 0.018)) if self.side >= _SMALLEST_TILE else 0
        return inset(self.grid.rect(square), gap)

    # A path. It may have thousands of squares, so its sprites are copied in one call.

    def line(self, path: Sequence[Square], colour: Colour) -> None:
        """The jumps between the squares."""
        if self._pixels < SMALLEST_SNAPPED_SIDE:
            self.canvas.curve([self.grid.centre(square) for square in path], colour, 1 / self.canvas.scale)
            return
        side, width = self._pixels, max(1, round(self.thickness * self.canvas.scale))
        strokes = {jump: stroke(jump[1] * side, jump[0] * side, width, colour) for jump in JUMPS}
        left, top = (edge + (side - width) // 2 for edge in self.canvas.pixels(self.grid.bounds).topleft)
        self.canvas.surface.fblits(
            (strokes[to_row - row, to_col - col], (left + side * min(col, to_col), top + side * min(row, to_row)))
            for (row, col), (to_row, to_col) in pairwise(path)
        )

    @property
    def thickness(self) -> float:
        """The thickness of the path's line."""
        return max(1, self.side * 0.04)

    @property
    def _disc_share(self) -> float:
        """How much of a square's side a disc takes. A small square gives more to it, so that its number fits."""
        if not self.is_numbered:
            return 0.36
        if self.side > LARGE_SIDE:
            return 0.5
        return 0.62 if self.side > 36 else 0.8

    def stops(self, squares: Sequence[Square], first: int, colour: Colour, *, hollow: bool = False) -> None:
        """A disc on each square, numbered on from `first`."""
        theme = self.canvas.theme
        size = self._pixels - 2 * round(self._pixels * (1 - self._disc_share) / 2)
        self._stamp(squares, rounded_box(size, size, size / 2, theme.panel if hollow else colour, 0))
        if hollow:
            self._stamp(squares, rounded_box(size, size, size / 2, colour, max(1, size / 14)))
        if self.is_numbered:
            height = round(size * (0.5 if len(self.board) < 100 else 0.44))
            left, top = (edge + self._pixels / 2 for edge in self.canvas.pixels(self.grid.bounds).topleft)
            for number, (row, col) in enumerate(squares, first):
                text, middle = rendered(str(number), height, colour if hollow else theme.on_colour, True)
                at = left + col * self._pixels - text.width / 2, top + row * self._pixels - middle
                self.canvas.surface.blit(text, (round(at[0]), round(at[1])))

    def wash(self, squares: Iterable[Square], colour: Colour) -> None:
        """Lay a colour over whole squares."""
        size = self.canvas.pixels(self._tile((0, 0))).width
        self._stamp(squares, rounded_box(size, size, self._corner * self.canvas.scale, colour, 0))

    def dots(self, squares: Iterable[Square], colour: Colour) -> None:
        """A dot in the upper right of each square."""
        size = max(2, self._pixels // 6)
        self._stamp(squares, rounded_box(size, size, size / 2, colour, 0), self._pixels * 3 // 10)

    def _stamp(self, squares: Iterable[Square], sprite: Surface, shift: int = 0) -> None:
        """Copy a sprite to the middle of each square, moved up and right by `shift` pixels."""
        side = self._pixels
        if side < SMALLEST_SNAPPED_SIDE:
            return
        bounds = self.canvas.pixels(self.grid.bounds)
        margin = (side - sprite.width) // 2
        left, top = bounds.left + margin + shift, bounds.top + margin - shift
        self.canvas.surface.fblits((sprite, (left + col * side, top + row * side)) for row, col in squares)

    # Single marks

    def knight(self, at: Place, size: float = 1) -> None:
        """The piece on its disc. `at` is a square, or a place between two."""
        canvas, centre = self.canvas, self.grid.centre(at)
        radius = max(self.side * 0.41, min(9, self.side)) * size
        canvas.disc(centre, radius, canvas.theme.text)
        side = canvas.snap(1.5 * radius)
        if side >= 4:
            square = FRect(canvas.snap(centre[0] - side / 2), canvas.snap(centre[1] - side / 2), side, side)
            draw_piece(canvas, square, canvas.theme.panel, canvas.theme.text)

    def outline(self, square: Square, colour: Colour) -> None:
        """An outline around a square, which is never too small to notice."""
        side = max(self._tile(square).width, 15)
        outline = clamp(self.side * 0.05, 2, 4)
        self.canvas.box(centred(self._tile(square), side, side), colour, max(3, self._corner), outline=outline)

    def ring(self, square: Square, colour: Colour, number: int | None = None) -> None:
        """A place that the knight can jump to, perhaps with its Warnsdorff number."""
        centre = self.grid.centre(square)
        if number is None:
            radius = max(self.side * 0.15, min(4.5, self.side / 2))
            self.canvas.disc(centre, radius, colour, outline=max(1.5, self.side * 0.04))
            return
        size = max(self.side * 0.46, 14)
        plate = centred(self.grid.rect(square), size, size)
        self.canvas.box(plate, self.canvas.theme.panel, size / 4)
        self.canvas.box(plate, colour, size / 4, outline=max(1, size / 18))
        self.canvas.text(str(number), centre, max(10, size * 0.6), colour, bold=True, align="center")

    def verdicts(self, squares: Iterable[Square], *, good: bool) -> None:
        """A tick or a cross in the middle of each square."""
        theme, size = self.canvas.theme, max(self._pixels * 2 // 5, min(self._pixels, 10))
        self._stamp(squares, _tick_or_cross(good, size, theme.done if good else theme.error))

    def badge(self, square: Square, *, good: bool) -> None:
        """A tick or a cross on a disc in a square's corner."""
        canvas = self.canvas
        x, y = self.grid.centre(square)
        shift, radius = max(self.side * 0.27, 8), max(self.side * 0.13, 5)
        canvas.disc((x + shift, y - shift), radius, canvas.theme.done if good else canvas.theme.error)
        place = FRect(x + shift - radius * 0.7, y - shift - radius * 0.7, radius * 1.4, radius * 1.4)
        canvas.image(_tick_or_cross(good, canvas.pixels(place).width, canvas.theme.on_colour), place)

    def mark_errors(self, squares: Sequence[Square]) -> None:
        """Mark the squares that stand in the way of a tour, or that a refusal names."""
        if len(squares) > _MAX_OUTLINED:
            self.wash(squares, faded(self.canvas.theme.error, 0.2))
            self.verdicts(squares, good=False)
            return
        for square in squares:
            self.outline(square, self.canvas.theme.error)
            self.badge(square, good=False)

    def dotted(self, start: Square, end: Square, colour: Colour) -> None:
        """A row of dots for a jump that is spoken of, and not made."""
        for dot in range(2, _DOTS - 1):
            self.canvas.disc(self.grid.centre(between(start, end, dot / _DOTS)), max(1.5, self.side * 0.04), colour)

    def ways(self, square: Square, neighbours: Iterable[Square], colour: Colour) -> None:
        """Dots from a square to each of some neighbours, and a diamond on each of those."""
        reach = max(self.side * 0.4, 6)
        for neighbour in neighbours:
            self.dotted(square, neighbour, colour)
            x, y = self.grid.centre(neighbour)
            corners = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
            self.canvas.line([*corners, corners[0]], colour, max(1.5, self.thickness))

    def arrow(self, start: Square, end: Square, colour: Colour) -> None:
        """An arrow for a suggested jump."""
        tail, tip = (pygame.Vector2(self.grid.centre(square)) for square in (start, end))
        along = (tip - tail).normalize() * self.side
        tip -= along * 0.3
        neck, wing = tip - along * 0.26, along.rotate(90) * 0.13
        self.canvas.line([(tail.x, tail.y), (neck.x, neck.y)], colour, self.thickness * 1.6)
        self.canvas.polygon([(corner.x, corner.y) for corner in (tip, neck + wing, neck - wing)], colour)


@lru_cache(maxsize=32)
def _tick_or_cross(good: bool, size: int, colour: Colour) -> Surface:
    """A tick or a cross, drawn large and scaled down."""
    large = Surface((100, 100), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for (x, y), (u, v) in _TICK if good else _CROSS:
        large.blit(stroke(u - x, v - y, 16, colour), (min(x, u) - 8, min(y, v) - 8))
    return pygame.transform.smoothscale(large, (size, size))
