"""The colours of a maze. Its materials have their own in each theme, and marks take the theme's."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from hintwise.game.ui.theme import DARK, Colour, Theme, mix, rgb

ICY = 10  # the ground number of ice. Any other square's is its cost, and a wall's is 0.
GROUNDS = 11  # a square's index in `shades` is tint * GROUNDS + ground number

ITEM_COLOURS = {"pink": rgb(0xEE5FD2), "red": rgb(0xF2564D), "yellow": rgb(0xF7D633), "blue": rgb(0x4C86FF)}


class Tint(IntEnum):
    """The colour laid over a square. From PATH to FOG they are solid, for squares too small to hold a mark."""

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
    WALKED = 13
    RIVAL = 14  # and one more for each further rival


class Materials(NamedTuple):
    """What a maze is made of. Floor, wall and ice differ in lightness, so that they need no colour."""

    floor: Colour
    wall: Colour
    ice: Colour
    mud: Colour
    fog: Colour


_BY_NIGHT = Materials(*map(rgb, (0x283C58, 0x6A83A8, 0x9BD6EA, 0x7A4E26, 0x0B111C)))
_BY_DAY = Materials(*map(rgb, (0xF4EBD7, 0x8497B5, 0xB5E4F6, 0xC48F4E, 0xB4BECF)))


def materials(theme: Theme) -> Materials:
    """The materials in this theme."""
    return _BY_NIGHT if theme.name == "dark" else _BY_DAY


@cache
def shades(theme: Theme, wall: Colour) -> list[Colour]:
    """The colour of each kind of ground under each tint."""
    floor, _, ice, mud, fog = materials(theme)
    tints = (  # in the order of Tint, each with its strength
        (theme.player, 0),
        (DARK.player, 0.34),
        (theme.done, 0.22),
        (theme.quiet, 0.4),
        (theme.error, 0.22),
        (theme.done, 0.2),
        *((theme.player, share) for share in (0.42, 0.54, 0.66)),
        *((colour, 1) for colour in (theme.player, theme.done, theme.search, fog)),
        (theme.player, 0.08),
        *((colour, 0.8) for colour in theme.series[1:]),
    )
    grounds = [wall, floor, *(mix(floor, mud, 0.2 + 0.085 * cost) for cost in range(2, ICY)), ice]
    return [mix(ground, colour, share) for colour, share in tints for ground in grounds]
