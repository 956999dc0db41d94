"""Drawing a tray of tiles, for the game, the Lab and the editor alike."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

import numpy as np
import pygame
from pygame import FRect, Surface

from hintwise.game.boards.sliding.picture import TileImage
from hintwise.game.ui.canvas import Canvas, rounded_box
from hintwise.game.ui.drawing import WHITE
from hintwise.game.ui.grid import Grid
from hintwise.game.ui.layout import Place, inset
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import DARK, Colour, faded, mix, rgb
from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles

# As shares of a square's side:
_RIM, _GAP, _CORNER, _DEPTH = 0.09, 0.025, 0.12, 0.07
_SMALLEST_DIGITS = 7  # points
_SMALLEST_TILE = 10  # a board of smaller squares is drawn as a map
_SMALLEST_TICKED = 56  # a smaller tile that is at home has a bar in place of a tick
_SMALLEST_BADGED = 24  # a smaller piece of a picture has no number
_DIGIT_SHARES = {1: 0.6, 2: 0.5, 3: 0.4, 4: 0.3}  # a number's size as a share of the side, by its digits
_DASHES = (0.1, 0.22), (0.33, 0.445), (0.555, 0.67), (0.78, 0.9)  # along each edge of a ghost

# The tray is dark in both themes, so marks on it are gold, with an edge of ink that sets them off from the wood.
GOLD, INK = DARK.highlight, rgb(0x33190A)
_FRAME, _WELL, _AWAY, _HOME = rgb(0x6E4526), rgb(0x2A180C), rgb(0xC9935E), rgb(0xF0D9B0)
_LIT = rgb(0xFFD230)
_GRAINS = 5  # different patterns in the wood


@dataclass(frozen=True)
class Tray:
    """A board's place on the screen, and the style of its tiles."""

    shape: Shape
    grid: Grid
    picture: TileImage | None = None
    numbered: bool = True  # of a picture's tiles
    marks_home: bool = True  # tiles that are at home are marked

    @classmethod
    def fitted(cls, canvas: Canvas, area: FRect, shape: Shape) -> Self:
        """The largest tray in the middle of `area`."""
        rim = _RIM * side_within(area, shape)
        return cls(shape, Grid.fitted(canvas, inset(area, rim), shape.rows, shape.cols, largest=math.inf))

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
        side = self.grid.side
        canvas.box(self.bounds, _FRAME, (_CORNER + _RIM) * side)
        canvas.box(self.bounds, mix(_FRAME, _HOME, 0.2), (_CORNER + _RIM) * side, outline=side / 80)
        canvas.box(inset(self.grid.bounds, -_GAP * side / 2), _WELL, (_CORNER + _GAP) * side)

    def draw_tile(self, canvas: Canvas, tile: int, place: Place, at_home: bool, glow: float = 0) -> None:
        """One tile. `glow`, from 0 to 1, lights it up."""
        side, face = self.grid.side, self.face(canvas, place)
        is_marked = at_home and self.marks_home
        if self.picture:
            self._draw_piece(canvas, self.picture, tile, face)
        else:
            self._draw_wooden(canvas, tile, face, _HOME if is_marked else _AWAY)
            if is_marked and side >= _SMALLEST_TICKED:
                corner = face.right - 0.15 * side, face.top + 0.15 * side
                canvas.text("✓", corner, 0.13 * side, mix(_HOME, INK, 0.6), bold=True, align="center")
            elif is_marked:
                canvas.box(FRect(face.centerx - side / 6, face.bottom - side / 6, side / 3, max(1, side / 24)), INK)
        if glow:
            canvas.box(face, faded(WHITE, round(glow, 1) / 2), _CORNER * side)

    def draw_lit_tile(self, canvas: Canvas, tile: int, place: Place) -> None:
        """Light up a tile that is drawn already, as one that a hint is about."""
        if self.picture:
            self.outline(canvas, place, GOLD, weight=1.5)
        else:
            self._draw_wooden(canvas, tile, self.face(canvas, place), _LIT)
            self.outline(canvas, place, WHITE, weight=0.8)

    def draw_ghost(self, canvas: Canvas, tile: int, place: Place) -> None:
        """Where a tile is to end: a dashed outline, with the tile's number in its corner if there is room."""
        side, face = self.grid.side, self.face(canvas, place)
        thickness = max(2, 0.026 * side)
        rim = inset(face, thickness / 2)
        for start, end in pairwise([rim.topleft, rim.topright, rim.bottomright, rim.bottomleft, rim.topleft]):
            for dash in _DASHES:
                ends = [between(start, end, share) for share in dash]
                canvas.line(ends, INK, 2 * thickness)
                canvas.line(ends, GOLD, thickness)
        if side < _SMALLEST_TICKED:
            return
        size = 0.17 * side
        width = max(1.7 * size, canvas.measure(str(tile), size, bold=True) + 0.7 * size)
        badge = FRect(face.topleft, (width, 1.7 * size))
        canvas.box(badge, INK, size / 2)
        canvas.box(badge, GOLD, size / 2, outline=thickness / 2)
        canvas.text(str(tile), badge.center, size, GOLD, bold=True, align="center")

    def dim(self, canvas: Canvas, place: Place) -> None:
        """Fade a tile that is drawn already into the tray."""
        canvas.box(self.face(canvas, place), faded(_FRAME, 0.62), _CORNER * self.grid.side)

    def outline(self, canvas: Canvas, place: Place, colour: Colour, weight: float = 1) -> None:
        """A ring around the edge of a tile."""
        thickness = weight * max(2, 0.032 * self.grid.side)
        face, corner = self.face(canvas, place), _CORNER * self.grid.side
        canvas.box(face, INK, corner, outline=1.6 * thickness)
        canvas.box(face, colour, corner, outline=thickness)

    def face(self, canvas: Canvas, place: Place) -> FRect:
        """A tile's rectangle: its square, less the gap between tiles."""
        gap = canvas.snap(_GAP * self.grid.side)
        if gap == 0 and self.grid.side > 6:
            gap = 0.5 / canvas.scale  # half a pixel from each tile still shows as a line
        return inset(self.grid.rect(place), gap)

    def _draw_map(self, canvas: Canvas, tiles: Tiles) -> None:
        """Flat squares with no numbers, on which the tiles at home stand out."""
        colours = [
            _HOME if self.marks_home and tile == wanted else _AWAY
            for tile, wanted in zip(tiles, self.shape.goal, strict=True)
        ]
        colours[tiles.index(BLANK)] = _WELL
        pixels = b"".join(map(bytes, colours))
        image = pygame.image.frombytes(pixels, (self.shape.cols, self.shape.rows), "RGB")
        canvas.image(image, self.grid.bounds, smooth=False)

    def _draw_wooden(self, canvas: Canvas, tile: int, face: FRect, colour: Colour) -> None:
        """A block of wood, with its number carved in."""
        side, size = self.grid.side, _digit_size(self.grid.side, self.shape)
        block = _block(max(1, round(face.width * canvas.scale)), colour, tile % _GRAINS)
        canvas.surface.blit(block, canvas.pixels(face))
        x, y = face.centerx, face.centery - _DEPTH * side / 2
        if side >= _SMALLEST_TICKED:
            canvas.text(str(tile), (x, y + side / 70), size, mix(colour, WHITE, 0.5), bold=True, align="center")
        if size >= _SMALLEST_DIGITS:
            canvas.text(str(tile), (x, y), size, INK, bold=True, align="center")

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


@lru_cache(maxsize=128)
def _block(side: int, colour: Colour, grain: int) -> Surface:
    """A tile of `side` pixels: its front, its bright top edge, and its face, all under a wavy grain."""
    corner, depth, edge = round(_CORNER * side), round(_DEPTH * side), round(side / 60)
    block = rounded_box(side, side, corner, mix(colour, _FRAME, 0.62), 0).copy()
    block.blit(rounded_box(side, side - depth, corner, mix(colour, WHITE, 0.4), 0))
    block.blit(rounded_box(side, side - depth - edge, corner, colour, 0), (0, edge))
    x, y = np.ogrid[0 : 1 : side * 1j, 0 : 1 : side * 1j]
    rings = y + grain + 0.04 * np.sin(4 * x + 3 * y + 2 * grain)
    light = 1 - 0.07 * y - 0.06 * np.sin(23 * rings + 2 * np.sin(11 * rings)) ** 8
    pixels = pygame.surfarray.pixels3d(block)
    pixels[:] = pixels * light[..., None]
    return block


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
