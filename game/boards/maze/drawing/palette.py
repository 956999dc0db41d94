"""The colours of a maze. All but those of gems and keys are derived from the theme."""

from enum import IntEnum
from functools import cache

from hintwise.game.ui.theme import Colour, Theme, mix, rgb

ICY = 10  # the ground number of ice. Any other square's is its cost, and a wall's is 0.
GROUNDS = 11  # a square's index in `shades` is tint * GROUNDS + ground number

ITEM_COLOURS = {"pink": rgb(0xEE5FD2), "red": rgb(0xF2564D), "yellow": rgb(0xF7D633), "blue": rgb(0x4C86FF)}
_FROST = rgb(0x9CDCF5)


class Tint(IntEnum):
    """The colour laid over a square. From PATH on they are solid, for squares too small to hold a mark."""

    NONE = 0
    VISITED = 1
    BACKWARD = 2
    FILLED = 3
    ERROR = 4
    WON = 5
    REVISITED = 6  # and two more, each deeper than the last
    PATH = 9
    SOLUTION = 10
    FRONTIER = 11
    FOG = 12
    RIVAL = 13  # and one more for each further rival


def floor_colour(theme: Theme) -> Colour:
    """The colour of plain floor."""
    return mix(theme.panel, theme.raised, 0.3)


def wall_colour(theme: Theme, *, thin: bool) -> Colour:
    """The colour of walls. A line needs more contrast than a block."""
    if thin:
        return mix(theme.line, theme.quiet, 0.75)
    return mix(theme.line, theme.quiet, 0.45 if theme.name == "dark" else 0.7)


def ice_colour(theme: Theme) -> Colour:
    """The colour of ice: lighter than a wall in either theme, so that the two differ without colour."""
    return mix(floor_colour(theme), _FROST, 0.76)


def fog_colour(theme: Theme) -> Colour:
    """The colour of squares not yet seen."""
    return mix(theme.well, theme.ink, 0.16)


@cache
def shades(theme: Theme, wall: Colour) -> list[Colour]:
    """The colour of each kind of ground under each tint."""
    tints = (  # in the order of Tint, each with its strength
        (theme.player, 0),
        (theme.player, 0.22),
        (theme.done, 0.22),
        (theme.quiet, 0.4),
        (theme.error, 0.22),
        (theme.done, 0.25),
        *((theme.player, share) for share in (0.34, 0.46, 0.58)),
        *((colour, 1) for colour in (theme.player, theme.done, theme.search, fog_colour(theme))),
        *((colour, 0.8) for colour in theme.series[1:]),
    )
    floor, mud = floor_colour(theme), mix(theme.series[3], theme.quiet, 0.3)
    grounds = [wall, floor, *(mix(floor, mud, 0.06 + 0.04 * cost) for cost in range(2, ICY)), ice_colour(theme)]
    return [mix(ground, colour, share) for colour, share in tints for ground in grounds]
