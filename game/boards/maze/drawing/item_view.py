"""A maze's items on the screen: those that lie on its squares, those in hand, and the burst as one is taken."""

import math

import numpy as np
from pygame import FRect

from hintwise.game.boards.maze.drawing import item_sprites
from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.drawing.palette import ITEM_COLOURS, Tint
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Point, centred, columns, cut_top
from hintwise.game.ui.motion import ease_out
from hintwise.game.ui.theme import BODY, faded
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import DOORS, GEM, ICE, ITEMS, Item
from hintwise.solvers.maze.rules import MazeRules, Position

_SPRITES = {ord(sign): item for sign, item in ITEMS.items() if item is not ICE}
_DOORS = {ord(door.sign): door for door in DOORS}
_SLOT_WIDTH, _SLOT_HEIGHT, _SLOT_GAP = 112, 40, 8
_SMALLEST_SIDE_BESIDE_SLOTS = 16  # a maze of smaller squares is zoomed, and takes all the width
_SMALLEST_WITH_SLOTS = 280  # points of height; a thumbnail has less
_BURST_SECONDS = 0.5
_SPARKS = 8


def draw_items(painter: Painter, maze: MazeRules, position: Position) -> None:
    """The items that are not gone and not in fog, and the frames of opened doors. Ice is part of the ground."""
    if not maze.has_items:
        return
    theme, side = painter.canvas.theme, painter.side
    is_gone = painter.mask(maze.layout.cells(list(position.gone)))
    signs = np.where(painter.tints != Tint.FOG, painter.signs, 0)
    lying = np.where(is_gone, 0, signs)
    if painter.has_room:
        doorways = np.where(is_gone & np.isin(signs, list(_DOORS)), signs, 0)
        painter.stamp(doorways, lambda code: item_sprites.doorway(_DOORS[code], side, theme))
        sprites = np.where(np.isin(lying, list(_SPRITES)), lying, 0)
        painter.stamp(sprites, lambda code: item_sprites.picture(_SPRITES[code], side, theme))
        return
    for square in (*maze.gems, *maze.keys_and_doors):
        row, col = square[0] - painter.rows.start, square[1] - painter.cols.start
        if 0 <= row < lying.shape[0] and 0 <= col < lying.shape[1] and lying[row, col]:
            colour = ITEM_COLOURS[maze.items[square].colour]
            painter.canvas.disc(painter.grid.centre(square), max(1.5, 0.4 * painter.grid.side), colour)


def draw_icon(canvas: Canvas, item: Item, centre: Point, side: float, opacity: float = 1) -> None:
    """An item anywhere on the screen."""
    rect = FRect(0, 0, side, side).move_to(center=centre)
    sprite = item_sprites.picture(item, max(1, round(side * canvas.scale)), canvas.theme)
    if opacity < 1:
        sprite = sprite.copy()
        sprite.set_alpha(round(255 * opacity))
    canvas.image(sprite, rect)


def draw_inventory(canvas: Canvas, area: FRect, maze: MazeRules, position: Position) -> FRect:
    """Beside the maze or above it, a slot for the gems and for each colour of key. Returns the room that is left."""
    slots: list[tuple[Item, str, bool]] = []  # an item, its count in words, and whether any is in hand
    if maze.gems:
        collected = len(maze.gems) - len(maze.gems_left(position))
        slots.append((GEM, f"{collected} of {len(maze.gems)}", True))
    colours = {maze.items[square].colour for square in maze.keys_and_doors}
    slots += [(key, str(count), count > 0) for key, count in maze.keys_held(position).items() if key.colour in colours]
    if not slots or area.height < _SMALLEST_WITH_SLOTS:
        return area
    theme = canvas.theme
    side = area.height / maze.layout.rows
    rest, pitch = centred(area, side * maze.layout.cols, area.height), _SLOT_WIDTH + _SLOT_GAP
    if rest.left - pitch >= area.left and side >= _SMALLEST_SIDE_BESIDE_SLOTS:
        first = FRect(rest.left - pitch, area.top, _SLOT_WIDTH, _SLOT_HEIGHT)
        places = [first.move(0, index * (_SLOT_HEIGHT + _SLOT_GAP)) for index in range(len(slots))]
    else:
        row, rest = cut_top(area, _SLOT_HEIGHT - _SLOT_GAP, _SLOT_GAP)
        places = columns(centred(row, min(row.width, pitch * len(slots)), row.height), len(slots), _SLOT_GAP)
    for (item, count, is_lit), slot in zip(slots, places, strict=True):
        canvas.box(slot, theme.raised, slot.height / 2)
        if is_lit and item is not GEM:
            canvas.box(slot, ITEM_COLOURS[item.colour], slot.height / 2, outline=2)
        draw_icon(canvas, item, (slot.left + 22, slot.centery), slot.height - 2, 1 if is_lit else 0.5)
        middle = (slot.left + _SLOT_HEIGHT + slot.right - 4) / 2, slot.centery
        size = canvas.fitting(count, BODY, slot.width - _SLOT_HEIGHT - 8, bold=True)
        canvas.text(count, middle, size, theme.text if is_lit else theme.quiet, bold=True, align="center")
    return rest


class Bursts:
    """The items that were taken or opened a moment ago. In a ring of sparks, a door swings and others rise."""

    def __init__(self) -> None:
        self._gone: frozenset[Square] | None = None  # as last seen
        self.ages: dict[Square, float] = {}

    def update(self, seconds: float, gone: frozenset[Square], calm: bool) -> bool:
        """Let time pass, and say whether the picture changed."""
        was_bursting = bool(self.ages)
        older = {square: age + seconds for square, age in self.ages.items()}
        self.ages = {square: age for square, age in older.items() if square in gone and age < _BURST_SECONDS}
        if self._gone is not None and not calm:
            self.ages |= dict.fromkeys(gone - self._gone, 0.0)
        self._gone = gone
        return was_bursting or bool(self.ages)

    def draw(self, painter: Painter, maze: MazeRules) -> None:
        """Draw each burst as far as it has come."""
        canvas, side = painter.canvas, painter.grid.side
        for square, age in self.ages.items():
            item, (x, y) = maze.items[square], painter.grid.centre(square)
            progress, opacity = ease_out(age / _BURST_SECONDS), 1 - (age / _BURST_SECONDS) ** 2
            reach, colour = side * (0.35 + 0.45 * progress), faded(ITEM_COLOURS[item.colour], opacity)
            for spark in range(_SPARKS):
                angle = math.tau * (spark + 0.5) / _SPARKS
                canvas.disc((x + reach * math.cos(angle), y + reach * math.sin(angle)), side * 0.06 * opacity, colour)
            if item.can_block:
                leaf = painter.grid.rect(square).move_to(width=side * (1 - age / _BURST_SECONDS))
                canvas.image(item_sprites.picture(item, max(1, painter.side), canvas.theme), leaf)
            else:
                draw_icon(canvas, item, (x, y - 0.8 * side * progress), side, opacity)
