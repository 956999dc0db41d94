"""Points and rectangles, and dividing a rectangle into parts."""

from typing import TypeVar

from pygame import FRect

Point = tuple[float, float]  # x and y
Place = tuple[float, float]  # a row and a column, which may lie between squares

Number = TypeVar("Number", int, float)


def clamp(value: Number, least: Number, most: Number) -> Number:
    """`value`, kept between two limits. If they cross, `least` wins."""
    return max(least, min(value, most))


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    """`rect` with a margin taken off each side."""
    down = across if down is None else down
    return rect.inflate(-min(2 * across, rect.width), -min(2 * down, rect.height))


def cut_top(rect: FRect, height: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip off the top, and the rest."""
    rest = FRect(rect.left, rect.top + height + gap, rect.width, max(0, rect.height - height - gap))
    return FRect(rect.left, rect.top, rect.width, height), rest


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip off the bottom, and the rest."""
    rest = FRect(rect.left, rect.top, rect.width, max(0, rect.height - height - gap))
    return FRect(rect.left, rect.bottom - height, rect.width, height), rest


def cut_left(rect: FRect, width: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip off the left, and the rest."""
    rest = FRect(rect.left + width + gap, rect.top, max(0, rect.width - width - gap), rect.height)
    return FRect(rect.left, rect.top, width, rect.height), rest


def cut_right(rect: FRect, width: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip off the right, and the rest."""
    rest = FRect(rect.left, rect.top, max(0, rect.width - width - gap), rect.height)
    return FRect(rect.right - width, rect.top, width, rect.height), rest


def columns(rect: FRect, count: int, gap: float = 0) -> list[FRect]:
    """Equal parts, side by side."""
    width = max(0, (rect.width - gap * (count - 1)) / max(count, 1))
    return [FRect(rect.left + index * (width + gap), rect.top, width, rect.height) for index in range(count)]


def rows(rect: FRect, count: int, gap: float = 0) -> list[FRect]:
    """Equal parts, one above another."""
    height = max(0, (rect.height - gap * (count - 1)) / max(count, 1))
    return [FRect(rect.left, rect.top + index * (height + gap), rect.width, height) for index in range(count)]


def centred(rect: FRect, width: float, height: float) -> FRect:
    """A rectangle of this size in the middle of `rect`."""
    return FRect(rect.centerx - width / 2, rect.centery - height / 2, width, height)
