"""A picture's pixels, sorted into dark, light and the coloured spots that mark the ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from hintwise.solvers.maze.layout import Bytes, Mask

if TYPE_CHECKING:
    from PIL.Image import Image

Pixel = tuple[int, int]  # row, column

_MIN_COLOUR_LEAD = 80  # by how much one channel must lead both others for a pixel to be red, green or blue
_MIN_TINT = 20  # for it to be tinted, as by coloured ink
_MIN_TRACE = 8  # and for it to show what compression left of a small mark
_MIN_INK_SHARE = 0.7  # of a tone's pixels, that a colour must tint to be its ink
_MIN_CONTRAST = 20  # between the mean greys of the dark and the light pixels
_MIN_SEPARATION = 0.85  # the share of the variance in grey that two tones explain, in a drawing


class Pixels(Struct, frozen=True):
    """What a picture shows. A pixel of a mark is neither dark nor light."""

    grey: Bytes
    dark: Mask
    light: Mask
    solution: Mask  # a red or green line that was drawn in
    tinted: Mask  # with any trace of the colour of a mark
    start: Pixel | None
    goal: Pixel | None
    is_drawing: bool  # it has two clear tones, as a photograph has not


def sort_pixels(picture: Image) -> Pixels:
    """Find the two tones and the marks: green for the start, red for the goal, and blue for either."""
    grey = np.asarray(picture.convert("L"))
    first_threshold, _ = _otsu_threshold(grey.ravel())
    is_dark, leads = grey <= first_threshold, _colour_leads(picture)
    red, green, blue = ((lead > _MIN_COLOUR_LEAD) & (not _is_ink(lead > _MIN_TINT, is_dark)) for lead in leads)
    tinted, solution = np.zeros_like(is_dark), np.zeros_like(is_dark)
    for colour, trace in ((red, leads[0] > _MIN_TRACE), (green, leads[1] > _MIN_TRACE)):
        if not _is_ink(trace, is_dark):
            tinted |= trace
        if not _is_spot(colour):
            solution |= colour
    if not _is_spot(blue):
        blue[:] = False  # a long red or green line is a solution that was drawn in, but blue may be water
    is_mark = red | green | blue
    threshold, separation = _otsu_threshold(grey[~is_mark])
    dark, light = (grey <= threshold) & ~is_mark, (grey > threshold) & ~is_mark
    goal, start, either = (_middle(colour) if _is_spot(colour) else None for colour in (red, green, blue))
    if start is None:
        start = either
    elif goal is None:
        goal = either
    return Pixels(grey, dark, light, solution, tinted, start, goal, separation >= _MIN_SEPARATION)


def _colour_leads(picture: Image) -> list[Bytes]:
    """By how much red leads both other channels in each pixel, and the same for green and blue."""
    from PIL.ImageChops import lighter, subtract

    red, green, blue = picture.split()
    leads = (
        subtract(red, lighter(green, blue)),
        subtract(green, lighter(red, blue)),
        subtract(blue, lighter(red, green)),
    )
    return [np.asarray(lead) for lead in leads]


def _is_ink(colour: Mask, is_dark: Mask) -> bool:
    """Whether a colour is that of the walls or of the floor, and so marks nothing."""
    return any(
        np.count_nonzero(colour & tone) > max(_MIN_INK_SHARE * np.count_nonzero(tone), sum(colour.shape))
        for tone in (is_dark, ~is_dark)
    )


def _is_spot(colour: Mask) -> bool:
    """Whether a colour is there, and keeps to a small part of the picture."""
    rows, cols = np.count_nonzero(colour.any(axis=1)), np.count_nonzero(colour.any(axis=0))
    return bool(0 < rows + cols <= sum(colour.shape) / 2)


def _middle(spot: Mask) -> Pixel:
    """A pixel in the middle of a spot. If the colour has several spots, it is on one of them."""
    pixels = np.argwhere(spot)
    distances = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    row, col = pixels[distances.argmin()].tolist()
    return row, col


def _otsu_threshold(greys: Bytes) -> tuple[int, float]:
    """The lightest grey that counts as dark, by Otsu's method, and the share of the variance that this explains."""
    from PIL import Image

    shares = np.array(Image.fromarray(greys[None]).histogram()) / max(1, greys.size)
    levels = np.arange(256)
    mean = shares @ levels
    dark_share, dark_sum = shares.cumsum(), (shares * levels).cumsum()
    balance = dark_share * (1 - dark_share)
    contrast = np.divide(mean * dark_share - dark_sum, balance, out=np.zeros(256), where=balance > 1e-9)
    between = balance * contrast**2
    best = int(between.argmax())
    if contrast[best] < _MIN_CONTRAST:  # it is all one tone
        return 127, 1
    return best, float(between[best] / (shares @ (levels - mean) ** 2))
