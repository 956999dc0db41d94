"""The parts that every scene has: a backdrop, and a top bar with the way back, a title and the menu."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import FRect

from hintwise.game.requests import Go, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_left, cut_right, cut_top
from hintwise.game.ui.theme import GAP, HEADING, LARGE, SMALL
from hintwise.game.ui.widgets import pressable

_BAR_HEIGHT = 44
BUTTONS_WIDTH = 2 * _BAR_HEIGHT + 3 * GAP  # what the bar's two buttons and its gaps take from its words
_BUTTON_RADIUS = 12
_GLOW_SAMPLES = 64  # along each side of a small picture, which is stretched over the window


def draw_backdrop(canvas: Canvas) -> None:
    """Fill the window with the theme's glow in the middle, fading to its shade in the corners."""

    def paint(layer: Canvas) -> None:
        across = np.linspace(-1, 1, _GLOW_SAMPLES)
        from_middle = np.hypot(across[:, None], across)[..., None] / np.sqrt(2)
        glow, shade = np.array(layer.theme.glow), np.array(layer.theme.shade)
        pixels = glow + (shade - glow) * from_middle
        layer.image(pygame.surfarray.make_surface(pixels.round().astype(np.uint8)), layer.bounds)

    canvas.layer("backdrop", canvas.bounds, paint, canvas.theme.background)


def cut_title_row(canvas: Canvas, area: FRect) -> tuple[FRect, FRect]:
    """The row for a scene's title bar, and the room under it."""
    margin = 8 if canvas.is_tight else 12
    return cut_top(cut_top(area, margin)[1], _BAR_HEIGHT, margin)


def title_bar(
    canvas: Canvas, rect: FRect, title: str, subtitle: str, back: Callable[[], Request | None], spare: float = 0
) -> FRect:
    """A back button, a title over a subtitle, and the menu's button. Returns `spare` points of room before that."""
    theme = canvas.theme
    square, rest = cut_left(rect, rect.height, GAP)
    menu, rest = cut_right(rest, rect.height, GAP)
    room, words = cut_right(rest, spare, GAP)
    pressable(canvas, square, "back", back, theme.plain, _BUTTON_RADIUS)
    x, y = square.center
    canvas.line([(x + 4, y - 8), (x - 4, y), (x + 4, y + 8)], theme.text, 3)
    size: float = LARGE if canvas.is_tight else HEADING - 2
    canvas.text(title, (words.left, y - 9 if subtitle else y), size, theme.text, bold=True, width=words.width)
    size = canvas.fitting(subtitle, SMALL, words.width)
    canvas.text(subtitle, (words.left, y + 14), size, theme.quiet, width=words.width)
    menu_button(canvas, menu)
    return room


def menu_button(canvas: Canvas, rect: FRect) -> None:
    """Three dots, which open the menu."""
    pressable(canvas, rect, "menu", lambda: Go.MENU, canvas.theme.plain, _BUTTON_RADIUS)
    for shift in (-8, 0, 8):
        canvas.disc((rect.centerx + shift, rect.centery), 2.5, canvas.theme.text)
