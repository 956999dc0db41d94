"""Drawing a tray of tiles, for the game, the Lab and the editor alike."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import FRect

from hintwise.game.boards.sliding.picture import TileImage
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.layout import Place, inset
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import Colour, faded, mix
from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles

# As shares of a square's side:
_RIM, _GAP, _CORNER = 0.06, 0.03, 0.12
_SMALLEST_DIGITS = 7  # points
_SMALLEST_TILE = 10  # a board of smaller squares is drawn as a map
_SMALLEST_TICKED = 56  # a smaller tile that is at home has a bar in place of a tick
_SMALLEST_BADGED = 24  # a smaller piece of a picture has no number
_DIGIT_SHARES = {1: 0.6, 2: 0.5, 3: 0.4, 4: 0.3}  # a number's size as a share of the side, by its digits
_DASHES = (0.1, 0.22), (0.33, 0.445), (0.555, 0.67), (0.78, 0.9)  # along each edge of a ghost

_mixed = lru_cache(maxsize=64)(mix)


@dataclass(frozen=True)
class Tray:
    """A board's place on the screen, and the style of its tiles."""

    shape: Shape
    grid: Grid
    picture: TileImage | None = None
    numbered: bool = True  # of a picture's tiles
    marks_home: bool = True  # tiles that are at home are marked

    @classmethod
    def fitted(cls, canvas: Canvas, area: FRect, shape: Shape) -> Tray:
        """The largest tray in the middle of `area`."""
        rim = _RIM * side_within(area, shape)
        return cls(shape, Grid.fitted(canvas, inset(area, rim), shape.rows, shape.cols))

    @property
    def bounds(self) -> FRect:
        """The whole tray."""
        return self.grid.bounds.inflate(2 * _RIM * self.grid.side, 2 * _RIM * self.grid.side)

    def draw(self, canvas: Canvas, tiles: Tiles) -> None:
        """The tray, with every tile at rest."""
        self.draw_base(canvas)
        if self.grid.side < _SMALLEST_TILE and not self.picture:
            self._draw_map(canvas, tiles)
            return
        for square, tile in enumerate(tiles):
            if tile != BLANK:
                self.draw_tile(canvas, tile, self.shape.row_col(square), self.shape.goal[square] == tile)

    def draw_base(self, canvas: Canvas) -> None:
        """The empty tray."""
        canvas.box(self.bounds, canvas.theme.well, (_CORNER + _RIM) * self.grid.side)

    def draw_tile(self, canvas: Canvas, tile: int, place: Place, at_home: bool, glow: float = 0) -> None:
        """One tile. `glow`, from 0 to 1, lights it up."""
        theme, side, face = canvas.theme, self.grid.side, self.face(canvas, place)
        if self.picture:
            self._draw_piece(canvas, self.picture, tile, face)
            if glow:
                canvas.box(face, faded(theme.paper, round(glow, 1) / 3), _CORNER * side)
            return
        is_marked = at_home and self.marks_home
        colour = theme.done if is_marked else theme.player
        canvas.box(face, _mixed(theme.panel, colour, 0.3 + round(glow, 1) / 4), _CORNER * side)
        size = _digit_size(side, self.shape)
        if size >= _SMALLEST_DIGITS:
            canvas.text(str(tile), face.center, size, theme.text, bold=True, align="center")
        if is_marked and side >= _SMALLEST_TICKED:
            corner = face.right - 0.14 * side, face.top + 0.14 * side
            canvas.text("✓", corner, 0.14 * side, mix(theme.done, theme.text, 0.3), bold=True, align="center")
        elif is_marked and size >= _SMALLEST_DIGITS:
            bar = FRect(face.centerx - side / 6, face.bottom - side / 7, side / 3, max(1, side / 20))
            canvas.box(bar, theme.done)

    def draw_lit_tile(self, canvas: Canvas, tile: int, place: Place) -> None:
        """Light up a tile that is drawn already, as one that a hint is about."""
        theme, side, face = canvas.theme, self.grid.side, self.face(canvas, place)
        if self.picture:
            self.outline(canvas, place, theme.highlight, weight=1.5)
            return
        canvas.box(face, theme.highlight, _CORNER * side)
        size = _digit_size(side, self.shape)
        if size >= _SMALLEST_DIGITS:
            canvas.text(str(tile), face.center, size, theme.ink, bold=True, align="center")

    def draw_ghost(self, canvas: Canvas, tile: int, place: Place) -> None:
        """Where a tile is to end: a dashed outline, with the tile's number in its corner if there is room."""
        theme, side, face = canvas.theme, self.grid.side, self.face(canvas, place)
        thickness = max(2, 0.026 * side)
        rim = inset(face, thickness / 2)
        for start, end in pairwise([rim.topleft, rim.topright, rim.bottomright, rim.bottomleft, rim.topleft]):
            for dash in _DASHES:
                canvas.line([between(start, end, share) for share in dash], theme.hint, thickness)
        if side < _SMALLEST_TICKED:
            return
        size = 0.17 * side
        width = max(1.7 * size, canvas.measure(str(tile), size, bold=True) + 0.7 * size)
        badge = FRect(face.topleft, (width, 1.7 * size))
        canvas.box(badge, theme.panel, size / 2)
        canvas.box(badge, theme.hint, size / 2, outline=thickness / 2)
        canvas.text(str(tile), badge.center, size, theme.hint, bold=True, align="center")

    def dim(self, canvas: Canvas, place: Place) -> None:
        """Fade a tile that is drawn already into the tray."""
        canvas.box(self.face(canvas, place), faded(canvas.theme.well, 0.6), _CORNER * self.grid.side)

    def outline(self, canvas: Canvas, place: Place, colour: Colour, weight: float = 1) -> None:
        """A ring around the edge of a tile."""
        thickness = weight * max(2, 0.032 * self.grid.side)
        canvas.box(self.face(canvas, place), colour, _CORNER * self.grid.side, outline=thickness)

    def face(self, canvas: Canvas, place: Place) -> FRect:
        """A tile's rectangle: its square, less the gap between tiles."""
        gap = canvas.snap(_GAP * self.grid.side)
        if gap == 0 and self.grid.side > 6:
            gap = 0.5 / canvas.scale  # half a pixel from each tile still shows as a line
        return inset(self.grid.rect(place), gap)

    def _draw_map(self, canvas: Canvas, tiles: Tiles) -> None:
        """Flat squares with no numbers, on which the tiles at home stand out."""
        theme = canvas.theme
        away, home = theme.tint(theme.player, 0.3), theme.tint(theme.done, 0.8)
        colours = [
            home if self.marks_home and tile == wanted else away
            for tile, wanted in zip(tiles, self.shape.goal, strict=True)
        ]
        colours[tiles.index(BLANK)] = theme.well
        pixels = b"".join(map(bytes, colours))
        image = pygame.image.frombytes(pixels, (self.shape.cols, self.shape.rows), "RGB")
        canvas.image(image, self.grid.bounds, smooth=False)

    def _draw_piece(self, canvas: Canvas, picture: TileImage, tile: int, face: FRect) -> None:
        side, pixels = self.grid.side, canvas.pixels(face)
        pieces = picture.pieces(self.shape.rows, self.shape.cols, round(face.width * canvas.scale), _CORNER)
        canvas.surface.blit(pieces[self.shape.home[tile]], pixels)
        size = max(9, 0.15 * side)
        if self.numbered and side >= _SMALLEST_BADGED:
            width = max(1.5 * size, canvas.measure(str(tile), size, bold=True) + 0.6 * size)
            badge = FRect(face.left + side / 20, face.top + side / 20, width, 1.5 * size)
            canvas.box(badge, canvas.theme.panel, size / 2)
            canvas.text(str(tile), badge.center, size, canvas.theme.text, bold=True, align="center")


def side_within(area: FRect, shape: Shape) -> float:
    """The side of a square when the board fills `area`."""
    return max(0, min(area.width / (shape.cols + 2 * _RIM), area.height / (shape.rows + 2 * _RIM)))


def is_legible(area: FRect, shape: Shape) -> bool:
    """Whether a board that fills `area` has room for its numbers."""
    return _digit_size(int(side_within(area, shape)), shape) >= _SMALLEST_DIGITS


def _digit_size(side: float, shape: Shape) -> float:
    """The size of the numbers on tiles of this side. Small tiles give more of their face to the number."""
    digits = len(str(shape.size - 1))
    largest_share = 0.42 if side > 60 else 0.6
    return side * min(largest_share, _DIGIT_SHARES[digits])
