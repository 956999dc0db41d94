"""A PDF page to print a puzzle on: its fonts, its heading, and text broken into lines.

Lengths are in points, 72 to the inch, from the page's top left corner.
"""

import logging
import unicodedata
from pathlib import Path

from fpdf import FPDF
from fpdf.fonts import TTFFont

from hintwise.game.boards.print_options import Paper

_FONTS = Path(__file__).parents[1] / "ui" / "fonts"  # its .ttf files are made by scripts/make_print_fonts.py

MARGIN = 36
GUTTER, THIN_LINE = 12, 0.6
LINE_HEIGHT = 1.2  # times the text's size
LONG_TITLE = 60  # characters; such a title is set small, as it often holds instructions
MAX_HEADING_LINES = 6


class Page:
    """A sheet with a title and credits. A subclass draws its puzzle from `_top` down."""

    def __init__(self, title: str, credit: str, paper: Paper) -> None:
        self._widths: dict[tuple[str, float, str], float] = {}
        self._pdf = pdf = FPDF(unit="pt", format=paper)
        self._line_length, self._bottom = pdf.w - 2 * MARGIN, pdf.h - MARGIN
        logging.getLogger("fpdf").setLevel(logging.ERROR)  # `warnings` says what it would warn of
        pdf.alias_nb_pages("")  # or "{nb}" in a clue would become the number of pages
        pdf.set_auto_page_break(False)
        pdf.set_title(title)
        pdf.add_font("Inter", "", _FONTS / "Inter-Regular.ttf")
        pdf.add_font("Inter", "B", _FONTS / "Inter-SemiBold.ttf")
        pdf.add_page()
        below_title = self._write_lines(title, "B", 18 if len(title) < LONG_TITLE else 11, MARGIN)
        self._top = self._write_lines(credit, "", 9, below_title) + GUTTER

    def as_pdf(self) -> bytes:
        """The content of the file."""
        return bytes(self._pdf.output())

    @property
    def warnings(self) -> list[str]:
        """What to know before printing: here, the puzzle's characters that the font lacks."""
        fonts = [font for font in self._pdf.fonts.values() if isinstance(font, TTFFont)]
        missing = "".join(map(chr, sorted({code for font in fonts for code in font.missing_glyphs})))
        return [f"the font lacks these characters, so they are not printed: {missing[:40]}"] if missing else []

    def _write_lines(self, text: str, style: str, size: float, y: float) -> float:
        """Write a few lines across the page, and give the top of what is left."""
        self._pdf.set_font("Inter", style, size)
        lines = self._wrapped(text, self._line_length)
        if len(lines) > MAX_HEADING_LINES:
            lines = [*lines[: MAX_HEADING_LINES - 1], "…"]
        for line in lines:
            self._pdf.text(MARGIN, y + size, line)
            y += size * LINE_HEIGHT + 2
        return y

    def _wrapped(self, text: str, width: float) -> list[str]:
        """A text's lines in the current font. A word that is wider than a line is cut."""
        lines = []
        for typed_line in unicodedata.normalize("NFC", text).splitlines():
            line, used = "", 0.0
            for sign in filter(str.isprintable, " ".join(typed_line.split())):
                used += self._width(sign)
                if used > width:
                    full, space, rest = (line + sign).rpartition(" ")
                    lines.append(full if space else line)
                    line = rest if space else sign
                    used = sum(map(self._width, line))
                else:
                    line += sign
            lines.append(line)
        return lines

    def _width(self, sign: str) -> float:
        """A character's width in the current font. fpdf2's own line breaking is too slow to try many sizes."""
        key = self._pdf.font_style, self._pdf.font_size, sign
        if key not in self._widths:
            self._widths[key] = self._pdf.get_string_width(sign)
        return self._widths[key]
