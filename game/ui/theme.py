"""Colours, sizes and durations, by name. Sizes are in points: pixels of a 1280x800 window."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from hintwise.game.ui.layout import clamp

Colour = tuple[int, ...]  # red, green, blue, and perhaps opacity

GAP = 16
RADIUS = 16
BUTTON_RADIUS = 10
BUTTON_HEIGHT = 40

TINY, SMALL, BODY, LARGE, HEADING, TITLE = 12, 14, 16, 18, 22, 44

MOVE_SECONDS = 0.12
REFUSAL_SECONDS = 0.4
WIN_SECONDS = 2.5


def rgb(code: int) -> Colour:
    """A colour from 0xRRGGBB."""
    return code >> 16, code >> 8 & 255, code & 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """A blend of two colours, from all `first` at a share of 0 to all `second` at 1."""
    return tuple(round(a + (b - a) * share) for a, b in zip(first[:3], second[:3], strict=True))


def faded(colour: Colour, opacity: float) -> Colour:
    """A translucent colour: invisible at an opacity of 0, and solid at 1."""
    return *colour[:3], round(255 * clamp(opacity, 0, 1))


@dataclass(frozen=True)
class Theme:
    """The colours of everything. Text colours have a contrast of 4.5:1 on background, panel and raised."""

    name: str
    background: Colour
    glow: Colour  # the backdrop, in the window's middle
    shade: Colour  # and in its corners
    panel: Colour
    well: Colour  # a hollow in a panel: the tray under tiles, a text field
    raised: Colour  # a button on a panel; a chosen row
    line: Colour
    text: Colour
    quiet: Colour
    player: Colour
    hint: Colour  # a hint, and nothing else
    highlight: Colour  # what a hint fills a shape with, under `ink`
    done: Colour  # done, proved
    error: Colour  # dead end, error
    search: Colour  # a search's frontier
    on_colour: Colour  # text on any of the five colours above
    paper: Colour  # a crossword's square
    ink: Colour  # letters on paper, and a crossword's blocks
    series: tuple[Colour, ...]  # one for each line of a chart, or runner in a race

    @property
    def plain(self) -> Colour:
        """A button that lies on the backdrop."""
        return self.raised if self.name == "dark" else self.panel

    def tint(self, colour: Colour, share: float = 0.28) -> Colour:
        """The panel with a little of `colour`: a fill that `text` can still be read on."""
        return mix(self.panel, colour, share)


DARK = Theme(
    name="dark",
    background=rgb(0x14171F),
    glow=rgb(0x14171F),
    shade=rgb(0x14171F),
    panel=rgb(0x1E2330),
    well=rgb(0x10131A),
    raised=rgb(0x2E3548),
    line=rgb(0x323A4F),
    text=rgb(0xECEFF6),
    quiet=rgb(0x9CA6BC),
    player=rgb(0x5AA9FF),
    hint=rgb(0xFFC24B),
    highlight=rgb(0xFFC24B),
    done=rgb(0x4FD1A1),
    error=rgb(0xFF7A7A),
    search=rgb(0xB99AFF),
    on_colour=rgb(0x10131A),
    paper=rgb(0xECEFF6),
    ink=rgb(0x10131A),
    series=(rgb(0x5AA9FF), rgb(0x4FD1A1), rgb(0xB99AFF), rgb(0xFF94C8)),
)

LIGHT = Theme(
    name="light",
    background=rgb(0xF5F3EE),
    glow=rgb(0xF5F3EE),
    shade=rgb(0xF5F3EE),
    panel=rgb(0xFFFFFF),
    well=rgb(0xEEEBE3),
    raised=rgb(0xEEEBE3),
    line=rgb(0xDAD6CC),
    text=rgb(0x1F2430),
    quiet=rgb(0x5D6577),
    player=rgb(0x1767C5),
    hint=rgb(0xAA5000),
    highlight=rgb(0xFFC53D),
    done=rgb(0x0D7453),
    error=rgb(0xBE3131),
    search=rgb(0x7445D6),
    on_colour=rgb(0xFFFFFF),
    paper=rgb(0xFFFFFF),
    ink=rgb(0x1F2430),
    series=(rgb(0x1767C5), rgb(0x0D7453), rgb(0x7445D6), rgb(0xB82A74)),
)


@cache
def lit_by(light: Colour, theme: Theme) -> Theme:
    """A theme whose backdrop and surfaces have the hue of a puzzle's light."""
    if theme.name == "dark":
        unlit = rgb(0x08090C)
        shares = {"shade": 0.05, "background": 0.1, "panel": 0.15, "glow": 0.24, "raised": 0.26, "line": 0.32}
    else:
        unlit = rgb(0xFFFFFF)
        shares = {"shade": 0.22, "background": 0.1, "panel": 0.0, "glow": 0.03, "raised": 0.2, "line": 0.34}
    colours: dict[str, Any] = {role: mix(unlit, light, share) for role, share in shares.items()}
    return replace(theme, **colours)
