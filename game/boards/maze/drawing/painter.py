"""Draws the part of a maze that is in sight. The work grows with the window, and not with the maze."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Surface

from hintwise.game.boards.maze.drawing import item_sprites, sprites
from hintwise.game.boards.maze.drawing.palette import GROUNDS, ICY, Tint, floor_colour, fog_colour, shades, wall_colour
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import SMALLEST_SNAPPED_SIDE, Grid
from hintwise.game.ui.layout import Place, Point, clamp
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import Colour, faded
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import ICE
from hintwise.solvers.maze.layout import WALL, Bytes, Layout, Mask

Cells = NDArray[np.integer]  # squares, each as row * cols + col
Value = TypeVar("Value", bound=np.generic)

RIM = 5  # points that the outer wall needs around the squares

# What is drawn depends on the side of a square, in pixels.
_SMALLEST_MARKED = 8
_SMALLEST_NUMBERED = 13


class Painter:
    """Draws one frame of one maze. Tint squares first, then call `ground`, and then put marks on it."""

    def __init__(self, canvas: Canvas, grid: Grid, area: FRect, layout: Layout) -> None:
        self.canvas = canvas
        self.grid = grid
        self.layout = layout
        self.side = round(grid.side * canvas.scale)
        self.rows = _in_sight(area.top - grid.top, area.height, grid.side, layout.rows)
        self.cols = _in_sight(area.left - grid.left, area.width, grid.side, layout.cols)
        self.window = self.rows, self.cols  # indexes the part in sight of any array of squares
        self.signs: Bytes = layout.signs[self.window]
        self.tints: Bytes = np.zeros(layout.costs[self.window].shape, np.uint8)
        size = [grid.side * (part.stop - part.start) for part in (self.cols, self.rows)]
        self._rect = FRect(grid.rect((self.rows.start, self.cols.start)).topleft, size)
        self._is_tiny = grid.side * canvas.scale < SMALLEST_SNAPPED_SIDE

    @property
    def has_room(self) -> bool:
        """Whether squares are large enough for marks. If not, a solid tint must do."""
        return min(self.side, 1.25 * self.grid.side) >= _SMALLEST_MARKED

    def mask(self, cells: Cells) -> Mask:
        """Which squares in sight are among `cells`."""
        mask = np.zeros(self.layout.costs.shape, bool)
        mask.ravel()[cells] = True
        return mask[self.window]

    def plot(self, cells: Cells, tint: Tint) -> None:
        """Tint these cells, and enough around each that it shows even where squares are finer than pixels."""
        mask = self.mask(cells)
        for _ in range(int(1 / max(self.grid.side * self.canvas.scale, 0.2))):
            mask[1:] |= mask[:-1]
            mask[:, 1:] |= mask[:, :-1]
        self.tints[mask] = tint

    def ground(self, seen: Mask | None = None) -> None:
        """Floor, tints, terrain and walls. With `seen`, a mask of the whole maze, the rest is in fog."""
        canvas, layout, theme = self.canvas, self.layout, self.canvas.theme
        costs = layout.costs[self.window]
        wall = wall_colour(theme, thin=layout.thin)
        lit = np.ones(costs.shape, bool) if seen is None else self._lit(seen)
        self.tints[~lit] = Tint.FOG
        if layout.thin:
            self._fill(self._shades(), shades(theme, theme.line))
            if self.has_room:
                self._shine_on_ice(lit)
                self._thin_walls(lit, wall)
            else:
                self._hairlines(wall)
                if seen is not None:  # the fog goes over them
                    self._fill((~lit).view(np.uint8), [wall, fog_colour(theme)], clear=True)
        else:
            rim = clamp(self.grid.side / 3, 1, RIM)
            canvas.box(self.grid.bounds.inflate(2 * rim, 2 * rim), wall, 1.5 * rim)
            if self.has_room:
                self._rounded_tiles(lit, wall)
                self._shine_on_ice(lit)
            else:
                self._fill(self._shades(), shades(theme, wall))
        if self.side >= _SMALLEST_NUMBERED and layout.has_terrain:
            size = round(min(max(0.42 * self.side, 10), 24 * canvas.scale))
            numbers = np.where(lit & (costs > 1), costs, 0)
            self.stamp(numbers, lambda cost: rendered(str(cost), size, theme.text, bold=False)[0])

    def stamp(self, kinds: NDArray[np.generic], sprite_of: Callable[[int], Surface], shift: Place = (0, 0)) -> None:
        """Centre a sprite on each square in sight whose kind is not 0, moved by a fraction of a square."""
        rows, cols = np.nonzero(kinds)
        found = kinds[rows, cols]
        left, top = self.canvas.pixels(self._rect).topleft
        for kind in np.unique(found).tolist():
            sprite, chosen = sprite_of(kind), found == kind
            xs = cols[chosen] * self.side + left + int((0.5 + shift[1]) * self.side) - sprite.width // 2
            ys = rows[chosen] * self.side + top + int((0.5 + shift[0]) * self.side) - sprite.height // 2
            self.canvas.surface.fblits([(sprite, at) for at in zip(xs.tolist(), ys.tolist(), strict=True)])

    def dots(self, mask: Mask, size: float, colour: Colour, shift: Place = (0, 0)) -> None:
        """A dot on each of these squares, as wide as a share of the square."""
        self.stamp(mask, lambda _: sprites.dot(min(size * self.side, 16 * self.canvas.scale), colour), shift)

    def line(self, path: Cells, colour: Colour) -> None:
        """A line along neighbouring cells."""
        links = np.zeros(self.layout.costs.shape, np.uint8)
        ways = self.layout.directions(path)
        for way in np.unique(ways).tolist():
            steps = np.flatnonzero(ways == way)
            links.ravel()[path[steps]] |= 1 << way
            links.ravel()[path[steps + 1]] |= 1 << (way ^ 2)  # the opposite direction
        width = round(min(max(2, 0.18 * self.side), 8 * self.canvas.scale))
        self.stamp(links[self.window], lambda kind: sprites.spokes(kind, self.side, width, colour))

    def ends(self, start: Square, goals: Iterable[Square], gems_left: int = 0) -> None:
        """A hollow square for the start, and a ring for each goal. A ring shows the number of gems left, if any."""
        canvas, radius = self.canvas, self.radius
        place = FRect(0, 0, 1.5 * radius, 1.5 * radius).move_to(center=self.grid.centre(start))
        canvas.box(place, canvas.theme.player, radius * 0.35, outline=max(1.5, radius * 0.16))
        for goal in goals:
            centre = self.grid.centre(goal)
            thickness = radius * (0.2 if gems_left else 0.36)
            canvas.disc(centre, radius * 1.1, canvas.theme.done, outline=max(2, thickness))
            if gems_left and self.side >= 2 * _SMALLEST_NUMBERED:
                size = radius * (1.1 if gems_left < 10 else 0.8)
                canvas.text(str(gems_left), centre, size, canvas.theme.done, bold=True, align="center")

    def agent(self, place: Place, colour: Colour, size: float = 1) -> None:
        """A disc with a halo."""
        centre, radius = self.grid.centre(place), self.radius * size
        self.canvas.disc(centre, radius * 1.35, faded(colour, 0.25))
        if self.layout.has_items:  # a rim sets it off from ice
            self.canvas.disc(centre, radius * 1.12, self.canvas.theme.panel)
        self.canvas.disc(centre, radius, colour)

    def pointer(self, place: Place, step: tuple[int, int], colour: Colour, size: float = 0.8) -> None:
        """A triangle that points along a step. `size` is a share of an agent's radius."""
        (x, y), (down, right) = self.grid.centre(place), step
        length = self.radius * size / math.hypot(down, right)
        corners = [
            (x + length * (ahead * right - aside * down), y + length * (ahead * down + aside * right))
            for ahead, aside in ((1, 0), (-0.6, 0.9), (-0.6, -0.9))
        ]
        self.canvas.polygon(corners, colour)

    def cross(self, square: Square, colour: Colour) -> None:
        """An X on a square."""
        (x, y), reach = self.grid.centre(square), self.radius * 0.7
        for slope in (reach, -reach):
            self.canvas.line([(x - reach, y - slope), (x + reach, y + slope)], colour, max(2, reach * 0.4))

    def outline(self, square: Square, colour: Colour) -> None:
        """An outline around a square, large enough to find however small the square is."""
        side = max(self.grid.side * (1 if self.layout.has_items else 0.86), 12)  # an item needs all its square
        rect = FRect(0, 0, side, side).move_to(center=self.grid.centre(square))
        self.canvas.box(rect, colour, side * 0.22, outline=clamp(side * 0.07, 2, 3))

    def sign(self, square: Square, text: str, colour: Colour) -> None:
        """A few characters on a plate. A square that shows its cost has the plate along its top."""
        x, y = self.grid.centre(square)
        if self.layout.costs[square] > 1:
            self._plate(text, colour, clamp(self.grid.side * 0.36, 12, 32), center=(x, y - self.grid.side * 0.36))
        else:
            self._plate(text, colour, clamp(self.grid.side * 0.56, 12, 32), center=(x, y))

    def badge(self, square: Square, text: str, colour: Colour) -> None:
        """A small plate in a square's top right corner, which leaves its item in view."""
        self._plate(text, colour, clamp(self.grid.side * 0.36, 12, 22), topright=self.grid.rect(square).topright)

    def _plate(self, text: str, colour: Colour, height: float, **anchor: Point) -> None:
        canvas, size = self.canvas, height * 0.74
        width = max(height, canvas.measure(text, size, bold=True) + height / 3)
        plate = FRect(0, 0, width, height).move_to(**anchor)
        canvas.box(plate, colour, height / 2)
        canvas.text(text, plate.center, size, canvas.theme.on_colour, bold=True, align="center")

    @property
    def radius(self) -> float:
        """An agent's radius, in points."""
        return max(3.5, 0.29 * self.grid.side)

    def _shades(self) -> Bytes:
        """For each square in sight, the index of its colour among `shades`."""
        indexes: Bytes = self.tints * GROUNDS + self.layout.costs[self.window]
        if self.layout.has_items:
            indexes[self.signs == ord(ICE.sign)] += ICY - 1
        return indexes

    def _lit(self, seen: Mask) -> Mask:
        """The squares seen, and the tiles of wall that touch them."""
        around = self._padded(seen, False)
        tall = around[:-2] | around[1:-1] | around[2:]
        touched = tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:]
        lit: Mask = seen[self.window] | (touched & (self.layout.costs[self.window] == 0))
        return lit

    def _padded(self, values: NDArray[Value], beyond: int) -> NDArray[Value]:
        """The values in sight with one more on each side, which is `beyond` outside the maze."""
        rows, cols = self.window
        margins = ((rows.start == 0, rows.stop == self.layout.rows), (cols.start == 0, cols.stop == self.layout.cols))
        wider = values[max(0, rows.start - 1) : rows.stop + 1, max(0, cols.start - 1) : cols.stop + 1]
        return np.pad(wider, np.array(margins, int), constant_values=beyond)

    def _fill(self, indexes: Bytes, colours: list[Colour], *, clear: bool = False) -> None:
        """Colour each square in sight. With `clear`, index 0 leaves it as it is."""
        picture = _paletted(indexes, colours, clear)
        shrinks = self.grid.side * self.canvas.scale < 1
        self.canvas.image(picture if clear else _in_32_bits(picture), self._rect, smooth=shrinks and not clear)

    def _walls_in_sight(self) -> Mask:
        rows, cols = (slice(2 * part.start, 2 * part.stop + 1) for part in self.window)
        walls: Mask = self.layout.characters[rows, cols] == WALL
        return walls

    def _rounded_tiles(self, lit: Mask, colour: Colour) -> None:
        """The floor, and on it the tiles of wall with their free corners rounded off."""
        theme, costs = self.canvas.theme, self.layout.costs[self.window]
        indexes = self._shades()
        # Under each half of a wall goes the shade of the square beside it, which shows at a round corner.
        wider = np.pad(indexes, ((0, 0), (1, 1)), mode="edge")
        halves = [np.where(costs, indexes, beside) for beside in (wider[:, :-2], wider[:, 2:])]
        indexes = np.where(lit[..., None], np.dstack(halves), indexes[..., None]).reshape(len(costs), -1)
        self._fill(indexes, shades(theme, floor_colour(theme)))

        solid = self._padded(self.layout.costs, 0) == 0
        neighbours = _bits(solid[1:-1, 2:], solid[2:, 1:-1], solid[1:-1, :-2], solid[:-2, 1:-1])
        kinds = np.where(lit & (costs == 0), 1 + neighbours, 0)
        self.stamp(kinds, lambda kind: sprites.block(kind - 1, self.side, colour))

    def _shine_on_ice(self, lit: Mask) -> None:
        if self.layout.has_items:
            shine = item_sprites.picture(ICE, self.side, self.canvas.theme)
            self.stamp(lit & (self.signs == ord(ICE.sign)), lambda _: shine)

    def _thin_walls(self, lit: Mask, colour: Colour) -> None:
        """Each corner between squares is stamped with half of each wall that meets there."""
        walls, around = self._walls_in_sight(), np.pad(lit, 1)
        horizontal = np.pad(walls[::2, 1::2] & (around[:-1, 1:-1] | around[1:, 1:-1]), ((0, 0), (1, 1)))
        vertical = np.pad(walls[1::2, ::2] & (around[1:-1, :-1] | around[1:-1, 1:]), ((1, 1), (0, 0)))
        arms = _bits(horizontal[:, 1:], vertical[1:], horizontal[:, :-1], vertical[:-1])
        width = round(min(max(1, 0.1 * self.side), 6 * self.canvas.scale))
        if self.layout.has_items and self.canvas.theme.name == "dark":  # ice is as light as a wall, which needs an edge
            edged, floor = width + 2 * max(1, width // 2), floor_colour(self.canvas.theme)
            self.stamp(arms, lambda kind: sprites.spokes(kind, self.side, edged, floor), (-0.5, -0.5))
        self.stamp(arms, lambda kind: sprites.spokes(kind, self.side, width, colour), (-0.5, -0.5))

    def _hairlines(self, colour: Colour) -> None:
        """Thin walls, one pixel wide or less."""
        area = self.canvas.pixels(self._rect)
        if self._is_tiny:
            self.canvas.surface.blit(wall_picture(self.layout, area.size, colour), area)
            return
        pixels = _without_lone_posts(self._walls_in_sight())
        for axis in (1, 0):
            pixels = pixels.repeat(np.resize((1, self.side - 1), pixels.shape[axis]), axis)
        self.canvas.surface.blit(_paletted(pixels.view(np.uint8), [colour, colour], clear=True), area)


@lru_cache(maxsize=6)
def wall_picture(layout: Layout, size: tuple[int, int], colour: Colour) -> Surface:
    """All the walls at a size where they are finer than pixels, on a clear background."""
    walls = layout.characters == WALL
    if layout.thin:
        walls = _without_lone_posts(walls)
    # Thin walls that blur together would only veil what is under them.
    strength = min(200, 60 * size[0] // layout.cols) if layout.thin else 255
    opacity = _paletted(walls.view(np.uint8), [(0, 0, 0), (strength,) * 3], clear=False)
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill(colour)
    if min(size):
        shrunk = pygame.transform.smoothscale(_in_32_bits(opacity), size)
        pygame.surfarray.pixels_alpha(picture)[:] = pygame.surfarray.pixels_red(shrunk)
    return picture


def _without_lone_posts(walls: Mask) -> Mask:
    """Thin walls, less each corner that no wall meets."""
    around = np.pad(walls, 1)
    walls[::2, ::2] = around[:-2:2, 1::2] | around[2::2, 1::2] | around[1::2, :-2:2] | around[1::2, 2::2]
    return walls


def _paletted(indexes: Bytes, colours: list[Colour], clear: bool) -> Surface:
    picture = pygame.image.frombytes(indexes.tobytes(), (indexes.shape[1], indexes.shape[0]), "P")
    picture.set_palette(colours)
    picture.set_colorkey(0 if clear else None)
    return picture


def _in_32_bits(picture: Surface) -> Surface:
    """The picture in 32 bits, which smooth scaling needs. `convert` would need a display."""
    converted = Surface(picture.size, 0, 32)
    converted.blit(picture, (0, 0))
    return converted


def _bits(*masks: Mask) -> Bytes:
    """For each square, a byte with one bit from each mask: the first mask's is the lowest."""
    bits: Bytes = np.packbits(np.stack(masks), axis=0, bitorder="little")[0]
    return bits


def _in_sight(offset: float, length: float, side: float, count: int) -> slice:
    """Which of `count` rows or columns lie within `length` points from `offset`. There is always one."""
    first = clamp(math.floor(offset / side), 0, count - 1)
    return slice(first, clamp(math.ceil((offset + length) / side), first + 1, count))
