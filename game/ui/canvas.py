"""The canvas that every screen draws on. It takes sizes in points, and draws sharp pixels at any scale."""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Rect, Surface

from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import Point
from hintwise.game.ui.text import rendered, shortened, width_of, wrapped
from hintwise.game.ui.theme import GAP, TINY, Colour, Theme

Align = Literal["left", "center", "right"]

LINE_SPACING = 1.4
_ROOMY_WIDTH, _ROOMY_HEIGHT = 1000, 700
_LARGEST_SPRITE = 96 * 96  # a larger box is filled, and only its corners are sprites
_MAX_LAYERS, _MAX_LAYER_PIXELS = 200, 24_000_000  # in all of the cache
_ALIGN_SHARE = {"left": 0, "center": 0.5, "right": 1}  # how much of a text lies left of its anchor
_layers: OrderedDict[Hashable, Surface] = OrderedDict()  # a cache, with the least recently used first
OVERSAMPLING = 4  # a shape with no formula for its edge is drawn this much larger, and scaled down


class Canvas:
    """A surface, with the theme to draw in and the controls that were drawn on it."""

    def __init__(
        self,
        surface: Surface,
        theme: Theme,
        scale: float = 1.0,
        controls: Controls | None = None,
        origin: tuple[int, int] = (0, 0),
    ) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale  # pixels to a point
        self.controls = controls or Controls()
        self._origin = origin  # of a layer, in the window's pixels

    @property
    def bounds(self) -> FRect:
        """The whole canvas."""
        pixels = Rect(self._origin, self.surface.get_size())
        return FRect([value / self.scale for value in pixels])

    @property
    def is_tight(self) -> bool:
        """Whether the window is small, so that margins and panels give way to the board."""
        return self.bounds.width < _ROOMY_WIDTH or self.bounds.height < _ROOMY_HEIGHT

    @property
    def gap(self) -> float:
        """The space between cards."""
        return GAP / 2 if self.is_tight else GAP

    def snap(self, length: float) -> float:
        """A length rounded down to whole pixels, so that squares of it are all alike."""
        return math.floor(length * self.scale + 1e-4) / self.scale

    def pixels(self, rect: FRect) -> Rect:
        """Where a rectangle lies on `surface`."""
        left, top = self._pixel(rect.topleft)
        right, bottom = self._pixel(rect.bottomright)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    # Shapes

    def box(self, rect: FRect, colour: Colour, radius: float = 0, *, outline: float = 0) -> None:
        """A rectangle, filled or with an outline of this thickness inside its edge."""
        area = self.pixels(rect)
        corner = min(round(radius * self.scale), area.width // 2, area.height // 2)
        rim = max(1, round(outline * self.scale)) if outline else 0
        if not (corner or rim):
            self._fill(area, colour)
        elif area.width * area.height <= _LARGEST_SPRITE or 2 * rim >= min(area.size):
            self.surface.blit(rounded_box(area.width, area.height, corner, colour, rim), area)
        else:
            self._large_box(area, colour, corner, rim)

    def disc(self, centre: Point, radius: float, colour: Colour, *, outline: float = 0) -> None:
        """A circle, filled or with an outline inside its edge."""
        side = max(1, round(2 * radius * self.scale))
        sprite = rounded_box(side, side, side / 2, colour, round(outline * self.scale, 1))
        self.surface.blit(sprite, self._pixel(centre, -side / 2))

    def line(self, points: Sequence[Point], colour: Colour, thickness: float) -> None:
        """Straight strokes through the points, with round ends and joints. The colour should be opaque."""
        width = max(1, round(thickness * self.scale))
        cap = rounded_box(width, width, width / 2, colour, 0)
        for start, end in pairwise(self._pixel(point, -width / 2) for point in points):
            across, down = end[0] - start[0], end[1] - start[1]
            left, top = min(start[0], end[0]), min(start[1], end[1])
            if across and down:
                self.surface.blit(stroke(across, down, width, colour), (left, top))
                continue
            if down:
                self._fill(Rect(left, top + width // 2, width, abs(down)), colour)
            else:
                self._fill(Rect(left + width // 2, top, abs(across), width), colour)
            self.surface.fblits([(cap, start), (cap, end)])

    def curve(self, points: Sequence[Point], colour: Colour, thickness: float = 2) -> None:
        """A thin line through many close points, which are not rounded to pixels."""
        if len(points) < 2:
            return
        width = max(1, round(thickness * self.scale))
        exact = [(x * self.scale - self._origin[0], y * self.scale - self._origin[1]) for x, y in points]
        for half_pixels in range(1 - width, width):  # pygame's smooth lines are one pixel wide
            shift = half_pixels / 2
            pygame.draw.aalines(self.surface, colour, False, [(x, y + shift) for x, y in exact])
            pygame.draw.aalines(self.surface, colour, False, [(x + shift, y) for x, y in exact])

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        """A filled polygon."""
        left, top = min(x for x, _ in corners), min(y for _, y in corners)
        shape = tuple((round((x - left) * self.scale, 1), round((y - top) * self.scale, 1)) for x, y in corners)
        self.surface.blit(_polygon(shape, colour), self._pixel((left, top)))

    def image(self, surface: Surface, rect: FRect, *, smooth: bool = True) -> None:
        """A picture stretched over `rect`. One of the size of `pixels(rect)` costs least."""
        area = self.pixels(rect)
        if surface.get_size() != area.size:
            resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
            surface = resize(surface, area.size)
        self.surface.blit(surface, area)

    # Text

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: Align = "left",
        width: float | None = None,
        mono: bool = False,
    ) -> float:
        """One line, with the middle of its capitals level with `at`, cut to `width`. Returns its width."""
        height = round(size * self.scale)
        if width is not None:
            text = shortened(text, math.ceil(width * self.scale), height, bold)
        surface, middle = rendered(text, height, colour, bold, mono)
        shift = surface.get_width() * _ALIGN_SHARE[align]
        self.surface.blit(surface, self._pixel((at[0] - shift / self.scale, at[1] - middle / self.scale)))
        return surface.get_width() / self.scale

    def paragraph(
        self, text: str, rect: FRect, size: float, colour: Colour, *, bold: bool = False, align: Align = "left"
    ) -> float:
        """Text wrapped from the top of `rect`, cut to its height. Returns the height that it took."""
        lines = list(self.wrap(text, rect.width, size, bold=bold))
        spacing = size * LINE_SPACING
        room = max(1, int(rect.height / spacing + 0.01))
        if len(lines) > room:  # the last line takes all the rest, and so ends in an ellipsis
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        x = {"left": rect.left, "center": rect.centerx, "right": rect.right}[align]
        for number, line in enumerate(lines):
            at = x, rect.top + (number + 0.5) * spacing
            self.text(line, at, size, colour, bold=bold, align=align, width=rect.width)
        return len(lines) * spacing

    def wrap(self, text: str, width: float, size: float, *, bold: bool = False) -> tuple[str, ...]:
        """The lines that `paragraph` would make."""
        return wrapped(text, int(width * self.scale), round(size * self.scale), bold)

    def measure(self, text: str, size: float, *, bold: bool = False) -> float:
        """The width of one line."""
        return width_of(text, round(size * self.scale), bold) / self.scale

    def fitting(self, text: str, size: float, width: float, *, bold: bool = False) -> float:
        """The largest size up to `size` at which one line fits, but none too small to read."""
        while size > TINY and self.measure(text, size, bold=bold) > width:
            size -= 1
        return size

    # Regions

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        """Let a block draw only inside `rect`."""
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def layer(self, key: Hashable, rect: FRect, paint: Callable[[Canvas], None], behind: Colour | None = None) -> None:
        """Draw a cached picture: `paint` runs only when `key`, the size or the theme is new.

        `key` must hold all else that the picture depends on. A colour `behind` makes the layer quicker to copy.
        """
        area = self.pixels(rect)
        key = key, area.size, self.scale, self.theme.background, behind
        surface = _layers.pop(key, None)
        if surface is None:
            surface = Surface(area.size, 0 if behind else pygame.SRCALPHA, 32)
            surface.fill(behind or (0, 0, 0, 0))
            origin = area.left + self._origin[0], area.top + self._origin[1]
            paint(Canvas(surface, self.theme, self.scale, origin=origin))
            _trim_layers()
        _layers[key] = surface
        self.surface.blit(surface, area)

    def _pixel(self, point: Point, shift: float = 0) -> tuple[int, int]:
        # Rounding just below a half keeps the squares of a grid from falling on both sides of it.
        x, y = (math.floor(value * self.scale + shift + 0.49) for value in point)
        return x - self._origin[0], y - self._origin[1]

    def _fill(self, area: Rect, colour: Colour) -> None:
        area = area.clip(self.surface.get_clip())
        if len(colour) == 3 or colour[3] == 255:
            self.surface.fill(colour, area)
        else:
            overlay = Surface(area.size, pygame.SRCALPHA)
            overlay.fill(colour)
            self.surface.blit(overlay, area)

    def _large_box(self, area: Rect, colour: Colour, corner: int, rim: int) -> None:
        """Four corners cut from a small box, four bands between them, and the middle."""
        reach = max(corner, rim)
        corners = rounded_box(2 * reach, 2 * reach, corner, colour, rim)
        for column, x in enumerate((area.left, area.right - reach)):
            for row, y in enumerate((area.top, area.bottom - reach)):
                self.surface.blit(corners, (x, y), (column * reach, row * reach, reach, reach))
        inner, band = area.inflate(-2 * reach, -2 * reach), rim or reach
        for y in (area.top, area.bottom - band):
            self._fill(Rect(inner.left, y, inner.width, band), colour)
        for x in (area.left, area.right - band):
            self._fill(Rect(x, inner.top, band, inner.height), colour)
        if not rim:
            self._fill(inner, colour)


def _trim_layers() -> None:
    while len(_layers) > _MAX_LAYERS or sum(old.width * old.height for old in _layers.values()) > _MAX_LAYER_PIXELS:
        _layers.popitem(last=False)


# Sprites: smooth shapes, each drawn once into a cache. Their sizes are pixels.
# A round shape is shaded by each pixel's distance from its edge, which gives exact edges at any size.


@lru_cache(maxsize=768)
def rounded_box(width: int, height: int, radius: float, colour: Colour, outline: float) -> Surface:
    """A rectangle with round corners; a disc if they meet. With an `outline`, only that much of its rim."""
    x, y = _centres(width, height)
    beyond_x = np.abs(x - width / 2) - (width / 2 - radius)
    beyond_y = np.abs(y - height / 2) - (height / 2 - radius)
    outside = np.hypot(np.maximum(beyond_x, 0), np.maximum(beyond_y, 0))
    distance = outside + np.minimum(np.maximum(beyond_x, beyond_y), 0) - radius
    if outline:
        distance = np.abs(distance + outline / 2) - outline / 2
    return _shaded(distance, colour)


@lru_cache(maxsize=512)
def stroke(across: int, down: int, thickness: int, colour: Colour) -> Surface:
    """A line with round ends, which lie `thickness / 2` inside two opposite corners."""
    x, y = _centres(abs(across) + thickness, abs(down) + thickness)
    x, y = x - thickness / 2 + min(across, 0), y - thickness / 2 + min(down, 0)
    along = np.clip((x * across + y * down) / max(across**2 + down**2, 1), 0, 1)
    return _shaded(np.hypot(x - along * across, y - along * down) - thickness / 2, colour)


@lru_cache(maxsize=256)
def _polygon(corners: tuple[tuple[float, float], ...], colour: Colour) -> Surface:
    """A filled polygon whose corners are at 0 or beyond."""
    size = [math.ceil(max(axis)) + 1 for axis in zip(*corners, strict=True)]
    large = Surface([side * OVERSAMPLING for side in size], pygame.SRCALPHA)
    large.fill((*colour[:3], 0))  # or the edge would be blended with black
    pygame.draw.polygon(large, colour, [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in corners])
    return pygame.transform.smoothscale(large, size)


def _centres(width: int, height: int) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """The x and the y of each pixel's centre."""
    return np.arange(width, dtype=np.float32)[:, None] + 0.5, np.arange(height, dtype=np.float32) + 0.5


def _shaded(distance: NDArray[np.floating], colour: Colour) -> Surface:
    """A shape, from each pixel's signed distance to its edge: negative inside."""
    surface = Surface(distance.shape, pygame.SRCALPHA)
    surface.fill(colour[:3])
    opacity = colour[3] if len(colour) > 3 else 255
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(0.5 - distance, 0, 1) * opacity + 0.5
    return surface
