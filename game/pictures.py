"""Boards as pictures and animations, drawn by the game's own boards with no window. A notebook shows them."""

import io
import os
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from typing import Generic

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import FRect

from hintwise.game.boards.board import Motion, View
from hintwise.game.boards.registry import board_for, check_playable, search_view_for
from hintwise.game.session.history import History
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom, inset
from hintwise.game.ui.motion import ease_out
from hintwise.game.ui.theme import DARK, LIGHT, SMALL
from hintwise.levels.level import Level
from hintwise.solvers.answers import Move, figure, plural
from hintwise.solvers.puzzle import Position
from hintwise.solvers.search.recording.record import Record

__all__ = ["picture"]

_HEIGHT = 480  # in points; a picture of other pixels is scaled
_MAX_FRAMES = 200
_FRAME_MILLISECONDS = 50
_LAST_FRAME_MILLISECONDS = 2000
_UNCHANGED = 127  # the palette's transparent index. Those below it are colours
_GRAPHIC_CONTROL = b"!\xf9\x04\x05"  # GIF89a, section 23: a frame that stays, then its delay and transparent index


def picture(
    level: Level[Position, Move], moves: Sequence[Move] = (), *, pixels: int = _HEIGHT, light: bool = False
) -> Image.Image:
    """The board after the level's own moves and then `moves`, as a Pillow image of this height."""
    return next(LevelPainter(level, pixels, light=light).solution(moves, animated=False))


class LevelPainter(Generic[Position, Move]):
    """Draws one level."""

    def __init__(self, level: Level[Position, Move], pixels: int, *, light: bool) -> None:
        check_playable(level)
        self._level = level
        self._board = board_for(level)
        width = _HEIGHT * max(1, min(2, level.size[1] / level.size[0]))
        surface = pygame.Surface((round(width * pixels / _HEIGHT), pixels), depth=32, masks=(0xFF0000, 0xFF00, 0xFF, 0))
        self._canvas = Canvas(surface, LIGHT if light else DARK, pixels / _HEIGHT)

    def solution(self, moves: Sequence[Move], *, animated: bool) -> Iterator[Image.Image]:
        """The moves being played, or only where they end. A long solution skips moves between frames."""
        history = History(self._level)
        self._level.rules.after(moves, history.state.position)  # raises IllegalMove
        history.set_moves_ahead(tuple(moves))
        stops = _stops(len(moves), animated)
        frames_per_stop = max(1, min(4, _MAX_FRAMES // len(stops)))
        for stop in stops:
            history.seek(len(self._level.moves) + stop)
            state = history.state
            view = View(state.position, state.moves, picture=True)
            caption = f"move {figure(stop)} of {figure(len(moves))}" if animated else ""
            if animated and stop and state.latest:
                for frame in range(1, frames_per_stop):
                    motion = Motion(state.latest.before, state.latest.moves, False, ease_out(frame / frames_per_stop))
                    yield self._draw(replace(view, motion=motion), caption)
            yield self._draw(view, caption)

    def search(self, record: Record, *, animated: bool) -> Iterator[Image.Image]:
        """The search step by step, or only its end."""
        level, solution = self._level, record.solution
        view = View(level.rules.after(level.moves), level.moves, picture=True)
        name = ", ".join(filter(None, (solution.algorithm, solution.heuristic)))
        search_view = search_view_for(level)
        for stop in _stops(len(record), animated):
            frame = record.frame(stop)
            caption = f"{name} · {plural(stop, 'node')}"
            if frame.is_last:
                caption += f" · {solution.status}"
            elif stop == len(record):
                caption += " · record cut"
            search_view.draw(self._canvas, self._clear(caption), view, frame)
            yield _image(self._canvas)

    def _draw(self, view: View[Position, Move], caption: str) -> Image.Image:
        self._board.draw(self._canvas, self._clear(caption), view)
        return _image(self._canvas)

    def _clear(self, caption: str) -> FRect:
        """Begin a frame, and give the room for the board."""
        canvas = self._canvas
        canvas.surface.fill(canvas.theme.panel)
        area = inset(canvas.bounds, 16)
        if not caption:
            return area
        line, area = cut_bottom(area, 16, 8)
        canvas.text(caption, line.center, SMALL, canvas.theme.quiet, align="center", width=line.width)
        return area


def encode_picture(frames: Iterable[Image.Image], suffix: str) -> bytes:
    """A GIF of the frames, or a PNG of the only one, as the extension says."""
    if suffix.lower() == ".gif":
        return _gif(frames)
    data = io.BytesIO()
    next(iter(frames)).save(data, "PNG")
    return data.getvalue()


def _gif(frames: Iterable[Image.Image]) -> bytes:
    """An animation that loops. Pillow's own writer would keep every frame whole, and find a palette for all of each."""
    patches, before = [], None
    for frame in frames:
        pixels = np.frombuffer(frame.tobytes("raw", "RGBX"), "<u4").reshape(frame.height, frame.width)
        patches.append(_patch(pixels, np.ones(pixels.shape, bool) if before is None else pixels != before))
        before = pixels
    header, _ = GifImagePlugin.getheader(Image.new("P", frame.size), info={"loop": 0})
    # A short animation is slowed down, so that it lasts a few seconds.
    pace = max(_FRAME_MILLISECONDS, min(400, 4000 // len(patches)))
    durations = [pace] * (len(patches) - 1) + [_LAST_FRAME_MILLISECONDS]
    controls = (_GRAPHIC_CONTROL + struct.pack("<HBx", duration // 10, _UNCHANGED) for duration in durations)
    return b"".join([*header, *map(bytes.__add__, controls, patches), b";"])


def _patch(pixels: NDArray[np.uint32], changed: NDArray[np.bool_]) -> bytes:
    """The box round a frame's changed pixels, as a GIF's image with a palette for just those."""
    changed[0, 0] |= not changed.any()  # an image cannot be empty
    left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    pixels, changed = pixels[top:bottom, left:right], changed[top:bottom, left:right]
    colours = pixels[changed] & 0xFFFFFF
    sample = np.concatenate([np.unique(colours), pixels.flat[::256] & 0xFFFFFF])  # the common colours more often
    reduced = Image.frombytes("RGB", (len(sample), 1), sample.tobytes(), "raw", "RGBX").quantize(_UNCHANGED)
    index_of = np.empty(2**24, np.uint8)
    index_of[sample] = np.asarray(reduced)[0]
    indices = np.full(changed.shape, _UNCHANGED, np.uint8)
    indices[changed] = index_of[colours]
    patch = Image.fromarray(indices)
    patch.putpalette(bytes(reduced.getpalette() or ()).ljust(3 * (_UNCHANGED + 1), b"\0"))
    return b"".join(GifImagePlugin.getdata(patch, (left, top), include_color_table=True))


def _stops(steps: int, animated: bool) -> list[int]:
    """The steps that get a frame: all of them, or as many as an animation holds, or the last."""
    if not animated:
        return [steps]
    return sorted({round(steps * frame / _MAX_FRAMES) for frame in range(_MAX_FRAMES + 1)})


def _image(canvas: Canvas) -> Image.Image:
    return Image.frombytes("RGB", canvas.surface.size, canvas.surface.get_view("0"), "raw", "BGRX")
