"""An image of the player's own, cut into tiles."""

from __future__ import annotations

import warnings
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Rect, Surface

from hintwise.game.ui.canvas import rounded_box
from hintwise.levels import LevelError

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_LONGEST_SIDE = 1600  # pixels kept
_MAX_PIXELS = 80_000_000
_CACHED_SIZES = 3
_BACKGROUND = 128, 128, 128, 255  # shows through an image's clear parts


class TileImage:
    """One image, and its pieces at the sizes that were asked for last."""

    def __init__(self, image: Surface) -> None:
        self._image = image
        self.pieces = lru_cache(_CACHED_SIZES)(self._cut)

    @classmethod
    def of_file(cls, path: Path) -> TileImage | None:
        """The image in a file, or None if the file is of another kind. Raises LevelError."""
        from PIL import Image, ImageOps  # slow to import, and seldom needed

        try:
            with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as original:
                if original.width * original.height > _MAX_PIXELS:
                    raise Image.DecompressionBombError
                original.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a large JPEG is then read at a smaller size
                upright = _with_8_bits(ImageOps.exif_transpose(original))
                upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        except Image.DecompressionBombError:
            raise LevelError(f"{path.name}: a picture may have up to {_MAX_PIXELS:,} pixels") from None
        except (OSError, ValueError, SyntaxError):  # Pillow raises all three for damaged files
            if path.suffix.lower() not in SUFFIXES:
                return None
            raise LevelError(f"{path.name}: cannot be read as a picture") from None
        solid = Image.alpha_composite(Image.new("RGBA", upright.size, _BACKGROUND), upright.convert("RGBA"))
        return cls(pygame.image.frombytes(solid.tobytes(), solid.size, "RGBA"))

    def _cut(self, rows: int, cols: int, side: int, corner: float) -> list[Surface]:
        """The middle of the image as squares of `side` pixels, row by row, with round corners."""
        side = max(1, side)
        middle = Rect(0, 0, cols * side, rows * side).fit(self._image.get_rect())
        middle.size = max(1, middle.width), max(1, middle.height)
        crop = self._image.subsurface(middle.clamp(self._image.get_rect()))
        whole = pygame.transform.smoothscale(crop, (cols * side, rows * side))
        mask = rounded_box(side, side, round(corner * side), (255, 255, 255), 0)
        pieces = [mask.copy() for _ in range(rows * cols)]
        for square, piece in enumerate(pieces):
            row, col = divmod(square, cols)
            piece.blit(whole, (-col * side, -row * side), special_flags=pygame.BLEND_RGB_MULT)
        return pieces


def _with_8_bits(image: Image) -> Image:
    """Scale down grey of 16 bits or more, which Pillow's `convert` would clip to white."""
    if not image.mode.startswith(("I", "F")):
        return image
    from PIL.Image import fromarray

    grey = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    usual_white = 1 if image.mode == "F" else 2**16 - 1
    white = max(usual_white, grey.max())
    return fromarray((grey.clip(0) / white * 255).round().astype(np.uint8))
