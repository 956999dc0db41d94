"""What a board draws, as an array of pixels."""

import pygame
from pygame import FRect, Surface

from hintwise.game.boards.registry import search_view_for
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import DARK


def picture(board, view, size=(300, 200), frame=None, pointer=None):
    canvas = Canvas(Surface(size), DARK)
    canvas.controls.pointer = pointer
    if frame:
        search_view_for(board.level).draw(canvas, FRect((0, 0), size), view, frame)
    else:
        board.draw(canvas, FRect((0, 0), size), view)
    return pygame.surfarray.array3d(canvas.surface)
