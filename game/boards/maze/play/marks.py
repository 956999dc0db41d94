"""The marks that play draws over a maze: footprints, the plan, a hint, a refusal, and the win."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from hintwise.game.boards.maze.drawing import sprites
from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.drawing.palette import Tint, materials
from hintwise.game.boards.maze.play.trail import Trail
from hintwise.game.requests import Refuse
from hintwise.game.ui.motion import between, ease_out
from hintwise.game.ui.theme import DARK, WIN_SECONDS, Colour, mix, rgb
from hintwise.solvers.answers import Hint, Square, figure
from hintwise.solvers.maze.hints import facts
from hintwise.solvers.maze.items import ITEMS
from hintwise.solvers.maze.rules import MazeRules, Position

_SMALLEST_MARKED = 15  # pixels; a smaller square has its tint alone
_SIGN_CHARACTER = 9  # points of a square's side that each character of a sign needs
_DIAGONALS = 0b1111_0000  # a bit for each diagonal direction: as spokes, they make an X
_PERMANENT_ITEMS = [ord(sign) for sign, item in ITEMS.items() if not item.is_taken]
_SIGNS = {facts.Loop: ("↺", DARK.error), facts.DeadEnd: ("×", DARK.error), facts.Unexplored: ("?", DARK.quiet)}
_WAVE_SECONDS = 0.6 * WIN_SECONDS
_PLAN_COLOUR = rgb(0x3C88E8)  # shows on floor and on ice, in both themes
_PLANNED_MOVES, _NEXT_SQUARES = 500, 8  # how much of a plan is drawn, and how much of that is bold


class SquareMark(NamedTuple):
    """An outline around a square, with a badge in its corner unless that is empty."""

    badge: str = ""
    is_warning: bool = False


FATAL = SquareMark("×", is_warning=True)
_OUT_OF_REACH = SquareMark("!", is_warning=True)


def tint_trail(painter: Painter, trail: Trail, won: float | None) -> None:
    """Tint the squares that were stood on. After a win, green runs back along them from the goal."""
    walked, done = (Tint.WALKED, Tint.WON) if painter.side >= _SMALLEST_MARKED else (Tint.PATH, Tint.SOLUTION)
    painter.tints[trail.headings[painter.window] > 0] = walked
    if won is not None:
        first = int((1 - ease_out(won / _WAVE_SECONDS)) * trail.steps)
        painter.tints[painter.mask(trail.walked[first:])] = done


def draw_footprints(painter: Painter, trail: Trail) -> None:
    """Feet that point the way each square was left. Terrain keeps its number instead, and ice and arrows take none."""
    if painter.side < _SMALLEST_MARKED:
        return
    theme = painter.canvas.theme
    is_plain = painter.layout.costs[painter.window] == 1
    if painter.layout.has_items:
        is_plain &= ~np.isin(painter.signs, _PERMANENT_ITEMS)
    headings = np.where(is_plain, trail.headings[painter.window], 0)
    headings[painter.mask(trail.cells[:1])] = 0
    for colour, chosen in ((theme.player, painter.tints == Tint.WALKED), (theme.done, painter.tints == Tint.WON)):
        ink = mix(materials(theme).floor, colour, 0.45)
        painter.stamp(np.where(chosen, headings, 0), partial(sprites.footprints, side=painter.side, colour=ink))


def draw_plan(painter: Painter, maze: MazeRules, trail: Trail, position: Position, plan: Sequence[Square]) -> None:
    """The way that auto-solve will go: a thin line, which is bold just ahead of the agent."""
    planned = maze.layout.cells(maze.walk(plan[:_PLANNED_MOVES], position)[1:])
    path = np.concatenate((trail.cells[trail.steps :], planned))
    painter.line(path, _PLAN_COLOUR, 0.6)
    painter.line(path[:_NEXT_SQUARES], DARK.player)


def draw_verdicts(painter: Painter, hint: Hint[Square]) -> None:
    """With no items: crosses in the dead ends, and a sign on the first square of each way not taken."""
    if painter.side >= _SMALLEST_MARKED:
        crossed = (painter.tints == Tint.ERROR) & (painter.layout.costs[painter.window] == 1)
        width, colour = max(1, painter.side // 16), painter.canvas.theme.error
        painter.stamp(crossed, lambda _: sprites.spokes(_DIAGONALS, painter.side // 6, width, colour))
    if hint.status == "impossible" and hint.squares:
        painter.outline(hint.squares[0], DARK.error)
    for fork in hint.facts_of(facts.Fork):
        for onto in fork.ways:
            painter.sign(onto, "?", DARK.hint)
    if painter.has_room:
        for way in hint.facts_of(facts.Way):
            _draw_verdict(painter, way)


def _draw_verdict(painter: Painter, way: facts.Way) -> None:
    if not isinstance(way, facts.Detour):
        painter.sign(way.onto, *_SIGNS[type(way)])
    elif not way.extra:
        painter.sign(way.onto, "=", DARK.quiet)
    else:
        price = f"+{figure(way.extra)}"
        fits = len(price) * _SIGN_CHARACTER <= painter.grid.side
        painter.sign(way.onto, price if fits else "+", DARK.error)


def draw_route(painter: Painter, maze: MazeRules, position: Position, moves: Sequence[Square], colour: Colour) -> None:
    """A line along these moves, with an arrow in an outline at its end. The arrow keeps off an item."""
    if not moves:
        return
    route = maze.walk(moves, position)
    before, end = route[-2:]
    ends_on_item = end in maze.items and end not in maze.gone(position) and not maze.item(end).is_slippery
    if len(route) > 2 and painter.has_room:
        painter.line(painter.layout.cells(route[:-1] if ends_on_item else route), colour)
    step = end[0] - before[0], end[1] - before[1]
    painter.outline(end, colour)
    if not ends_on_item:
        painter.pointer(end, step, colour)
    elif len(route) > 2:
        painter.pointer(between(before, end, 0.2), step, colour)
    else:
        painter.pointer(between(before, end, 0.4), step, colour, 0.65)  # clear of the agent


def marks_of(hint: Hint[Square]) -> dict[Square, SquareMark]:
    """With items: the mark for each square that a hint names. A later fact's mark replaces an earlier one."""
    marks = dict.fromkeys(hint.squares, SquareMark())
    for lost in hint.facts_of(facts.OutOfReach):
        marks |= dict.fromkeys((*lost.gems, *lost.goals), _OUT_OF_REACH)
    for aim in hint.facts_of(facts.Aim):
        if aim.purpose is not None and aim.square in marks and aim.purpose in marks:
            marks |= {aim.square: SquareMark("1"), aim.purpose: SquareMark("2")}
    for fact in hint.facts:
        match fact:
            case facts.FatalItem(square) | facts.LosingMove(_, square) | facts.FatalMove(square):
                marks[square] = FATAL
    return marks


def draw_marks(painter: Painter, marks: dict[Square, SquareMark]) -> None:
    """Outline these squares, each with its badge."""
    for square, mark in marks.items():
        colour = DARK.error if mark.is_warning else DARK.hint
        painter.outline(square, colour)
        if mark.badge and painter.has_room:
            painter.badge(square, mark.badge, colour)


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
