"""The marks that play draws over a maze: footprints, a hint, a refusal, and the win."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from hintwise.game.boards.maze.drawing import sprites
from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.drawing.palette import Tint, floor_colour
from hintwise.game.boards.maze.play.trail import Trail
from hintwise.game.requests import Refuse
from hintwise.game.ui.motion import ease_out
from hintwise.game.ui.theme import WIN_SECONDS, mix
from hintwise.solvers.answers import Hint, Square, figure
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Fork, Loop, Unexplored, Way
from hintwise.solvers.maze.layout import ARROWS, ICE

_SMALLEST_MARKED = 15  # pixels; a smaller square has its tint alone
_SIGN_CHARACTER = 9  # points of a square's side that each character of a sign needs
_DIAGONALS = 0b1111_0000  # a bit for each diagonal direction: as spokes, they make an X
_WAVE_SECONDS = 0.6 * WIN_SECONDS


def tint_trail(painter: Painter, trail: Trail, won: float | None) -> None:
    """Tint the squares that were stood on. After a win, green runs back along them from the goal."""
    painter.tints[trail.headings[painter.window] > 0] = Tint.VISITED if painter.has_room else Tint.PATH
    if won is not None:
        first = int((1 - ease_out(won / _WAVE_SECONDS)) * trail.steps)
        painter.tints[painter.mask(trail.walked[first:])] = Tint.WON if painter.has_room else Tint.SOLUTION


def draw_footprints(painter: Painter, trail: Trail) -> None:
    """Feet that point the way each square was left. Terrain keeps its number instead, and ice and arrows take none."""
    if painter.side < _SMALLEST_MARKED:
        return
    theme = painter.canvas.theme
    is_plain = painter.layout.costs[painter.window] == 1
    if painter.layout.has_items:
        is_plain &= ~np.isin(painter.signs, list((ICE + ARROWS).encode()))
    headings = np.where(is_plain, trail.headings[painter.window], 0)
    headings[painter.mask(trail.cells[:1])] = 0
    for colour, chosen in ((theme.player, painter.tints == Tint.VISITED), (theme.done, painter.tints == Tint.WON)):
        ink = mix(floor_colour(theme), colour, 0.75)
        painter.stamp(np.where(chosen, headings, 0), partial(sprites.footprints, side=painter.side, colour=ink))


def draw_hint(painter: Painter, hint: Hint[Square], position: Square) -> None:
    """The way to go, crosses in the dead ends, and a sign at the mouth of each other way."""
    theme = painter.canvas.theme
    if painter.side >= _SMALLEST_MARKED:
        crossed = (painter.tints == Tint.ERROR) & (painter.layout.costs[painter.window] == 1)
        width = max(1, painter.side // 16)
        painter.stamp(crossed, lambda _: sprites.spokes(_DIAGONALS, painter.side // 5, width, theme.error))
    if hint.status == "impossible" and hint.squares:
        painter.outline(hint.squares[0], theme.error)
    for fork in hint.facts_of(Fork):
        for onto in fork.ways:
            painter.sign(onto, "?", theme.hint)
    if not hint.move:
        return
    if painter.has_room:
        for way in hint.facts_of(Way):
            _draw_verdict(painter, way)
    _draw_step(painter, [position, *hint.step])


def _draw_verdict(painter: Painter, way: Way) -> None:
    theme = painter.canvas.theme
    match way:
        case Loop():
            painter.sign(way.onto, "↺", theme.error)
        case DeadEnd():
            painter.sign(way.onto, "×", theme.error)
        case Detour(extra=0):
            painter.sign(way.onto, "=", theme.quiet)
        case Detour():
            price = f"+{figure(way.extra)}"
            fits = len(price) * _SIGN_CHARACTER <= painter.grid.side
            painter.sign(way.onto, price if fits else "+", theme.error)
        case Unexplored():
            painter.sign(way.onto, "?", theme.quiet)


def _draw_step(painter: Painter, squares: Sequence[Square]) -> None:
    """A line along the squares, and an arrow in an outline on the last."""
    colour = painter.canvas.theme.hint
    if len(squares) > 2 and painter.has_room:
        painter.line(painter.layout.cells(squares), colour)
    before, end = squares[-2:]
    painter.outline(end, colour)
    painter.pointer(end, (end[0] - before[0], end[1] - before[1]), colour)


def draw_refusal(painter: Painter, refusal: Refuse, position: Square) -> None:
    """A bar on the wall that was walked into, or a cross on the square that cannot be reached."""
    colour = painter.canvas.theme.error
    for square in refusal.squares:
        down, right = square[0] - position[0], square[1] - position[1]
        if abs(down) + abs(right) == 1:
            row, col = position[0] + down / 2, position[1] + right / 2
            ends = [painter.grid.centre((row + turn * right, col + turn * down)) for turn in (-0.45, 0.45)]
            painter.canvas.line(ends, colour, min(8, max(3, painter.grid.side * 0.16)))
        else:
            painter.cross(square, colour)
