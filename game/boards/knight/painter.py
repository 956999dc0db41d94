"""Draws the squares, a path over them, the knight and marks, for play, the Lab and the editor."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import pairwise

import numpy as np
import pygame
from pygame import FRect, Surface

from hintwise.game.boards.knight.piece import STANDING, Pose, piece_sprite
from hintwise.game.ui.canvas import Canvas, rounded_box, stroke
from hintwise.game.ui.grid import SMALLEST_SNAPPED_SIDE, Grid
from hintwise.game.ui.layout import Place, centred, clamp, inset
from hintwise.game.ui.motion import between
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import LIGHT, TINY, Colour, faded, rgb
from hintwise.solvers.answers import Square
from hintwise.solvers.knight.chessboard import JUMPS, Chessboard, Path, file_name

AMBER = rgb(0xC47F00)  # a hint's lines

_LIGHT_SQUARE, _DARK_SQUARE, _HOLE = rgb(0xE9E2CB), rgb(0x93B28F), rgb(0x1A2620)
_FRAME, _PRINT, _GRAPHITE, _WHITE = rgb(0x34493F), rgb(0x22332B), rgb(0x39433F), rgb(0xFFFFFF)
_LARGEST_SIDE = 200
_FADING = ((0, 3, 1), (3, 6, 0.6), (6, 12, 0.32), (12, None, 0.13))  # jumps from this age to that have this opacity
_SMALLEST_NUMBERED = 21
_DOTS = 20  # the spaces between dots along one jump


class TourPainter:
    """Draws one frame of one board, fitted into an area."""

    def __init__(self, canvas: Canvas, area: FRect, board: Chessboard, *, labels: bool) -> None:
        self.canvas = copy(canvas)
        self.canvas.theme = LIGHT  # the squares are pale in both themes
        self.board = board
        self._has_labels = labels
        self._margin = min(area.size) / 60
        if labels:
            self._margin = 15 if canvas.is_tight else 20
        self.grid = Grid.fitted(canvas, inset(area, self._margin), board.rows, board.cols, _LARGEST_SIDE)
        self.bounds = self.grid.bounds.inflate(2 * self._margin, 2 * self._margin)
        self.side = self.grid.side
        self._pixels = round(self.side * canvas.scale)
        self.is_numbered = self.side >= _SMALLEST_NUMBERED  # the squares are large enough to write in
        self.thickness = max(1, self.side * 0.05)  # of the path's line
        # A small square gives a larger share of its side to a disc, so that its number fits.
        self._disc_share = clamp(30 / self.side, 0.44, 0.8) if self.is_numbered else 0.36

    # The board

    def squares(self) -> None:
        """The empty board."""
        self.canvas.layer((self.board, self._margin), self.bounds, self._paint_squares)

    def _paint_squares(self, canvas: Canvas) -> None:
        """The frame, and an image with one pixel for each square, scaled up. pygame indexes it by column first."""
        board = self.board
        canvas.box(self.bounds, _FRAME, self._margin * 0.8)
        corner, other = (_LIGHT_SQUARE, _DARK_SQUARE) if board.is_light((0, 0)) else (_DARK_SQUARE, _LIGHT_SQUARE)
        parity = np.add.outer(range(board.cols), range(board.rows)) % 2
        colours = np.array([corner, other], np.uint8)[parity]
        for row, col in board.holes:
            colours[col, row] = _HOLE
        canvas.image(pygame.surfarray.make_surface(colours), self.grid.bounds, smooth=False)
        if self._has_labels:
            self._paint_labels(canvas)

    def _paint_labels(self, canvas: Canvas) -> None:
        """The names of the files and ranks, or of every few if the squares are small."""
        board, grid = self.board, self.grid
        every = int(20 / self.side) + 1
        away, size = self._margin / 2, max(TINY, self._margin * 0.7)
        for col in range(0, board.cols, every):
            x, _ = grid.centre((0, col))
            canvas.text(file_name(col), (x, grid.bounds.bottom + away - 1), size, _LIGHT_SQUARE, align="center")
        for rank in range(1, board.rows + 1, every):
            _, y = grid.centre((board.rows - rank, 0))
            canvas.text(str(rank), (grid.left - away, y), size, _LIGHT_SQUARE, align="center")

    def printed(self, walked: int = 0) -> None:
        """The printed numbers that lie ahead of a path of this length, each on a dark plate."""
        for number, square in self.board.numbers:
            if number > walked:
                self.plate(square, number, _PRINT, self._disc_share + 0.16, is_round=False)

    def plate(
        self, at: Place, sign: int | str, fill: Colour, share: float, ink: Colour = _WHITE, *, is_round: bool = True
    ) -> None:
        """A number or a sign on a plate, which takes a share of a square's side."""
        size = max(self.side * share, min(12, self.side))
        plate = centred(self.grid.rect(at), size, size)
        self.canvas.box(plate, fill, size / 2 if is_round else size / 4)
        self.canvas.text(str(sign), plate.center, max(8, size * 0.54), ink, bold=True, align="center")

    def pencil_numbers(self, numbers: dict[Square, int]) -> None:
        """Thin numbers, with no plate."""
        for square, number in numbers.items():
            centre, paper = self.grid.centre(square), _LIGHT_SQUARE if self.board.is_light(square) else _DARK_SQUARE
            self.canvas.disc(centre, self.side * 0.25, paper)
            self.canvas.text(str(number), centre, self.side * 0.34, _GRAPHITE, align="center")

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

    def trail(self, path: Path, colour: Colour) -> None:
        """Like `line`, but the further a jump is from the path's end, the fainter."""
        backwards = path[::-1]
        for youngest, oldest, opacity in _FADING:
            self.line(backwards[youngest : oldest + 1 if oldest else None], faded(colour, opacity))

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
        self._stamp(squares, rounded_box(self._pixels, self._pixels, 0, colour, 0))

    def dots(self, squares: Iterable[Square], colour: Colour) -> None:
        """A dot in the upper right of each square, which leaves its number clear."""
        size = max(2, self._pixels // 5)
        self._stamp(squares, rounded_box(size, size, size / 2, colour, 0), self._pixels // 3)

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

    def knight(self, at: Place, pose: Pose = STANDING, *, faces_right: bool = False) -> None:
        """The piece over its shadow. `at` is a square, or a place between two."""
        canvas, (x, y) = self.canvas, self.grid.centre(at)
        side = max(self.side * 0.92, min(24, 2 * self.side))
        shadow = FRect(0, 0, side * (0.76 - pose.lift / 2), side * 0.16).move_to(center=(x, y + side * 0.4))
        canvas.box(shadow, faded(_PRINT, 0.3), side)
        sprite = piece_sprite(max(2, round(side * canvas.scale)), pose, faces_right)
        y = max(y - side * (pose.lift - pose.squash / 2), self.bounds.top + side * 0.42)  # it stays in sight
        canvas.surface.blit(sprite, sprite.get_rect(center=canvas.pixels(FRect(x, y, 0, 0)).topleft))

    def outline(self, square: Square, colour: Colour) -> None:
        """An outline around a square, which is never too small to notice."""
        side, outline = max(self.side - 2, 15), clamp(self.side * 0.05, 2, 5)
        self.canvas.box(centred(self.grid.rect(square), side, side), colour, side / 8, outline=outline)

    def ring(self, square: Square) -> None:
        """A place that the knight can jump to. Among printed numbers it is wide, to go round one."""
        radius = max(self.side * (0.43 if self.board.numbers else 0.17), min(4.5, self.side / 2))
        self.canvas.disc(self.grid.centre(square), radius, LIGHT.player, outline=max(1.5, self.side * 0.035))

    def exits(self, square: Square, count: int, ink: Colour = LIGHT.text) -> None:
        """A Warnsdorff number. Among printed numbers it stands aside, so as not to pass for one."""
        shift = 0.3 if self.board.numbers else 0
        self.plate((square[0] + shift, square[1] - shift), count, _WHITE, 0.5 - shift / 2, ink, is_round=False)

    def badge(self, square: Square, *, good: bool) -> None:
        """A tick or a cross on a disc in a square's corner."""
        sign, colour = ("✓", LIGHT.done) if good else ("✗", LIGHT.error)
        self.plate((square[0] - 0.32, square[1] + 0.32), sign, colour, 0.28)

    def mark_errors(self, squares: Sequence[Square]) -> None:
        """Mark the squares that stand in the way of a tour, or that a refusal names."""
        self.wash(squares, faded(LIGHT.error, 0.3))
        for square in squares:
            self.badge(square, good=False)

    def dotted(self, start: Square, end: Square, colour: Colour = _GRAPHITE) -> None:
        """A row of dots for a jump that is spoken of, and not made."""
        for dot in range(_DOTS + 1):
            self.canvas.disc(self.grid.centre(between(start, end, dot / _DOTS)), max(1.2, self.side * 0.023), colour)

    def ways(self, square: Square, neighbours: Iterable[Square], colour: Colour) -> None:
        """Dots from a square to each of some neighbours, and a diamond on each of those."""
        reach = max(self.side * 0.4, 6)
        for neighbour in neighbours:
            self.dotted(square, neighbour, colour)
            x, y = self.grid.centre(neighbour)
            corners = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
            self.canvas.line([*corners, corners[0]], colour, max(1.5, self.thickness))
