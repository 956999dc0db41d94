"""The picture that a maze was read from, and where each square lies in it."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import MAX_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]  # x and y, in the picture's pixels
Lines = NDArray[np.intp]  # the first pixel of each row (or column) of squares, and then the end of the last

_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",  # with the length of its header, or a word list could begin so
}
_PATH_COLOUR = (230, 40, 60)


class Tracing(Struct, frozen=True, eq=False):
    """A picture file, and the lines that cut it into a maze's squares."""

    data: bytes
    rows: Lines
    cols: Lines

    def picture(self) -> Image:
        """The whole picture, in RGB."""
        return open_picture(self.data)

    @property
    def passage_width(self) -> int:
        """The pixels across a wide square."""
        return int(min(np.diff(self.rows).max(), np.diff(self.cols).max()))

    def centre(self, square: Square) -> Point:
        """The middle of a square."""
        row, col = square
        return float(self.cols[col : col + 2].mean()), float(self.rows[row : row + 2].mean())

    def square_at(self, point: Point) -> Square:
        """The square at a point, or the nearest if the point is outside the maze."""
        x, y = point
        return int(np.searchsorted(self.rows[1:-1], y, "right")), int(np.searchsorted(self.cols[1:-1], x, "right"))

    def with_path(self, path: Sequence[Square]) -> Image:
        """The picture with a line through these squares."""
        from PIL import ImageDraw

        picture = self.picture()
        pixels = [(int(x), int(y)) for x, y in map(self.centre, path)]
        ImageDraw.Draw(picture).line(pixels, _PATH_COLOUR, max(1, self.passage_width // 3), joint="curve")
        return picture


def format_name(data: bytes) -> str | None:
    """The kind of picture that a file's first bytes show, if any."""
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), None)


def open_picture(data: bytes) -> Image:
    """The picture in RGB, upright and on white paper. Raises LevelError."""
    from PIL import Image, ImageOps

    too_large = LevelError(f"is past the limit of {MAX_SIDE} pixels a side")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=list(_SIGNATURES)) as image:
            if max(image.size) <= MAX_SIDE:
                ImageOps.exif_transpose(image, in_place=True)
                return _on_paper(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise LevelError(f"is a damaged {format_name(data)}") from None
    raise too_large


def _on_paper(image: Image) -> Image:
    from PIL import Image

    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip and not scale
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return image.convert("RGB")
