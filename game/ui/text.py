"""Text in the bundled typeface, or in one of the system's for letters that it lacks. Sizes are pixels."""

import re
import warnings
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Surface
from pygame.font import Font

from hintwise.game.ui.theme import Colour

_FONTS = Path(__file__).parent / "fonts"
# pygame knows a font by its family, except on macOS, where it goes by the file's name: "Hiragino Sans GB.ttc".
_FALLBACKS = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "wenquanyimicrohei"),
    *("hiraginosansgb", "pingfang", "stheitilight", "applesdgothicneo"),  # macOS
    *("droidsansfallback", "dejavusans", "segoeui", "notosanshebrew", "notosansarabic", "notosansdevanagari"),
    *("notosansthai", "nirmalaui", "arialunicodems", "freesans", "segoeuisymbol", "notoemoji", "symbola", "unifont"),
    *("arialunicode", "applesymbols"),  # macOS
)
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufe0f]")
_MAX_LINE_LENGTH = 400  # more than any line holds; a surface for a whole novel would exhaust memory
_MAX_TEXT_LENGTH = 4000
_HALF_CAP_HEIGHT = 0.364  # of the bundled typeface, as a share of its size


@lru_cache(maxsize=4096)
def rendered(text: str, size: int, colour: Colour, bold: bool, mono: bool = False) -> tuple[Surface, float]:
    """One line, and how far below its top the middle of its capitals lies."""
    text = _clean(text)
    font = _font_for(text, size, bold, mono)
    surface = font.render(text, True, colour[:3]) if font.size(text)[0] else Surface((0, 0))
    if len(colour) > 3:
        surface.set_alpha(colour[3])
    return surface, font.get_ascent() - _HALF_CAP_HEIGHT * size


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, bold: bool) -> int:
    """The width of one line."""
    text = _clean(text)
    return _font_for(text, size, bold).size(text)[0]


@lru_cache(maxsize=1024)
def shortened(text: str, width: int, size: int, bold: bool) -> str:
    """As much of `text` as fits, with an ellipsis if that is not all."""
    if width_of(text, size, bold) <= width:
        return text
    length = _fitting_length(text, width - width_of("…", size, bold), size, bold)
    return text[:length].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(text: str, width: int, size: int, bold: bool) -> tuple[str, ...]:
    """`text` in lines that fit, broken at spaces where it has them."""
    lines = []
    for paragraph in text[:_MAX_TEXT_LENGTH].split("\n"):
        rest = " ".join(paragraph.split())
        while (fits := max(1, _fitting_length(rest, width, size, bold))) < len(rest):
            space = rest.rfind(" ", 1, fits + 1)
            end = fits if space < 0 else space
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting_length(text: str, width: int, size: int, bold: bool) -> int:
    """The length of the longest prefix that fits."""
    if len(text) <= _MAX_LINE_LENGTH and width_of(text, size, bold) <= width:
        return len(text)
    lengths = range(1, min(len(text), _MAX_LINE_LENGTH) + 1)
    return bisect_right(lengths, width, key=lambda length: width_of(text[:length], size, bold))


def _clean(text: str) -> str:
    return _INVISIBLE.sub(" ", text[:_MAX_LINE_LENGTH])


def _font_for(text: str, size: int, bold: bool, mono: bool = False) -> Font:
    name = "Inter-SemiBold.otf" if bold else "Inter-Regular.otf"
    path = str(_FONTS / ("NotoSansMono-Regular.ttf" if mono else name))
    missing = next((letter for letter in text if not letter.isascii() and not _has_glyph(path, letter)), None)
    if missing:
        path = _system_font_with(missing) or path
    return _font(path, size)


@lru_cache(maxsize=96)
def _font(path: str, size: int) -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return Font(path, max(1, size))


@lru_cache(maxsize=8192)
def _has_glyph(path: str, letter: str) -> bool:
    """Whether a font has a letter. It draws the same box for all that it lacks."""
    font = _font(path, 16)
    missing, drawn = (font.metrics(character)[0] for character in ("\uffff", letter))
    return drawn is not None and drawn != missing


@lru_cache(maxsize=8192)
def _system_font_with(letter: str) -> str | None:
    return next((path for path in _system_fonts() if _has_glyph(path, letter)), None)


@lru_cache(maxsize=1)
def _system_fonts() -> list[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns of each name that the system lacks
        return [path for name in _FALLBACKS if (path := pygame.font.match_font(name))]
