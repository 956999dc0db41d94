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
from hintwise.game.boards.maze.drawing.palette import GROUNDS, ICY, Tint, materials, shades
from hintwise.game.ui.canvas import Canvas, rounded_box
from hintwise.game.ui.drawing import BLACK, WHITE
from hintwise.game.ui.grid import SMALLEST_SNAPPED_SIDE, Grid
from hintwise.game.ui.layout import Place, Point, clamp
from hintwise.game.ui.robot import STANDING, Pose, draw_robot
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import DARK, Colour, faded, mix
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import ICE
from hintwise.solvers.maze.layout import DIRECTION, WALL, Bytes, Layout, Mask

Cells = NDArray[np.integer]  # squares, each as row * cols + col
Value = TypeVar("Value", bound=np.generic)

# What is drawn depends on the side of a square, in pixels.
_SMALLEST_MARKED = 8
_SMALLEST_NUMBERED = 13
_SMALLEST_TEXTURED = 16


def frame_width(area: FRect) -> float:
    """The points that the outer wall takes around a maze in this area."""
    return max(2, min(area.size) / 60)


class Painter:
    """Draws one frame of one maze. Tint squares first, then call `ground`, and then put marks on it.

    A mark has an edge of ink, so that a bright colour shows on ice and mud in either theme.
    """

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
        self._frame = min(frame_width(area), max(2, grid.side / 2))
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
        wall, fog = materials(theme).wall, materials(theme).fog
        lit = np.ones(costs.shape, bool) if seen is None else self._lit(seen)
        self.tints[~lit] = Tint.FOG
        frame = self.grid.bounds.inflate(2 * self._frame, 2 * self._frame)
        canvas.box(frame, mix(wall, BLACK, 0.3), 1.6 * self._frame, outline=2 * self._frame)
        self._fill(self._shades(), shades(theme, mix(materials(theme).floor, BLACK, 0.1) if self.has_room else wall))
        if self.has_room:
            self._texture(lit)
            self._blocks(lit, wall)
        if layout.thin and self.has_room:
            self._thin_walls(lit, wall)
        elif layout.thin:
            self._hairlines(wall)
            if seen is not None:  # the fog goes over them
                self._fill((~lit).view(np.uint8), [wall, fog], clear=True)
        if self.side >= _SMALLEST_NUMBERED and layout.has_terrain:
            size = round(max(0.36 * self.side, 10))
            numbers = np.where(lit & (costs > 1), costs, 0)
            self.stamp(numbers, lambda cost: rendered(str(cost), size, theme.text, bold=True)[0])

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
        side = round(clamp(size * self.side, 2, 16 * self.canvas.scale))
        self.stamp(mask, lambda _: rounded_box(side, side, side / 2, colour, 0), shift)

    def line(self, path: Cells, colour: Colour, weight: float = 1) -> None:
        """A line along neighbouring cells, as far as they are out of the fog."""
        links = np.zeros(self.layout.costs.shape, np.uint8)
        ways = self.layout.directions(path)
        for way in np.unique(ways).tolist():
            steps = np.flatnonzero(ways == way)
            links.ravel()[path[steps]] |= 1 << way
            links.ravel()[path[steps + 1]] |= 1 << (way ^ 2)  # the opposite direction
        width = round(weight * clamp(0.14 * self.side, 3, 12 * self.canvas.scale))
        kinds = np.where(self.tints == Tint.FOG, 0, links[self.window])
        if weight >= 1 and self.side >= _SMALLEST_TEXTURED:
            self.stamp(kinds, lambda kind: sprites.spokes(kind, self.side, width + 4, DARK.ink))
        self.stamp(kinds, lambda kind: sprites.spokes(kind, self.side, width, colour))

    def ends(self, start: Square, goals: Iterable[Square], gems_left: int = 0) -> None:
        """A hollow square for the start, and a ring for each goal. A ring shows the number of gems left, if any."""
        canvas, radius = self.canvas, self.radius
        place = FRect(0, 0, 1.5 * radius, 1.5 * radius).move_to(center=self.grid.centre(start))
        canvas.box(place, faded(canvas.theme.player, 0.5), radius * 0.35, outline=max(1.5, radius * 0.12))
        for goal in goals:
            centre = self.grid.centre(goal)
            canvas.disc(centre, radius * (1.1 if gems_left else 1.5), faded(canvas.theme.done, 0.16))
            canvas.disc(centre, radius * 1.15, canvas.theme.done, outline=max(2, radius / (7 if gems_left else 4)))
            if not gems_left:
                canvas.disc(centre, radius * 0.42, canvas.theme.done)
            elif self.side >= 2 * _SMALLEST_NUMBERED:
                size = radius * (1.1 if gems_left < 10 else 0.8)
                canvas.text(str(gems_left), centre, size, canvas.theme.done, bold=True, align="center")

    def agent(self, place: Place, pose: Pose = STANDING, hop: float = 0) -> None:
        """The robot, `hop` squares above its shadow. Among small squares it keeps its size, and has a halo."""
        (x, y), side = self.grid.centre(place), max(self.grid.side, 16)
        if side > self.grid.side:
            self.canvas.disc((x, y), 0.65 * side, faded(WHITE, 0.85))
        shadow = FRect(0, 0, (0.6 - 0.6 * hop) * side, 0.16 * side).move_to(center=(x, y + 0.42 * side))
        self.canvas.box(shadow, faded(BLACK, 0.25), side)
        draw_robot(self.canvas, FRect(0, 0, side, side).move_to(center=(x, y - (0.04 + hop) * side)), pose)

    def pointer(self, place: Place, step: tuple[int, int], colour: Colour, size: float = 0.8) -> None:
        """A triangle that points along a step. `size` is a share of an agent's radius."""
        (x, y), (down, right) = self.grid.centre(place), step
        length = self.radius * size / math.hypot(down, right)
        corners = [
            (x + length * (ahead * right - aside * down), y + length * (ahead * down + aside * right))
            for ahead, aside in ((1, 0), (-0.6, 0.9), (-0.6, -0.9))
        ]
        self.canvas.line([*corners, corners[0]], DARK.ink, max(2, length / 4))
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
        thickness = clamp(side * 0.06, 2, 6)
        self.canvas.box(rect.inflate(2, 2), DARK.ink, side * 0.22 + 1, outline=thickness + 2)
        self.canvas.box(rect, colour, side * 0.22, outline=thickness)

    def sign(self, square: Square, text: str, colour: Colour) -> None:
        """A few characters on a plate. A square that shows its cost has the plate along its top."""
        x, y = self.grid.centre(square)
        if self.layout.costs[square] > 1:
            self._plate(text, colour, clamp(self.grid.side * 0.36, 12, 32), center=(x, y - self.grid.side * 0.36))
        else:
            self._plate(text, colour, clamp(self.grid.side * 0.56, 12, 56), center=(x, y))

    def badge(self, square: Square, text: str, colour: Colour) -> None:
        """A small plate in a square's top right corner, which leaves its item in view."""
        self._plate(text, colour, clamp(self.grid.side * 0.36, 12, 32), topright=self.grid.rect(square).topright)

    def _plate(self, text: str, colour: Colour, height: float, **anchor: Point) -> None:
        canvas, size = self.canvas, height * 0.74
        width = max(height, canvas.measure(text, size, bold=True) + height / 3)
        plate = FRect(0, 0, width, height).move_to(**anchor)
        canvas.box(plate, colour, height / 2)
        canvas.text(text, plate.center, size, DARK.ink, bold=True, align="center")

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

    def _texture(self, lit: Mask) -> None:
        """The shine on ice, and the joints and shadows of the floor."""
        if self.layout.has_items:
            shine = item_sprites.picture(ICE, self.side, self.canvas.theme)
            self.stamp(lit & (self.signs == ord(ICE.sign)), lambda _: shine)
        if self.side >= _SMALLEST_TEXTURED:
            is_dark = (np.add(*np.ogrid[self.window]) % 2 == 1) & (not self.layout.thin)  # lines are pattern enough
            is_shaded = self.layout.exits[self.window] & 1 << DIRECTION[-1, 0] == 0
            kinds = _bits(is_dark, is_shaded, lit) * (lit & (self.layout.costs[self.window] > 0))
            self.stamp(kinds, lambda kind: sprites.flagstone(self.side, is_dark=kind & 1 > 0, is_shaded=kind & 2 > 0))

    def _blocks(self, lit: Mask, colour: Colour) -> None:
        """The squares that are wall."""
        solid = self._padded(self.layout.costs, 0) == 0
        neighbours = _bits(solid[1:-1, 2:], solid[2:, 1:-1], solid[1:-1, :-2], solid[:-2, 1:-1])
        kinds = np.where(lit & solid[1:-1, 1:-1], 1 + neighbours, 0)
        self.stamp(kinds, lambda kind: sprites.block(kind - 1, self.side, colour))

    def _thin_walls(self, lit: Mask, colour: Colour) -> None:
        """Each corner between squares is stamped with half of each wall that meets there."""
        walls, around = self._walls_in_sight(), np.pad(lit, 1)
        horizontal = np.pad(walls[::2, 1::2] & (around[:-1, 1:-1] | around[1:, 1:-1]), ((0, 0), (1, 1)))
        vertical = np.pad(walls[1::2, ::2] & (around[1:-1, :-1] | around[1:-1, 1:]), ((1, 1), (0, 0)))
        arms = _bits(horizontal[:, 1:], vertical[1:], horizontal[:, :-1], vertical[:-1])
        width = round(clamp(0.15 * self.side, 1, 2 * self._frame * self.canvas.scale))
        top, front = mix(colour, self.canvas.theme.text, 0.3), mix(colour, BLACK, 0.5)
        if self.side >= _SMALLEST_TEXTURED:  # the wall's front shows below its top
            self.stamp(arms, lambda kind: sprites.spokes(kind, self.side, width + 2, front), (-0.48, -0.5))
        self.stamp(arms, lambda kind: sprites.spokes(kind, self.side, width, top), (-0.53, -0.5))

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
