"""A hint's marks on a tray of tiles."""

from collections.abc import Sequence
from itertools import pairwise

from hintwise.game.boards.sliding.tray import GOLD, INK, Tray
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Place, Point
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import DARK, Colour
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.sliding.facts import BlankRoute, FinishedTiles, PairAim, TileRoute
from hintwise.solvers.sliding.rules import BLANK

_DOTS = 0.34, 0.42, 0.5  # how far from one square's centre to the next, clear of both numbers
_LANE = 0.26  # of a side: routes that share an edge keep this far apart


def draw_hint(canvas: Canvas, tray: Tray, hint: Hint[int], where: Sequence[Place]) -> None:
    """Mark a hint on tiles that are drawn already. `where` has the place of each tile."""
    if hint.places:
        _draw_aim(canvas, tray, hint, where)
        _draw_routes(canvas, tray, hint, where)
    else:
        _draw_best_move(canvas, tray, hint, where)


def _draw_best_move(canvas: Canvas, tray: Tray, hint: Hint[int], where: Sequence[Place]) -> None:
    """Light the tile and point from it into the blank. The tiles that the reason names get a dot."""
    if hint.move is None:
        for square in hint.squares:
            tray.outline(canvas, square, DARK.error)
        return
    side = tray.grid.side
    for square in hint.squares:
        tray.outline(canvas, square, GOLD, weight=0.4)
        face = tray.face(canvas, square)
        canvas.disc((face.left + side / 7, face.bottom - side / 5), max(2.5, side / 20), INK)
    tray.draw_lit_tile(canvas, hint.move, where[hint.move])
    tile, blank = tray.grid.centre(where[hint.move]), tray.grid.centre(where[BLANK])
    has_left_the_blank = max(abs(blank[0] - tile[0]), abs(blank[1] - tile[1])) > 0.9 * side
    if has_left_the_blank:
        _draw_arrowhead(canvas, tile, blank, 0.58, max(6, side / 8), GOLD)


def _draw_aim(canvas: Canvas, tray: Tray, hint: Hint[int], where: Sequence[Place]) -> None:
    """Dim the finished tiles, light those that matter, and put a ghost where each is to end.

    These marks follow the tiles, so they stay right while the step is being played.
    """
    for finished in hint.facts_of(FinishedTiles):
        for tile in finished.tiles:
            tray.dim(canvas, where[tile])
    for pair in hint.facts_of(PairAim):
        tray.outline(canvas, where[pair.second], GOLD, weight=0.6)
    for tile, _, _ in hint.places:
        tray.draw_lit_tile(canvas, tile, where[tile])
    for tile, row, col in hint.places:
        if where[tile] != (row, col):
            tray.draw_ghost(canvas, tile, (row, col))


def _draw_routes(canvas: Canvas, tray: Tray, hint: Hint[int], where: Sequence[Place]) -> None:
    """The blank's way as dotted arrows, and each tile's as solid arrowheads."""
    side = tray.grid.side

    def steps_of(routes: Sequence[BlankRoute | TileRoute]) -> list[tuple[Square, Square]]:
        return [step for route in routes for step in pairwise(map(tray.shape.row_col, route.squares))]

    def colour_on(square: Square) -> Colour:
        return DARK.text if tray.picture or square == where[BLANK] else INK

    tile_steps, blank_steps = steps_of(hint.facts_of(TileRoute)), steps_of(hint.facts_of(BlankRoute))
    for step in tile_steps:
        start, end = map(tray.grid.centre, step)
        size = max(4, side / 9)
        _draw_arrowhead(canvas, start, end, 0.44 - 0.14 * size / side, 1.35 * size, INK)  # its outline
        _draw_arrowhead(canvas, start, end, 0.44, size, GOLD)
    for source, target in blank_steps:
        start, end = tray.grid.centre(source), tray.grid.centre(target)
        if (source, target) in tile_steps or (target, source) in tile_steps + blank_steps:
            start, end = _to_the_right(start, end, _LANE)
        for share in _DOTS:
            is_on_tile = share < 0.5  # and not in the gap between two
            canvas.disc(between(start, end, share), max(1, side / 48), colour_on(source) if is_on_tile else DARK.text)
        _draw_arrowhead(canvas, start, end, 0.56, max(3, side / 14), colour_on(target))


def _to_the_right(start: Point, end: Point, share: float) -> tuple[Point, Point]:
    """A step, moved to its own right by a share of its length."""
    x, y = share * (start[1] - end[1]), share * (end[0] - start[0])
    return (start[0] + x, start[1] + y), (end[0] + x, end[1] + y)


def _draw_arrowhead(canvas: Canvas, start: Point, end: Point, share: float, size: float, colour: Colour) -> None:
    """An arrowhead that points from `start` to `end`, with its base a share of the way along."""
    distance = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    across, down = (end[0] - start[0]) / distance, (end[1] - start[1]) / distance
    x, y = between(start, end, share)
    base = [(x - down * size, y - across * size), (x + down * size, y + across * size)]
    tip = x + across * size * 1.3, y + down * size * 1.3
    canvas.polygon([*base, tip], colour)
